//! Fills a range of shared memory with zeros.

builtin_ptx_instr! {
    st.bulk{.weak}{.shared::cta}  [a], size, initval;

    #![operands(a: store(_, value(size)); initval: imm(0))]
    #![operands(size: imm(0..=16777216 by 8) | reg .u64 | reg .u32 if version >= 9.0)]
    #![operands(size: imm(0..=16777216 by 8) | reg .u64)]
    #![effects(none)]
    #![requires(8.6, sm_100)]
}
