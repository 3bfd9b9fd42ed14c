//! `ptxtool check`: runs the checker on each PTX input, and the checks of inline `asm` on each C++ input.
//!
//! `formats` renders the diagnostics, and `inline` counts the `asm` statements for the summary.

mod formats;
mod inline;

use std::sync::atomic::{AtomicUsize, Ordering};

use ptx_instr::asm::is_cpp_path;
use ptx_instr::diagnostic::{Diagnostics, Severity};
use ptx_instr::spec::Spec;

use crate::args::check::{Check, CheckFormat};
use crate::io::batch;
use crate::io::input::Input;
use crate::io::output::Output;
use crate::io::search::{Wanted, has_extension};
use crate::render::report::{Outcome, Report, Status};
use crate::render::style::{Palette, counted};

pub fn run(args: &Check, spec: &Spec, output: &mut Output) -> Outcome {
    let palette = output.palettes.messages;
    let statements = inline::Tally::default();
    let warnings = AtomicUsize::new(0);
    let job = |input: &Input| {
        let diagnostics = diagnose(args, input, spec, &statements, palette)?;
        let mut report = formats::report(&input.name, &diagnostics, args.format, palette);
        let warnings_here = diagnostics.count(Severity::Warning);
        warnings.fetch_add(warnings_here, Ordering::Relaxed);
        if args.deny_warnings && warnings_here > 0 {
            report.status = Status::InvalidInput;
        }
        Ok(report)
    };
    let totals = if args.inline {
        batch::for_each_file(&args.input.paths, Wanted::PtxAndCpp, output, job)?
    } else {
        batch::for_each(&args.input, output, job)?
    };
    if args.format == CheckFormat::Json {
        return Ok(Report { messages: statements.summary(), ..Report::default() });
    }
    let failure = if args.deny_warnings { "errors or warnings" } else { "errors" };
    let mut summary = format!("{} checked, {} with {failure}", counted(totals.files, "file"), totals.failed);
    match warnings.into_inner() {
        0 => summary += "\n",
        count => summary += &format!(", {}\n", counted(count, "warning")),
    }
    Ok(Report::result(summary + &statements.summary() + &output.take_left_out()))
}

fn diagnose(
    args: &Check,
    input: &Input,
    spec: &Spec,
    statements: &inline::Tally,
    palette: Palette,
) -> Result<Diagnostics, Report> {
    if is_cpp(args, input) {
        return inline::check(args, input, spec, statements, palette);
    }
    let module = input.skim(spec, palette)?;
    Ok(if args.syntax_only { module.check_syntax() } else { module.check_with(args.options()) })
}

fn is_cpp(args: &Check, input: &Input) -> bool {
    if args.inline { !has_extension(&input.path, &["ptx"]) } else { is_cpp_path(&input.path) }
}
