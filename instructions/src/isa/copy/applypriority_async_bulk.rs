//! `applypriority.async.bulk`.

crate::ptx_instr! {
    applypriority.async.bulk{.src}.completion_mechanism.level::eviction_priority  [a], size;

    .level::eviction_priority = { .L2::evict_normal };
    .src = { .global };
    .completion_mechanism = { .bulk_group };
}
