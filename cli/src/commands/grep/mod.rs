//! `ptxtool grep`: searches each module for a pattern, and lists the matches, counts them, or tests an expectation
//! (`--at-least`, `--none`). `findings` reduces one module's matches to what the output needs.

mod findings;

use std::mem;
use std::sync::Mutex;

use ptx_instr::names;
use ptx_instr::spec::Spec;
use ptx_instr::view::Pattern;

use crate::args::grep::{Grep, GrepFormat};
use crate::io::batch;
use crate::io::input::Input;
use crate::io::modules::Modules;
use crate::io::output::Output;
use crate::io::search::Wanted;
use crate::io::unread::{self, Unread};
use crate::parse;
use crate::render::json;
use crate::render::kernel_name::{self, Choice};
use crate::render::report::{Outcome, Report, Status};
use crate::render::style::{GOOD, Palette, Palettes, counted, printable};
use crate::render::table::table;
use findings::{Count, Findings};

const LISTED_FAILURES: usize = 20;

pub fn run(args: &Grep, spec: &Spec, output: &mut Output) -> Outcome {
    let palettes = output.palettes;
    let pattern = read_pattern(&args.pattern, spec, palettes.messages)?;
    let Search { mut modules, has_failures, unread } = search(args, &pattern, spec, output)?;
    let counts: Vec<_> = modules.iter_mut().flat_map(|module| mem::take(&mut module.counts)).collect();
    let matches = modules.iter().map(|module| module.matches).sum();

    let mut result: String = modules.iter().map(|module| module.listing.as_str()).collect();
    if args.count {
        result += &count_lines(&counts, args.format, palettes.result);
    }
    let verdict = match args.at_least {
        Some(least) => at_least(least.get(), &counts, &pattern, args),
        None if args.none => none(matches, modules.iter().map(|module| module.functions).sum(), &pattern, args),
        None => {
            let status = if matches == 0 { Status::InvalidInput } else { Status::Good };
            return Ok(Report { status, ..Report::result(result) });
        }
    };
    let unread = unread::report(&unread, "the expectation may not hold for it", palettes.messages);
    Ok(match verdict {
        Err(message) => {
            let failure = Report::error(Status::InvalidInput, palettes.messages, message);
            Report { result: result.into(), messages: failure.messages + &unread.messages, ..failure }
        }
        // What could not be read may break the expectation.
        Ok(_) if has_failures || unread.status != Status::Good || args.format == GrepFormat::Json => {
            Report { result: result.into(), ..unread }
        }
        Ok(message) => {
            let ok = palettes.result.paint(GOOD, "ok");
            Report::result(format!("{result}{ok}: {message}\n{}", output.take_left_out()))
        }
    })
}

/// Parses the pattern. A pattern that no instruction can match is refused, since `--none` would always hold for it.
fn read_pattern(text: &str, spec: &Spec, palette: Palette) -> Result<Pattern, Report> {
    let checked =
        text.parse().and_then(|pattern: Pattern| pattern.check(parse::forms_for(text, spec)).map(|()| pattern));
    checked.map_err(|error| Report { status: Status::Trouble, ..Report::parse_error("<pattern>", &error, palette) })
}

/// The result of searching all inputs.
struct Search {
    /// The findings of each module. With `--kernel`, only the modules whose kernels fit best are here.
    modules: Vec<Findings>,
    /// Whether any input could not be read or parsed in full.
    has_failures: bool,
    /// The code that an expectation is about and that was not searched.
    unread: Vec<Unread>,
}

