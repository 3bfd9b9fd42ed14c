mod file {
    ptx_instr::ptx_instr! { include_str!("../text/faulty.txt") }
}

mod string {
    ptx_instr::ptx_instr! {
        "foo.f32 d, a;
         foo.f64 d, [a;"
    }
}

mod no_path {
    ptx_instr::ptx_instr! { include_str!(concat!("a", ".txt")) }
}

fn main() {}
