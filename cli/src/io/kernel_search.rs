//! Finds the module of a binary that has a kernel, for the commands that take `--kernel` and work on one module.

use std::collections::BTreeSet;

use ptx_instr::lazy::LazyModule;
use ptx_instr::names::{self, LookupError};
use ptx_instr::spec::Spec;
use ptx_instr::{Inst, PtxParseError};
use rayon::iter::{IndexedParallelIterator, IntoParallelRefIterator, ParallelIterator};

use super::choices;
use super::input::Input;
use super::modules::Modules;
use crate::render::report::{Report, Status};
use crate::render::style::{Palette, counted, printable};

/// A function with a body.
struct Defined {
    name: String,
    is_kernel: bool,
    /// The index of its module among the inputs.
    module: usize,
}

/// The one module of the file `name` that has the kernel `wanted`, or, if none has, a device function of that name.
///
/// A module that cannot be read might have the kernel too, so then the user is asked to choose.
pub(super) fn module_with(
    modules: Modules,
    name: &str,
    wanted: &str,
    spec: &Spec,
    palette: Palette,
) -> Result<Input, Report> {
    let define = |(index, input): (usize, &Input)| {
        let module = input.skim(spec, palette)?.lenient();
        defined_in(&module, index).map_err(|error| input.parse_error(&error, palette))
    };
    let mut defined = Vec::new();
    let mut failures = Vec::new();
    for outcome in modules.inputs.par_iter().enumerate().with_max_len(1).map(define).collect::<Vec<_>>() {
        match outcome {
            Ok(functions) => defined.extend(functions),
            Err(failure) => failures.push(failure),
        }
    }
    let (kernels, functions): (Vec<_>, Vec<_>) = defined.iter().partition(|function| function.is_kernel);
    let mut named = names::best_fits(kernels.iter().copied(), wanted, |kernel| &kernel.name);
    if named.is_empty() {
        named = names::best_fits(functions, wanted, |function| &function.name);
    }

    let error = |message| Report::error(Status::InvalidInput, palette, message);
    let holders: BTreeSet<_> = named.iter().map(|function| function.module).collect();
    let is_holder = |(index, input)| holders.contains(&index).then_some(input);
    let mut holders: Vec<_> = modules.inputs.into_iter().enumerate().filter_map(is_holder).collect();
    let names = distinct_names(&named);
    failures.push(match names.len() {
        0 => {
            let mut message = LookupError::not_found(wanted, distinct_names(&kernels)).in_file(name).to_string();
            if modules.unlinked > 0 {
                message += &format!("\n--unlinked also searches {}", counted(modules.unlinked, "more module"));
            }
            error(message)
        }
        // If `wanted` names several kernels of that one module, the command's own lookup reports that.
        _ if holders.len() == 1 && failures.is_empty() => return Ok(holders.remove(0)),
        1 => {
            let problem = format!("`{}` is in {} of {name}", printable(wanted), counted(holders.len(), "module"));
            choices::choose_one(&problem, &holders, palette)
        }
        _ => error(LookupError::ambiguous(wanted, names).in_file(name).to_string()),
    });
    Err(choices::joined(failures))
}

fn defined_in(module: &LazyModule<Inst>, index: usize) -> Result<Vec<Defined>, PtxParseError> {
    let mut defined = Vec::new();
    for function in module.outline()?.functions().filter(|function| function.body.is_some()) {
        defined.push(Defined { name: function.name.to_string(), is_kernel: function.is_kernel(), module: index });
    }
    Ok(defined)
}

fn distinct_names<'a>(functions: &[&'a Defined]) -> BTreeSet<&'a str> {
    functions.iter().map(|function| function.name.as_str()).collect()
}
