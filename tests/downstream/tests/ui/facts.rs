mod syntax {
    ptx_instr::ptx_instr! {
        #[requires(seven)]
        #[requires(7.0, sm_ninety)]
        #[operands(d: out; a: .f32)]
        #[operands(a: imm(4..=1))]
        #[rule(.ftz =>)]
        #[rule(width(a) > 1)]
        #[present(a)]
        demo{.ftz}.f32 d{, a};
    }
}

mod names {
    ptx_instr::ptx_instr! {
        #![head(.wide)]
        #![operands(e: .f32; d: out .dtype)]
        #[rule(.ftz => .sat)]
        demo{.ftz}.f32 d, a;
    }
}

fn main() {}
