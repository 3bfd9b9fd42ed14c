//! `call`.

crate::ptx_instr! {
    call{.uni} (ret-param), func, (param-list);
    call{.uni} func, (param-list);
    call{.uni} func;

    call{.uni} (ret-param), fptr, (param-list), flist;
    call{.uni} fptr, (param-list), flist;
    call{.uni} fptr, flist;

    call{.uni} (ret-param), fptr, (param-list), fproto;
    call{.uni} fptr, (param-list), fproto;
    call{.uni} fptr, fproto;
}