fn search(args: &Grep, pattern: &Pattern, spec: &Spec, output: &mut Output) -> Result<Search, Report> {
    let Palettes { messages, result: palette } = output.palettes;
    let selection = &args.input.selection;
    let files = batch::find_files(&args.input.paths, Wanted::Ptx, output)?;
    let unread = Mutex::new(Vec::new());
    let note_unread = |modules: &Modules| {
        if args.none || args.at_least.is_some() {
            unread.lock().expect("no thread panics").extend(modules.unread(selection));
        }
    };
    let take_unread = || mem::take(&mut *unread.lock().expect("no thread panics"));
    let Some(wanted) = &args.kernel else {
        let (modules, totals) = batch::collect_from_files(files, selection, output, note_unread, |input| {
            let (matches, warnings) = input.skim_lenient(spec, messages, |module| module.find(pattern))?;
            let mut findings = Findings::new(args, input, &matches, None, palette);
            // Without `--kernel` no module is dropped later, so its lines can be shown at once.
            let result = mem::take(&mut findings.listing).into();
            Ok((findings, Report { result, ..warnings }))
        })?;
        let search = Search { modules, has_failures: totals.failed > 0, unread: take_unread() };
        return if search.modules.is_empty() { Err(Report::default()) } else { Ok(search) };
    };
    let (modules, totals) = batch::collect_from_files(files, selection, output, note_unread, |input: &Input| {
        input.skim_lenient(spec, messages, |module| {
            let choice = Choice::in_module(module.outline()?, wanted);
            let matches = choice.fit.map(|_| module.find(pattern)).transpose()?;
            let findings = matches.map(|matches| Findings::new(args, input, &matches, Some(&choice), palette));
            Ok((choice, findings))
        })
    })?;
    if modules.is_empty() {
        return Err(Report::default());
    }
    let best_fit = modules.iter().filter_map(|(choice, _)| choice.fit).min();
    let closest = kernel_name::closest(modules, &args.input.paths, wanted);
    let closest = closest.map_err(|message| Report::error(Status::InvalidInput, messages, message))?;
    let is_meant = |kernel: &String| names::fit(wanted, kernel).is_some_and(|fit| Some(fit) <= best_fit);
    let mut unread = take_unread();
    unread.retain(|code| code.kernels.as_ref().is_none_or(|kernels| kernels.iter().any(is_meant)));
    Ok(Search { modules: closest.into_iter().flatten().collect(), has_failures: totals.failed > 0, unread })
}

fn count_lines(counts: &[Count], format: GrepFormat, palette: Palette) -> String {
    if format == GrepFormat::Json {
        return counts.iter().map(json::line).collect();
    }
    let rows: Vec<_> = counts.iter().map(|it| vec![it.count.to_string(), it.file.clone(), title(it)]).collect();
    table("", &[], &rows, palette)
}

fn title(count: &Count) -> String {
    let name = printable(&names::short_name(&count.function));
    if count.is_kernel { name } else { name + " (a function that no kernel calls)" }
}

/// The message of an expectation: `Ok` if it holds, and `Err` if it does not.
type Verdict = Result<String, String>;

fn at_least(least: usize, counts: &[Count], pattern: &Pattern, args: &Grep) -> Verdict {
    let kernels: Vec<_> = counts.iter().filter(|count| count.is_kernel).collect();
    if kernels.is_empty() {
        return Err(format!("{} has no kernel to look at", kernel_name::whole_input(&args.input.paths)));
    }
    let all = counted(kernels.len(), "kernel");
    let short: Vec<_> = kernels.into_iter().filter(|kernel| kernel.count < least).collect();
    if short.is_empty() {
        return Ok(format!("at least {least} × `{pattern}` in each of {all}"));
    }
    let mut message = format!("expected at least {least} × `{pattern}`, but {} of {all} fell short:", short.len());
    for kernel in short.iter().take(LISTED_FAILURES) {
        message += &format!("\n  {}: {} has {}", kernel.file, title(kernel), kernel.count);
    }
    if short.len() > LISTED_FAILURES {
        message += &format!("\n  and {} more, which `--count` shows", short.len() - LISTED_FAILURES);
    }
    Err(message)
}

fn none(matches: usize, functions: usize, pattern: &Pattern, args: &Grep) -> Verdict {
    match (matches, functions) {
        (_, 0) => Err(format!("{} has no code to look at", kernel_name::whole_input(&args.input.paths))),
        (0, _) => Ok(format!("no `{pattern}` in {}", counted(functions, "function"))),
        _ => Err(format!("expected no `{pattern}`, but found {matches}")),
    }
}
