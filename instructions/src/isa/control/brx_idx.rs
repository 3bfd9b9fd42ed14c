//! `brx.idx`.

crate::ptx_instr! {
    @p    brx.idx{.uni} index, tlist;
          brx.idx{.uni} index, tlist;
}
