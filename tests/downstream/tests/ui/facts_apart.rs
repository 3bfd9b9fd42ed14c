mod labels {
    ptx_instr::ptx_instr! {
        lower: demo.f16 d, a;
        One: Two: demo.f32 d, a;
        Nothing:
    }
}

mod bodies {
    ptx_instr::ptx_instr! {
        Plain: demo.f32 d, a;
        for Plain { requires(7.0) }
        for Plain { #![requires(7.0)] }
        for Plain { #[name = Other] }
        #[boxed]
        for Plain {}
    }
}

mod names {
    ptx_instr::ptx_instr! {
        Packed: demo.f16x2 d, a;
        demo.f32 d, a;
        for Pakced, F32 { #[requires(7.0)] }
        facts idle { #[requires(7.0)] }
    }
}

mod definitions {
    ptx_instr::ptx_instr! {
        facts twice { #[requires(7.0)] }
        facts twice { #[requires(8.0)] }
        facts nested { #[use(twice)] }
        facts match { #[requires(7.0)] }
    }
}

mod shared {
    ptx_instr::ptx_instr! {
        facts saturating { #[rule(.sat => .f32)] }
    }
}

mod lacks_a_word {
    use super::shared::saturating;

    ptx_instr::ptx_instr! {
        demo.f32 d, a;
        #![use(saturating)]
    }
}

mod unknown {
    ptx_instr::ptx_instr! {
        demo.f32 d, a;
        #![use(nowhere)]
    }
}

fn main() {}
