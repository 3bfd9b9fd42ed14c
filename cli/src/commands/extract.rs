//! `ptxtool extract`

use ptx_instr::spec::Spec;
use ptx_instr::{PtxUnparser, names};

use crate::args::extract::Extract;
use crate::io::batch;
use crate::io::output::Output;
use crate::render::report::{Outcome, Report, Status};

pub fn run(args: &Extract, spec: &Spec, output: &Output) -> Outcome {
    let palette = output.palettes.messages;
    let input = batch::single_with_kernel(&args.input, &args.kernel, spec, output)?;
    let module = input.parse(spec, palette)?;
    let kernel = names::find_kernel(&module, &args.kernel)
        .map_err(|error| Report::error(Status::InvalidInput, palette, error.in_file(&input.name)))?;
    let extracted = module.extract_checked(&kernel.name).map_err(|error| {
        Report::error(Status::InvalidInput, palette, format!("{}: {error}; nothing is written", input.name))
    })?;
    Ok(Report::result(extracted.to_ptx()))
}
