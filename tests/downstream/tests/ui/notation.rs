ptx_instr::ptx_instr! {
    demo.f16 d a;
    demo.f32 d, ;
    demo<.ftz.f64 d, a;
    demo{.a.b,.c}.u8 d;
    demo.u16 d, [a, [b]];
    demo.u32 d, [{a,} b];
    demo.u64 d, {a, -b};
    demo.s32 a, a;
    demo.s64 d, a;
}

fn main() {}
