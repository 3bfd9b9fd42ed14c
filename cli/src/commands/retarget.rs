//! `ptxtool retarget`

use ptx_instr::spec::Spec;

use crate::args::retarget::Retarget;
use crate::io::output::Output;
use crate::render::report::Outcome;

pub fn run(_: &Retarget, _: &Spec, _: &mut Output) -> Outcome {
    unimplemented!()
}
