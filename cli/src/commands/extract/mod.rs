//! `ptxtool extract`

mod verify;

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
    let extracted = module.extract(&kernel.name).expect("the kernel is in the module").to_ptx();
    verify::has_no_new_fault(&module, &input.name, &extracted, spec, palette)?;
    Ok(Report::result(extracted))
}
