//! The entry points by which a command gets its inputs, or runs a job on each of them.
//!
//! Each function first checks that the output will not overwrite an input, so no command can forget that check.

use std::path::{Path, PathBuf};

use ptx_instr::spec::Spec;

use super::arguments::{OneFile, Paths, Selection};
use super::input::Input;
use super::modules::Modules;
use super::output::Output;
pub use super::parallel::{JobResult, Totals};
use super::search::{Search, Wanted};
use super::unread::Unread;
use super::{choices, kernel_search, parallel};
use crate::render::report::{Outcome, Report, Status};
use crate::render::style::counted;

/// The input of a command that takes one module. If the file has several, the error lists them.
pub fn single(arguments: &OneFile, output: &Output) -> Result<Input, Report> {
    let mut inputs = modules_of_file(arguments, output)?.inputs;
    if inputs.len() == 1 {
        return Ok(inputs.remove(0));
    }
    let palette = output.palettes.messages;
    let mut failures: Vec<_> = inputs.iter().filter_map(Input::error).map(|it| it.report(palette)).collect();
    inputs.retain(|input| input.error().is_none());
    if !inputs.is_empty() {
        let problem = format!("{} has {}", Input::new(&arguments.file).name, counted(inputs.len(), "module"));
        failures.push(choices::choose_one(&problem, &inputs, palette));
    }
    Err(choices::joined(failures))
}

/// The one module that has the kernel `wanted`, or, if none has, a device function of that name.
pub fn single_with_kernel(arguments: &OneFile, wanted: &str, spec: &Spec, output: &Output) -> Result<Input, Report> {
    let mut modules = modules_of_file(arguments, output)?;
    if modules.inputs.len() == 1 {
        return Ok(modules.inputs.remove(0));
    }
    kernel_search::module_with(modules, &Input::new(&arguments.file).name, wanted, spec, output.palettes.messages)
}

/// A file that is not searched for modules, for an input that is not PTX.
pub fn whole_file(path: &Path, output: &Output) -> Result<Input, Report> {
    let input = Input::new(path);
    output.refuse_damaging(std::slice::from_ref(&input))?;
    Ok(input)
}

/// The chosen modules of one file, not read yet. The result has at least one input.
pub fn modules_of_file(arguments: &OneFile, output: &Output) -> Result<Modules, Report> {
    expand_only_file(whole_file(&arguments.file, output)?, &arguments.selection, output)
}

/// The chosen modules of a file or a folder, and the device code that is in none of them. There is at least one module.
pub fn modules_of(
    path: &Path,
    selection: &Selection,
    output: &mut Output,
) -> Result<(Vec<Input>, Vec<Unread>), Report> {
    let mut files = find_files(&[path.into()], Wanted::Ptx, output)?;
    let of_files = match files.len() {
        1 => vec![expand_only_file(files.remove(0), selection, output)?],
        _ => files.into_iter().map(|file| Modules::of(file, selection)).collect(),
    };
    let unread = of_files.iter().flat_map(|modules| modules.unread(selection)).collect();
    let inputs: Vec<_> = of_files.into_iter().flat_map(|modules| modules.inputs).collect();
    if inputs.is_empty() {
        let message = format!("{} has nothing for {}", Input::new(path).name, selection.for_loading());
        return Err(Report::error(Status::InvalidInput, output.palettes.messages, message));
    }
    Ok((inputs, unread))
}

/// Runs `job` on each module that `arguments` name, and shows its report. An input that fails is only counted; `Err`
/// means that the whole run is refused.
pub fn for_each(
    arguments: &Paths,
    output: &mut Output,
    job: impl Fn(&Input) -> Outcome + Sync,
) -> Result<Totals, Report> {
    Ok(collect(arguments, output, |input| Ok(((), job(input)?)))?.1)
}

/// As [`for_each`], for a job that also returns data. The result has the data of the inputs that did not fail, in
/// order.
pub fn collect<T: Send>(
    arguments: &Paths,
    output: &mut Output,
    job: impl Fn(&Input) -> JobResult<T> + Sync,
) -> Result<(Vec<T>, Totals), Report> {
    let files = find_files(&arguments.paths, Wanted::Ptx, output)?;
    collect_from_files(files, &arguments.selection, output, |_| {}, job)
}

/// As [`collect`], for files that have already been found. `inspect` sees each file's modules before they are read.
pub fn collect_from_files<T: Send>(
    mut files: Vec<Input>,
    selection: &Selection,
    output: &mut Output,
    inspect: impl Fn(&Modules) + Sync,
    job: impl Fn(&Input) -> JobResult<T> + Sync,
) -> Result<(Vec<T>, Totals), Report> {
    let inputs_of = |modules: Modules| {
        inspect(&modules);
        modules.inputs
    };
    if files.len() == 1 {
        let modules = expand_only_file(files.remove(0), selection, output)?;
        return Ok(collect_from(inputs_of(modules), output, job));
    }
    let (data, totals) = parallel::run_all(files, &|file| inputs_of(Modules::of(file, selection)), output, &job);
    if totals.files == 0 {
        let message = format!("none of the files has anything for {}", selection.for_loading());
        return Err(Report::error(Status::InvalidInput, output.palettes.messages, message));
    }
    Ok((data, totals))
}

/// As [`collect`], for inputs that need no expanding into modules.
pub fn collect_from<T: Send>(
    inputs: Vec<Input>,
    output: &mut Output,
    job: impl Fn(&Input) -> JobResult<T> + Sync,
) -> (Vec<T>, Totals) {
    match &inputs[..] {
        [only] => parallel::run_one(only, output, job),
        _ => parallel::run_all(inputs, &|input| vec![input], output, &job),
    }
}

/// Runs `job` on whole files, without looking for modules in binaries.
pub fn for_each_file(
    paths: &[PathBuf],
    wanted: Wanted,
    output: &mut Output,
    job: impl Fn(&Input) -> Outcome + Sync,
) -> Result<Totals, Report> {
    let files = find_files(paths, wanted, output)?;
    Ok(collect_from(files, output, |input| Ok(((), job(input)?))).1)
}

/// Each file of `paths`, and the wanted files of each folder.
pub fn find_files(paths: &[PathBuf], wanted: Wanted, output: &mut Output) -> Result<Vec<Input>, Report> {
    find_files_except(paths, wanted, &mut |_| false, output)
}

/// As [`find_files`], without the paths for which `is_excluded` is true.
pub fn find_files_except(
    paths: &[PathBuf],
    wanted: Wanted,
    is_excluded: &mut dyn FnMut(&Path) -> bool,
    output: &mut Output,
) -> Result<Vec<Input>, Report> {
    let Search { inputs, warnings, .. } = Search::run(paths, wanted, is_excluded, &mut output.left_out);
    output.refuse_damaging(&inputs)?;
    for warning in warnings {
        output.show(Report::warning(output.palettes.messages, warning));
    }
    Ok(inputs)
}

/// The modules of a run's only file. Unlike among several files, it is an error if the options choose none.
fn expand_only_file(file: Input, selection: &Selection, output: &Output) -> Result<Modules, Report> {
    let whole = Input::new(&file.path);
    let modules = Modules::of(file, selection);
    if modules.is_binary {
        // A PTX file may be replaced by its own rewritten text, but a binary never by the text of one of its modules.
        output.refuse_writing_into(std::slice::from_ref(&whole))?;
    }
    match &modules.none_chosen {
        Some(message) => Err(Report::error(Status::InvalidInput, output.palettes.messages, message)),
        None => Ok(modules),
    }
}
