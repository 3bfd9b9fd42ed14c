//! `ptxtool grep`

mod findings;

use std::mem;

use ptx_instr::spec::Spec;
use ptx_instr::view::Pattern;

use crate::args::grep::{Grep, GrepFormat};
use crate::io::batch;
use crate::io::input::Input;
use crate::io::output::Output;
use crate::parse;
use crate::render::kernel_name::{self, Choice};
use crate::render::report::{Outcome, Report, Status};
use crate::render::style::{GOOD, Palette, Palettes, counted, printable};
use crate::render::table::table;
use crate::render::{demangle, json};
use findings::{Count, Findings};

const LISTED_FAILURES: usize = 20;

pub fn run(args: &Grep, spec: &Spec, output: &mut Output) -> Outcome {
    let palettes = output.palettes;
    let pattern = read_pattern(&args.pattern, spec, palettes.messages)?;
    let (mut modules, has_failures) = search(args, &pattern, spec, output)?;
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
            let status = if matches == 0 { Status::FaultyInput } else { Status::Good };
            return Ok(Report { status, ..Report::result(result) });
        }
    };
    Ok(match verdict {
        Err(message) => {
            Report { result: result.into(), ..Report::error(Status::FaultyInput, palettes.messages, message) }
        }
        // What could not be read may break the expectation.
        Ok(_) if has_failures || args.format == GrepFormat::Json => Report::result(result),
        Ok(message) => Report::result(format!("{result}{}: {message}\n", palettes.result.paint(GOOD, "ok"))),
    })
}

/// One that no instruction can match is refused, since `--none` would always hold for it.
fn read_pattern(text: &str, spec: &Spec, palette: Palette) -> Result<Pattern, Report> {
    let checked = text.parse().and_then(|pattern: Pattern| pattern.check(parse::forms(spec)).map(|()| pattern));
    checked.map_err(|error| Report { status: Status::Trouble, ..Report::parse_error("<pattern>", &error, palette) })
}

/// The findings in each module that counts, and whether any input had a fault.
fn search(args: &Grep, pattern: &Pattern, spec: &Spec, output: &mut Output) -> Result<(Vec<Findings>, bool), Report> {
    let Palettes { messages, result: palette } = output.palettes;
    let Some(wanted) = &args.kernel else {
        let (modules, totals) = batch::collect(&args.input, output, |input| {
            let (matches, warnings) = input.skim_lenient(spec, messages, |module| module.find(pattern))?;
            let mut findings = Findings::new(args, input, &matches, None, palette);
            // All modules count, so their lines need not wait for the last.
            let result = mem::take(&mut findings.listing).into();
            Ok((findings, Report { result, ..warnings }))
        })?;
        return if modules.is_empty() { Err(Report::default()) } else { Ok((modules, totals.failed > 0)) };
    };
    let (modules, totals) = batch::collect(&args.input, output, |input: &Input| {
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
    let closest = kernel_name::closest(modules, &args.input.paths, wanted);
    let closest = closest.map_err(|message| Report::error(Status::FaultyInput, messages, message))?;
    Ok((closest.into_iter().flatten().collect(), totals.failed > 0))
}

fn count_lines(counts: &[Count], format: GrepFormat, palette: Palette) -> String {
    if format == GrepFormat::Json {
        return counts.iter().map(json::line).collect();
    }
    let rows: Vec<_> = counts.iter().map(|it| vec![it.count.to_string(), it.file.clone(), title(it)]).collect();
    table("", &[], &rows, palette)
}

fn title(count: &Count) -> String {
    let name = printable(&demangle::short_name(&count.function));
    if count.is_kernel { name } else { name + " (a function that no kernel calls)" }
}

/// What holds, or what does not.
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
