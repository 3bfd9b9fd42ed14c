ptx_instr::ptx_instr! {
    #[derive(Copy)]
    #[name = lower]
    demo.f16 d, a;
    #[name = Same]
    demo.f32 d, a;
    #[name = Same]
    demo.mode.f64 d, a;
    #[name = Demo]
    #[requires(7.0)]
    .mode = { .a, .b };
    -----
    #![name = Late]
    /// Nothing follows.
}

fn main() {}
