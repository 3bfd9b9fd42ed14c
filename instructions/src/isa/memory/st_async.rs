//! Starts a store to global memory, or to the shared memory of another CTA.

builtin_ptx_instr! {
    // ptxas takes the scope `.cluster` in place of `.weak`.
    SharedCluster: st.async{.weak}{.cluster}{.ss}.completion_mechanism{.vec}.type [a], b, [mbar];

    // Not in the manual: with the CTA's own shared memory, the completion mechanism may go unnamed.
    SharedCta:     st.async{.weak}.shared{::cta}{.completion_mechanism}{.vec}.type [a], b, [mbar];

    SharedSs:   .ss                   = { .shared::cluster };
    SharedType: .type                 = { .b32, .b64, .b128,
                                          .u32, .u64,
                                          .s32, .s64,
                                          .f32, .f64 };
                .vec                  = { .v2, .v4 };
                .completion_mechanism = { .mbarrier::complete_tx::bytes };

    Global:        st.async{.mmio}.sem.scope{.ss}.type [a], b;

                 .sem   = { .release };
    GlobalScope: .scope = { .gpu, .sys };
    GlobalSs:    .ss    = { .global };
    Type:        .type  = { .b8, .b16, .b32, .b64,
                            .u8, .u16, .u32, .u64,
                            .s8, .s16, .s32, .s64,
                                       .f32, .f64 };

    // Not in the manual: ptxas lets a scalar store go without its mbarrier, and one to global memory without `.sem`.
    NoMbarrier:    st.async{.weak}{.scope}{.ss}{.completion_mechanism}.type [a], b;

    Scope: .scope = { .cluster, .gpu, .sys };
    Ss:    .ss    = { .global, .shared{::cta, ::cluster} };

    // ptxas also takes a vector without `.vec`, and a scalar with it.
    #![operands(
        a: store(_, .vec * bits(.type) / 8);
        b: .type | [.type; .vec] if .vec;
        b: .type | [.type; 1] if {.b32, .b128};
        b: .type | [.type; 1] | [.b32; 2] if .b64;
        b: .type | [.type; 1] | [.type; 2] if bits(.type) == 64;
        b: .type | [.type; 1] | [.type; 2] | [.type; 4];
        mbar: atomic(_, 8)
    )]
    #![effects(asynchronous; synchronizes if .release)]
    #![orders(signals(mbar))]
    #![requires(8.1, sm_90)]
    #![requires(8.7, sm_100 if {.release, .global})]
    #![requires(9.2 if .b128)]
    #![rule(.vec * bits(.type) <= 128, "`st.async` stores at most 128 bits; use a shorter vector")]
    #![rule(.b128 => !vector(b), "a `.b128` value takes no braces here")]
    #![rule(.weak => !{.cluster, .gpu, .sys})]

    for Global {
        #[operands(b: .type)]
        #[rule(.mmio => .sys)]
    }
    for NoMbarrier {
        #[operands(b: .type)]
        #[rule({.cluster, .shared::cluster} => .completion_mechanism)]
        #[rule({.gpu, .sys, .global} => !.completion_mechanism)]
        #[rule(.scope => !{.shared, .shared::cta})]
    }
}
