//! `ptxtool check`

use ptx_instr::check::Options;
use ptx_instr::diagnostic::{Diagnostic, Diagnostics, Location};
use ptx_instr::lazy::LazyModule;
use ptx_instr::spec::Spec;
use ptx_instr::{Inst, Spanned};
use serde_json::{Value, json};

use crate::args::{Check, CheckFormat};
use crate::io::batch;
use crate::io::output::Output;
use crate::render::report::{self, Outcome, Report, Status};
use crate::render::style::{BAD, Palette, counted};

pub fn run(args: &Check, spec: &Spec, output: &mut Output) -> Outcome {
    let palette = output.palettes.messages;
    let totals = batch::for_each(&args.input.paths, output, |input| {
        let faults = find_faults(args, &input.skim(spec, palette)?);
        Ok(report(&input.name, &faults, args.format, palette))
    })?;
    if args.format == CheckFormat::Json {
        return Ok(Report::default());
    }
    Ok(Report::result(format!("{} checked, {} with errors\n", counted(totals.files, "file"), totals.failed)))
}

fn find_faults(args: &Check, module: &LazyModule<Inst>) -> Diagnostics {
    if args.syntax_only {
        return module.check_syntax();
    }
    let mut options = Options::default();
    options.version = args.ptx_version;
    options.target = args.target;
    module.check_with(options)
}

fn report(path: &str, faults: &Diagnostics, format: CheckFormat, palette: Palette) -> Report {
    let status = if faults.is_empty() { Status::Good } else { Status::FaultyInput };
    let omission = report::omission(path, faults.omitted());
    match format {
        CheckFormat::Human => Report::faults(path, faults, faults.omitted(), palette),
        CheckFormat::Short => {
            let lines: String = faults.iter().map(|fault| short_line(path, fault, palette)).collect();
            Report { status, result: Vec::new(), messages: lines + &omission }
        }
        CheckFormat::Json => {
            let lines: String = faults.iter().map(|fault| fault_json(path, fault).to_string() + "\n").collect();
            Report { status, result: lines.into(), messages: omission }
        }
    }
}

fn short_line(path: &str, fault: &Diagnostic, palette: Palette) -> String {
    let place = fault.location();
    let level = palette.paint(BAD, format_args!("error[{}]", fault.code()));
    let fix = fault.help().map(|fix| format!(" ({fix})")).unwrap_or_default();
    format!("{path}:{}:{}: {level}: {}{fix}\n", place.line(), place.column(), fault.message())
}

fn fault_json(path: &str, fault: &Diagnostic) -> Value {
    json!({
        "file": path,
        "code": fault.code().as_str(),
        "message": fault.message(),
        "location": location_json(fault.location()),
        "related": fault.related().map(location_json),
        "note": fault.note(),
        "help": fault.help(),
    })
}

fn location_json(place: &Location) -> Value {
    let bytes = place.span().range();
    json!({
        "line": place.line(),
        "column": place.column(),
        "start": bytes.start,
        "end": bytes.end,
        "label": place.label(),
    })
}
