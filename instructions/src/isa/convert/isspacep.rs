//! `isspacep`.

crate::ptx_instr! {
    isspacep.space  p, a;

    .space = { const, .global, .local, .shared{::cta, ::cluster}, .param{::entry} };
}
