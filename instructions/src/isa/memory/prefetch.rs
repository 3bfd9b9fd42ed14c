//! Brings the line that holds an address into a cache.

builtin_ptx_instr! {
    Level:     prefetch{.space}.level                            [a];

    // ptxas lets this form name the cache of any other, too.
    ValidAddr: prefetch{.global}{.cache}.level::prefetch_size.valid_addr [a];

    // The manual requires `.global`.
    Evict:     prefetch{.global}.level::eviction_priority  [a];
    Tensormap: prefetch{.tensormap_space}.tensormap        [a];

    .space =                    { .global, .local };
    .level =                    { .L1, .L2 };
    .level::prefetch_size =     { .L1::32B };
    .level::eviction_priority = { .L2::evict_last, .L2::evict_normal };
    .tensormap_space =          { .const, .param };
    .cache =                    { .L1, .L2, .L2::evict_last, .L2::evict_normal, .tensormap };

    #![operands(a: address(_, _) if .tensormap; a: wide address(_, _))]
    #![effects(side_effect)]
    #![requires(2.0, sm_20)]

    for ValidAddr {
        #[requires(9.4, sm_90)]
        #[rule(.tensormap => !.global)]
    }
    for Evict { #[requires(7.4, sm_80)] }
    for Tensormap { #[requires(8.0, sm_90)] }
}
