//! `ptxtool ast`: prints a module's tree, as an outline or as the JSON that `emit` reads.

use ptx_instr::json;
use ptx_instr::spec::Spec;

use crate::args::ast::{Ast, AstFormat};
use crate::io::batch;
use crate::io::output::Output;
use crate::render::outline;
use crate::render::report::{Outcome, Report};

pub fn run(args: &Ast, spec: &Spec, output: &Output) -> Outcome {
    let input = batch::single(&args.input, output)?;
    let module = input.parse(spec, output.palettes.messages)?;
    Ok(match args.format {
        AstFormat::Tree => Report::result(outline::tree(&module, output.palettes.result)),
        AstFormat::Compact => Report::result(outline::compact(&module, output.palettes.result)),
        AstFormat::Json => Report::result(json::to_string(&module)),
    })
}
