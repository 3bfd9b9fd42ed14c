//! `ptxtool diff`: finds the modules of two builds, pairs them in `pairing`, and compares each pair with
//! [`ptx_instr::diff`].

mod pairing;

use std::path::Path;

use ptx_instr::spec::Spec;
use ptx_instr::{Module, diff, names};
use rayon::iter::{IndexedParallelIterator, IntoParallelRefIterator, ParallelIterator};

use crate::args::diff::{Diff, DiffFormat};
use crate::io::arguments::OneFile;
use crate::io::batch;
use crate::io::input::Input;
use crate::io::output::Output;
use crate::io::unread::{self, Unread};
use crate::parse;
use crate::render::changes;
use crate::render::report::{Outcome, Report, Status};
use crate::render::style::{Palette, Palettes};
use pairing::Pair;

pub fn run(args: &Diff, spec: &Spec, output: &mut Output) -> Outcome {
    let palettes = output.palettes;
    if args.old == Path::new("-") && args.new == Path::new("-") {
        return Err(Report::error(Status::Trouble, palettes.messages, "only one build can be on standard input"));
    }
    let (old, mut unread) = modules(&args.old, args, spec, output)?;
    let (new, unread_in_new) = modules(&args.new, args, spec, output)?;
    unread.extend(unread_in_new);
    let unread = unread::report(&unread, "the builds may differ in it", palettes.messages);
    if let ([old], [new]) = (&old[..], &new[..]) {
        output.show(compare((Some(old), Some(new)), false, args, spec, palettes)?);
        return Ok(unread);
    }
    let pairs = pairing::pair((&args.old, &old), (&args.new, &new), spec, palettes.messages);
    let compare = |pair: &Pair<'_>| compare(*pair, true, args, spec, palettes).unwrap_or_else(|failure| failure);
    for report in pairs.par_iter().with_max_len(1).map(compare).collect::<Vec<_>>() {
        output.show(report);
    }
    Ok(unread)
}

/// The modules of one build, and its device code that is in none of them.
fn modules(path: &Path, args: &Diff, spec: &Spec, output: &mut Output) -> Result<(Vec<Input>, Vec<Unread>), Report> {
    let Some(wanted) = &args.kernel else { return batch::modules_of(path, &args.selection, output) };
    let selection = args.selection.clone();
    let module = batch::single_with_kernel(&OneFile { file: path.into(), selection }, wanted, spec, output)?;
    Ok((vec![module], Vec::new()))
}

fn compare(pair: Pair<'_>, is_one_of_many: bool, args: &Diff, spec: &Spec, palettes: Palettes) -> Outcome {
    let (old, old_warnings) = read(pair.0, args, spec, palettes.messages)?;
    let (new, new_warnings) = read(pair.1, args, spec, palettes.messages)?;
    let mut options = diff::Options::default();
    options.figures_only = args.summary;
    options.changed_lines_only = matches!(args.format, DiffFormat::Human);
    options.parallel = new.source().len() >= parse::MIN_FOR_THREADS;
    let diff = diff::between_with(&old, &new, options);
    let names = [pair.0, pair.1].map(|input| input.map(|input| input.name.as_str()));
    let context = if args.summary { None } else { Some(args.context) };
    let result = match args.format {
        DiffFormat::Json => changes::json(&diff, names, context),
        DiffFormat::Human if diff.is_empty() => String::new(),
        DiffFormat::Human if is_one_of_many => changes::titled_text(&diff, names, context, palettes.result),
        DiffFormat::Human => changes::text(&diff, context, palettes.result),
    };
    let status = if diff.is_empty() { old_warnings.status.max(new_warnings.status) } else { Status::InvalidInput };
    if !is_one_of_many {
        parse::leave_to_exit((old, new, diff));
    }
    Ok(Report { status, result: result.into(), messages: old_warnings.messages + &new_warnings.messages })
}

/// Parses one side of a pair, and returns it with the parser's warnings. A missing side is an empty module.
fn read(input: Option<&Input>, args: &Diff, spec: &Spec, palette: Palette) -> Result<(Module, Report), Report> {
    let Some(input) = input else { return Ok(Default::default()) };
    let (mut module, warnings) = input.parse_lenient(spec, palette)?;
    if let Some(wanted) = &args.kernel {
        let kernel = names::find_kernel(&module, wanted)
            .map_err(|error| Report::error(Status::InvalidInput, palette, error.in_file(&input.name)))?;
        // The module keeps its text, so that lines are still those of the file.
        module.items = module.extract(&kernel.name).expect("the kernel is in the module").items;
    }
    Ok((module, warnings))
}
