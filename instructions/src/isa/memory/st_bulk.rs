//! `st.bulk`.

crate::ptx_instr! {
    st.bulk{.weak}{.shared::cta}  [a], size, initval;
}
