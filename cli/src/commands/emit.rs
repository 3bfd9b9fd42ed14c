//! `ptxtool emit`

use ptx_instr::PtxUnparser;
use ptx_instr::spec::Spec;

use crate::args::emit::Emit;
use crate::io::batch;
use crate::io::output::Output;
use crate::parse;
use crate::render::report::{Outcome, Report, Status};
use crate::render::style::printable;

pub fn run(args: &Emit, spec: &Spec, output: &Output) -> Outcome {
    let palette = output.palettes.messages;
    let input = batch::whole_file(&args.file, output)?;
    let json = input.read(palette)?;
    match parse::stored_module(&json, spec) {
        Ok(module) => Ok(Report::result(module.to_ptx())),
        Err(reason) => {
            Err(Report::error(Status::FaultyInput, palette, format!("{}: {}", input.name, printable(&reason))))
        }
    }
}
