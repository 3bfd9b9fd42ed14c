mod members {
    ptx_instr::ptx_instr! {
        demo.first.second.third d, a{.sel};
        .first = { };
        .second = .x, .y;
        .third = { .a; .b };
        .sel = .bxy, where x,y are from { 1, 2 };
    }
}

mod meanings {
    ptx_instr::ptx_instr! {
        vop.twice.digits.nothing d, size;
        .twice = { .a };
        .twice = { .b };
        .digits = .bxy, where x,y are from { 0, 1 };
        .nothing = { none };
        size = { small, large };
    }
}

mod empty {
    ptx_instr::ptx_instr! {}
}

fn main() {}
