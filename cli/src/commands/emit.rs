//! `ptxtool emit`: prints the PTX of a tree that `ast --format json` stored.

use ptx_instr::spec::Spec;
use ptx_instr::{PtxUnparser, json};

use crate::args::emit::Emit;
use crate::io::batch;
use crate::io::output::Output;
use crate::render::report::{Outcome, Report, Status};
use crate::render::style::printable;

pub fn run(args: &Emit, spec: &Spec, output: &Output) -> Outcome {
    let palette = output.palettes.messages;
    let input = batch::whole_file(&args.file, output)?;
    match json::from_slice(&input.read(palette)?, spec) {
        Ok(module) => Ok(Report::result(module.to_ptx())),
        Err(error) => Err(Report::error(
            Status::InvalidInput,
            palette,
            format!("{}: {}", input.name, printable(&error.to_string())),
        )),
    }
}
