//! `st.async`.

crate::ptx_instr! {
    st.async{.weak}{.ss}.completion_mechanism{.vec}.type [a], b, [mbar];

    .ss   =                 { .shared::cluster };
    .type =                 { .b32, .b64, .b128,
                              .u32, .u64,
                              .s32, .s64,
                              .f32, .f64 };
    .vec  =                 { .v2, .v4 };
    .completion_mechanism = { .mbarrier::complete_tx::bytes };

    st.async{.mmio}.sem.scope{.ss}.type [a], b;

    .sem =                  { .release };
    .scope =                { .gpu, .sys };
    .ss =                   { .global };
    .type =                 { .b8, .b16, .b32, .b64,
                              .u8, .u16, .u32, .u64,
                              .s8, .s16, .s32, .s64,
                                         .f32, .f64 };
}
