//! `cp.async.bulk.prefetch`.

crate::ptx_instr! {
    cp.async.bulk.prefetch.L2.src{.level::cache_hint}         [srcMem], size {, cache_policy};
    cp.async.bulk.prefetch.L2.src{.level::eviction_priority}  [srcMem], size;

    .src =                { .global }
    .level::cache_hint =  { .L2::cache_hint }
    .level::eviction_priority = { .L2::evict_last }
}
