//! `ptxtool strip`: prints a module without its debug information, and optionally without its dead code.

use ptx_instr::spec::Spec;
use ptx_instr::{Item, PtxUnparser};

use crate::args::strip::Strip;
use crate::io::batch;
use crate::io::output::Output;
use crate::render::report::{Outcome, Report};

pub fn run(args: &Strip, spec: &Spec, output: &Output) -> Outcome {
    let input = batch::single(&args.input, output)?;
    let palette = output.palettes.messages;
    if args.dead_code {
        // Whether a function is used depends on all the others, so this needs the whole tree.
        let (mut module, warnings) = input.parse_lenient(spec, palette)?;
        module.strip_debug();
        if args.unused_variables {
            module.remove_dead_code_and_variables(|_| false);
        } else {
            module.remove_dead_code();
        }
        return Ok(Report { result: module.to_ptx().into(), ..warnings });
    }
    let (stripped, warnings) = input.skim_lenient(spec, palette, |module| module.to_ptx_with(Item::strip_debug))?;
    Ok(Report { result: stripped.into(), ..warnings })
}
