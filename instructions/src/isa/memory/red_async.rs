//! Starts a reduction in global memory, or in the shared memory of another CTA.

builtin_ptx_instr! {
    IncDec:     red.async.sem.scope{.ss}.completion_mechanism.op.type [a], b, [mbar];

    SharedSem:   .sem                  = { .relaxed };
    SharedScope: .scope                = { .cluster };
    SharedSs:    .ss                   = { .shared::cluster };
    IncDecOp:    .op                   = { .inc, .dec };
    IncDecType:  .type                 = { .u32 };
                 .completion_mechanism = { .mbarrier::complete_tx::bytes };

    MinMax:     red.async.sem.scope{.ss}.completion_mechanism.op.type [a], b, [mbar];

    MinMaxOp:   .op   = { .min, .max };
    MinMaxType: .type = { .u32, .s32 };

    Bitwise:    red.async.sem.scope{.ss}.completion_mechanism.op.type [a], b, [mbar];

    BitwiseOp:   .op   = { .and, .or, .xor };
    BitwiseType: .type = { .b32 };

    Add:        red.async.sem.scope{.ss}.completion_mechanism.add.type [a], b, [mbar];

    // The manual lacks `.s64`.
    AddType: .type = { .u32, .s32, .u64, .s64 };

    // Not in the manual: ptxas lets each of the first four forms go without its mbarrier.
    NoMbarrier: red.async.sem.scope{.ss}.completion_mechanism.op.type [a], b;

    Op:   .op   = { .inc, .dec, .min, .max, .and, .or, .xor, .add };
    Type: .type = { .b32, .u32, .s32, .u64, .s64 };

    // The manual has only `.release` and `.add`; ptxas takes `.relaxed`, and every operation of the other forms.
    Global:     red.async{.mmio}.sem.scope{.ss}.op.type [a], b;

    GlobalSem:   .sem   = { .release, .relaxed };
    GlobalScope: .scope = { .gpu, .sys };
    GlobalSs:    .ss    = { .global };

    #![operands(a: atomic(_, bits(.type) / 8); b: .type; mbar: atomic(_, 8))]
    #![effects(asynchronous; synchronizes if .release)]
    #![orders(signals(mbar))]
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
