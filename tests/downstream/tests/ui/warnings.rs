// They stay warnings, so that a block which compiled goes on compiling.
#![deny(warnings)]

mod missing_comma {
    ptx_instr::ptx_instr! {
        foo.type.order d, a;
        .type = { .u16, .u32
                  .s16, .s32 };
        .order = { .relaxed.sys, .weak };
    }
}

mod unreachable_form {
    ptx_instr::ptx_instr! {
        foo.type d, a;
        #[requires(9.0, sm_100)]
        foo.f32 d, a;
        .type = { .f32, .f64 };
    }
}

mod duplicate_member {
    ptx_instr::ptx_instr! {
        foo.type d, a;
        .type = { .f32, .f64, .f32 };
    }
}

mod unused_set {
    ptx_instr::ptx_instr! {
        put.relaxed.b32 [a], b;
        .sem = { .relaxed, .release };
    }
}

#[allow(deprecated)]
mod silenced {
    ptx_instr::ptx_instr! {
        put.relaxed.b32 [a], b;
        .sem = { .relaxed, .release };
    }
}

compile_error!("only this is an error");

fn main() {}
