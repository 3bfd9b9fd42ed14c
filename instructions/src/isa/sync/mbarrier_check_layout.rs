//! Tests whether an mbarrier has the given layout.

builtin_ptx_instr! {
    // ptxas also takes a `.scope`, and `.shared` without `::cta`.
    Plain: mbarrier.check_layout.layout{.scope}{.ss}.b64 p, [addr];

    .layout = { .layout::v0, .layout::v1 }
    .scope = { .cta, .cluster, .gpu, .sys }
    .ss = { .shared{::cta} }

    #![requires(9.3, sm_90)]
    #![operands(p: out .pred; addr: load)]
    #![effects(none)]
}
