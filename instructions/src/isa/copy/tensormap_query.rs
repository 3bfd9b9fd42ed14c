//! `tensormap.query`.

crate::ptx_instr! {
    tensormap.query.alloc_class_large{.ss}.b1024 p, [addr];

    .ss = { .global, .shared::cta }
}
