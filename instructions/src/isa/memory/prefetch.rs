//! `prefetch` brings the line that holds an address into a cache.

crate::ptx_instr! {
    #![operands(a: address(_, _))]
    #![requires(2.0, sm_20)]

    #[name = Level]
    prefetch{.space}.level                            [a];

    // ptxas lets this form name the cache of any other, too.
    #[name = ValidAddr]
    #[requires(9.4, sm_90)]
    #[rule(.tensormap => !.global)]
    prefetch{.global}{.cache}.level::prefetch_size.valid_addr [a];

    // The manual requires `.global`.
    #[name = Evict]
    #[requires(7.4, sm_80)]
    prefetch{.global}.level::eviction_priority        [a];

    #[name = Tensormap]
    #[requires(8.0, sm_90)]
    prefetch{.tensormap_space}.tensormap [a];

    .space =                    { .global, .local };
    .level =                    { .L1, .L2 };
    .level::prefetch_size =     { .L1::32B };
    .level::eviction_priority = { .L2::evict_last, .L2::evict_normal };
    .tensormap_space =          { .const, .param };
    .cache =                    { .L1, .L2, .L2::evict_last, .L2::evict_normal, .tensormap };
}
