//! Calls a function, by name or through a pointer.

builtin_ptx_instr! {
    Direct:   call{.uni} {(ret-param),} func{, (param-list)};

    // `flist` also stands for the manual's `fproto`: both are plain names.
    Indirect: call{.uni} {(ret-param),} fptr{, (param-list)}, flist;

    #![operands(ret-param: out results; func, fptr: callee; param-list: arguments; flist: signature)]
    // The callee may do these. It does not get the carry flag, and need not keep it.
    #![effects(call, synchronizes, convergent, volatile)]

    for Indirect { #[requires(2.1, sm_20)] }
}
