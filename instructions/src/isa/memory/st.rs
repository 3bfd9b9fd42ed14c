//! Stores a value or a vector to memory.

builtin_ptx_instr! {
    // ptxas takes an L2 eviction priority beside `.cop` and `.volatile`.
    Weak:      st{.weak}{.ss}{.cop}{.level1::eviction_priority}{.level2::eviction_priority}{.level::cache_hint}
                   {.vec}.type  [a], b{, cache_policy};
    Volatile:  st.volatile{.ss}{.level2::eviction_priority}{.vec}.type  [a], b;
    Relaxed:   st.relaxed.scope{.ss}{.level1::eviction_priority}{.level2::eviction_priority}{.level::cache_hint}
                   {.vec}.type
                   [a], b{, cache_policy};
    Release:   st.release.scope{.ss}{.level1::eviction_priority}{.level2::eviction_priority}{.level::cache_hint}
                   {.vec}.type
                   [a], b{, cache_policy};
    Mmio:      st.mmio.sem.sys{.global}.type         [a], b;

                        .ss = { .global, .local, .param{::func}, .shared{::cta, ::cluster} };
    L1EvictionPriority: .level1::eviction_priority = { .L1::evict_normal, .L1::evict_unchanged,
                                                       .L1::evict_first, .L1::evict_last, .L1::no_allocate };
    L2EvictionPriority: .level2::eviction_priority = { .L2::evict_normal, .L2::evict_first, .L2::evict_last };
                        .level::cache_hint = { .L2::cache_hint };
                        .cop = { .wb, .cg, .cs, .wt };
                        .sem = { .relaxed, .release };
                        .scope = { .cta, .cluster, .gpu, .sys };
                        .vec = { .v2, .v4, .v8 };
                        .type = { .b8, .b16, .b32, .b64, .b128,
                                  .u8, .u16, .u32, .u64,
                                  .s8, .s16, .s32, .s64,
                                  .f32, .f64 };

    #![operands(a: wide store(_, (.vec - sinks(b)) * bits(.type) / 8))]
    #![operands(b: [.type+ | _; .vec] if .vec * bits(.type) == 256)]
    #![operands(b: [.type+; .vec] if .vec; b: .type+ | [.type+; 1])]
    #![effects(synchronizes if .release)]
    #![computes([a] = b)]
    #![orders(strong if {.volatile, .relaxed, .release})]
    #![use(cache_policy_operand)]
    #![requires(2.0, sm_20 if .cop || !.ss && !.global)]
    #![requires(6.0, sm_70 if {.weak, .relaxed, .release})]
    #![requires(7.4, sm_70 if .level1::eviction_priority)]
    #![requires(7.4, sm_80 if .L2::cache_hint)]
    #![requires(7.8 if .shared::cta)]
    #![requires(7.8, sm_90 if {.cluster, .shared::cluster})]
    #![requires(8.3 if .param::func)]
    #![use(widest_accesses)]
    #![rule(.ss && .vec * bits(.type) == 256 => .global, "a 256-bit store needs `.global` or a generic address")]
    #![rule(.level2::eviction_priority => .vec * bits(.type) == 256,
            "an L2 eviction priority needs a 256-bit store, such as `.v8.b32` or `.v4.b64`")]
    #![rule(.ss && {.level1::eviction_priority, .level::cache_hint} => .global,
            "eviction priorities and cache hints need `.global` or a generic address")]
    #![rule(.scope => !{.local, .param, .param::func})]

    for Weak { #[rule(.cop => !.level1::eviction_priority, "a cache operator excludes an L1 eviction priority")] }
    for Volatile {
        #[requires(1.1)]
        #[requires(9.1 if .local)]
        #[rule(.volatile => !{.param, .param::func})]
    }
    for Mmio {
        #[requires(8.2)]
        #[requires(9.3 if .release)]
    }
}
