//! `ptxtool grep`

use ptx_instr::spec::Spec;

use crate::args::grep::Grep;
use crate::io::output::Output;
use crate::render::report::Outcome;

pub fn run(_: &Grep, _: &Spec, _: &mut Output) -> Outcome {
    unimplemented!()
}
