//! `ptxtool ast`: prints a module's tree, as an outline or as the JSON that `emit` reads.

use ptx_instr::json;
use ptx_instr::spec::Spec;

use crate::args::ast::{Ast, AstFormat};
use crate::io::batch;
use crate::io::output::Output;
use crate::parse;
use crate::render::outline;
use crate::render::report::{Outcome, Report};

pub fn run(args: &Ast, spec: &Spec, output: &Output) -> Outcome {
    let input = batch::single(&args.input, output)?;
    let palettes = output.palettes;
    let outline = match args.format {
        AstFormat::Tree => outline::tree,
        AstFormat::Compact => outline::compact,
        AstFormat::Json => {
            let module = input.parse(spec, palettes.messages)?;
            let json = json::to_string(&module);
            parse::leave_to_exit(module);
            return Ok(Report::result(json));
        }
    };
    let outlines = input.skim(spec, palettes.messages)?.map(|item| outline(&item, palettes.result));
    Ok(Report::result(outlines.map_err(|error| input.parse_error(&error, palettes.messages))?.concat()))
}
