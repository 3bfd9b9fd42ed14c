//! Loads a value or a vector from memory.

builtin_ptx_instr! {
    // ptxas takes `{.unified}` on every form, and an L2 eviction priority beside `.cop` and `.volatile`.
    Weak:      ld{.weak}{.ss}{.cop}{.level1::eviction_priority}{.level2::eviction_priority}{.level::cache_hint}
                   {.level::prefetch_size}{.vec}.type  d, [a]{.unified}{, cache_policy};
    Volatile:  ld.volatile{.ss}{.level2::eviction_priority}{.level::prefetch_size}{.vec}.type  d, [a]{.unified};
    Relaxed:   ld.relaxed.scope{.ss}{.level1::eviction_priority}{.level2::eviction_priority}{.level::cache_hint}
                   {.level::prefetch_size}{.vec}.type  d, [a]{.unified}{, cache_policy};
    Acquire:   ld.acquire.scope{.ss}{.level1::eviction_priority}{.level2::eviction_priority}{.level::cache_hint}
                   {.level::prefetch_size}{.vec}.type  d, [a]{.unified}{, cache_policy};
    Mmio:      ld.mmio.sem.sys{.global}.type  d, [a]{.unified};

    // ptxas also takes `{.nc}` and `{.vec}`.
    Readonly:  ld{.ss}{.nc}{.vec}.type.proxy::readonly d, [a]{.unified};

                        .ss = { .const, .global, .local, .param{::entry, ::func}, .shared{::cta, ::cluster} };
    Cop:                .cop = { .ca, .cg, .cs, .lu, .cv };
                        .sem = { .acquire, .relaxed };
    L1EvictionPriority: .level1::eviction_priority = { .L1::evict_normal, .L1::evict_unchanged,
                                                       .L1::evict_first, .L1::evict_last, .L1::no_allocate };
    L2EvictionPriority: .level2::eviction_priority = {.L2::evict_normal, .L2::evict_first, .L2::evict_last};
                        .level::cache_hint = { .L2::cache_hint };
                        .level::prefetch_size = { .L2::64B, .L2::128B, .L2::256B }
                        .scope = { .cta, .cluster, .gpu, .sys };
                        .vec = { .v2, .v4, .v8 };
                        .type = { .b8, .b16, .b32, .b64, .b128,
                                  .u8, .u16, .u32, .u64,
                                  .s8, .s16, .s32, .s64,
                                  .f32, .f64 };

    // The manual has four lines for this: with `.cop` or an L1 priority, and without and with `.vec`.
    Nc:        ld.global{.cop}.nc{.level1::eviction_priority}{.level2::eviction_priority}{.level::cache_hint}
                   {.level::prefetch_size}{.vec}.type  d, [a]{.unified}{, cache_policy};

    NcCop: .cop = { .ca, .cg, .cs };

    // The numbered constant banks of early PTX, which the manual's lines no longer have.
    Bank:      ld.bank{.cop}{.vec}.type  d, [a];

    ConstBank: .bank = { .const[0], .const[1], .const[2], .const[3], .const[4], .const[5],
                         .const[6], .const[7], .const[8], .const[9], .const[10] };
    Cop:       .cop  = { .ca, .cg, .cs, .lu, .cv };

    #![operands(d: out [.type+ | _; .vec] if .vec; d: out .type+ | [.type+; 1])]
    #![operands(a: wide load(_, (.vec - sinks(d)) * bits(.type) / 8))]
    #![effects(side_effect, volatile if {.volatile, .relaxed, .acquire}; synchronizes if .acquire; volatile if .cv)]
    #![computes(d = [a])]
    #![orders(strong if {.volatile, .relaxed, .acquire}; noncoherent if .nc)]
    #![use(cache_policy_operand)]
    #![requires(2.0, sm_20 if .cop || !.ss && !.global && !.bank)]
    #![requires(3.1, sm_32 if .nc)]
    #![requires(6.0, sm_70 if {.weak, .relaxed, .acquire})]
    #![requires(7.4, sm_70 if .level1::eviction_priority)]
    #![requires(7.4, sm_75 if .level::prefetch_size)]
    #![requires(7.4, sm_80 if {.L2::256B, .L2::cache_hint})]
    #![requires(7.8 if .shared::cta)]
    #![requires(7.8, sm_90 if {.cluster, .shared::cluster})]
    #![requires(8.3 if {.param::entry, .param::func})]
    #![use(widest_accesses)]
    #![rule(.ss && .vec * bits(.type) == 256 => .global, "a 256-bit load needs `.global` or a generic address")]
    #![rule(.level2::eviction_priority => .vec * bits(.type) == 256,
            "an L2 eviction priority needs a 256-bit load, such as `.v8.b32` or `.v4.b64`")]
    #![rule(.ss && {.level1::eviction_priority, .level::cache_hint, .level::prefetch_size, .unified} => .global,
            "eviction priorities, cache hints, prefetch sizes and `.unified` need `.global` or a generic address")]
    #![rule(.scope => !{.const, .local, .param, .param::entry, .param::func})]

    for Weak, Nc { #[rule(.cop => !.level1::eviction_priority, "a cache operator excludes an L1 eviction priority")] }
    for Volatile {
        #[requires(1.1)]
        #[requires(9.1 if .local)]
        #[rule(.volatile => !{.const, .param, .param::entry, .param::func})]
    }
    for Mmio {
        #[requires(8.2)]
        #[requires(9.3 if .acquire)]
    }
    for Readonly {
        #[requires(9.4, sm_90)]
        #[rule(.ss || .nc => .global, "`.proxy::readonly` needs `.global` or, without `.nc`, a generic address")]
        #[rule(.proxy::readonly => !.b128)]
    }
    for Bank {
        #[requires(1.5)]
        #[rule(version < 2.2, "numbered `.const` banks end with PTX ISA 2.1; write `.const`")]
    }
}
