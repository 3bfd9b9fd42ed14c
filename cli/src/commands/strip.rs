//! `ptxtool strip`

use ptx_instr::PtxUnparser;

use crate::args::OneFile;
use crate::io::batch;
use crate::io::output::Output;
use crate::render::report::{Outcome, Report};

pub fn run(args: &OneFile, output: &Output) -> Outcome {
    let input = batch::single(&args.file, output)?;
    let mut module = input.parse(output.palettes.messages)?;
    module.strip_debug();
    Ok(Report::result(module.to_ptx()))
}
