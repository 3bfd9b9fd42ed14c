//! `ptxtool diff`

use ptx_instr::spec::Spec;

use crate::args::diff::Diff;
use crate::io::output::Output;
use crate::render::report::Outcome;

pub fn run(_: &Diff, _: &Spec, _: &mut Output) -> Outcome {
    unimplemented!()
}
