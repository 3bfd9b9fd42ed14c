//! `bra`.

crate::ptx_instr! {
    @p   bra{.uni}  tgt;
         bra{.uni}  tgt;
}
