//! `ptxtool strip`: prints a module without its debug information, and optionally without its dead code.

use ptx_instr::edit::DeadCodeOptions;
use ptx_instr::lazy::LazyModule;
use ptx_instr::spec::Spec;
use ptx_instr::{Inst, Item, Module, PtxParseError, PtxUnparser};

use crate::args::strip::Strip;
use crate::io::batch;
use crate::io::output::Output;
use crate::parse;
use crate::render::report::{Outcome, Report};

pub fn run(args: &Strip, spec: &Spec, output: &Output) -> Outcome {
    let input = batch::single(&args.input, output)?;
    let palette = output.palettes.messages;
    if args.dead_code {
        // Whether a function is used depends on all the others, so this needs the whole tree.
        let (mut module, warnings) = input.skim_lenient(spec, palette, without_debug)?;
        let mut options = DeadCodeOptions::default();
        options.unused_variables = args.unused_variables;
        options.parallel = module.source().len() >= parse::MIN_FOR_THREADS;
        module.remove_dead_code_with(options, |_| false);
        let result = module.to_ptx().into();
        parse::leave_to_exit(module);
        return Ok(Report { result, ..warnings });
    }
    let (stripped, warnings) = input.skim_lenient(spec, palette, |module| module.to_ptx_with(Item::strip_debug))?;
    Ok(Report { result: stripped.into(), ..warnings })
}

/// The whole tree. Each item is stripped by the thread that has just parsed it.
fn without_debug(lazy: &LazyModule<Inst>) -> Result<Module, PtxParseError> {
    let items = lazy.map(|mut item| item.strip_debug().then_some(item))?;
    let mut module = lazy.outline()?.clone();
    module.items = items.into_iter().flatten().collect();
    Ok(module)
}
