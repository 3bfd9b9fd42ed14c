//! `red.async` starts a reduction in global memory, or in the shared memory of another CTA.

crate::ptx_instr! {
    IncDec:     red.async.sem.scope{.ss}.completion_mechanism.op.type [a], b, [mbar];

    #[name = SharedSem]
    .sem  =                 { .relaxed };
    #[name = SharedScope]
    .scope =                { .cluster };
    #[name = SharedSs]
    .ss   =                 { .shared::cluster };
    #[name = IncDecOp]
    .op   =                 { .inc, .dec };
    #[name = IncDecType]
    .type =                 { .u32 };
    .completion_mechanism = { .mbarrier::complete_tx::bytes };

    MinMax:     red.async.sem.scope{.ss}.completion_mechanism.op.type [a], b, [mbar];

    #[name = MinMaxOp]
    .op   = { .min, .max };
    #[name = MinMaxType]
    .type = { .u32, .s32 };

    Bitwise:    red.async.sem.scope{.ss}.completion_mechanism.op.type [a], b, [mbar];

    #[name = BitwiseOp]
    .op   = { .and, .or, .xor };
    #[name = BitwiseType]
    .type = { .b32 };

    Add:        red.async.sem.scope{.ss}.completion_mechanism.add.type [a], b, [mbar];

    // The manual lacks `.s64`.
    #[name = AddType]
    .type = { .u32, .s32, .u64, .s64 };

    // Not in the manual: ptxas lets each of the lines above go without its mbarrier.
    NoMbarrier: red.async.sem.scope{.ss}.completion_mechanism.op.type [a], b;

    #[name = Op]
    .op   = { .inc, .dec, .min, .max, .and, .or, .xor, .add };
    #[name = Type]
    .type = { .b32, .u32, .s32, .u64, .s64 };

    // The manual has only `.release` and `.add`; ptxas takes `.relaxed`, and every operation of the lines above.
    Global:     red.async{.mmio}.sem.scope{.ss}.op.type [a], b;

    #[name = GlobalSem]
    .sem  = { .release, .relaxed };
    #[name = GlobalScope]
    .scope = { .gpu, .sys };
    #[name = GlobalSs]
    .ss   = { .global };

    #![operands(a: atomic(_, bits(.type) / 8); b: .type; mbar: atomic(_, 8))]
    #![requires(8.1, sm_90)]
    #![requires(8.7, sm_100 if {.release, .global})]
    #![rule({.inc, .dec} => .u32)]
    #![rule({.min, .max} => {.u32, .s32})]
    #![rule({.and, .or, .xor} => .b32)]
    #![rule(.add => !.b32)]

    for Global {
        #[rule(.mmio => .release)]
        #[rule(.mmio => .sys)]
    }
}
