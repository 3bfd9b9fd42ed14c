//! `ptxtool strip`

use ptx_instr::PtxUnparser;
use ptx_instr::spec::Spec;

use crate::args::Strip;
use crate::io::batch;
use crate::io::output::Output;
use crate::render::report::{Outcome, Report};

pub fn run(args: &Strip, spec: &Spec, output: &Output) -> Outcome {
    let input = batch::single(&args.file, output)?;
    let mut module = input.parse(spec, output.palettes.messages)?;
    module.strip_debug();
    if args.dead_code {
        module.remove_dead_code();
    }
    Ok(Report::result(module.to_ptx()))
}
