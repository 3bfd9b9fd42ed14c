//! `ptxtool cfg`

use ptx_instr::spec::Spec;

use crate::args::cfg::Cfg;
use crate::io::output::Output;
use crate::render::report::Outcome;

pub fn run(_: &Cfg, _: &Spec, _: &mut Output) -> Outcome {
    unimplemented!()
}
