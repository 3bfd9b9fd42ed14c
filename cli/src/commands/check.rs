//! `ptxtool check`

use ptx_instr::check::Options;
use ptx_instr::diagnostic::{Diagnostic, Location};
use ptx_instr::spec::Spec;
use ptx_instr::{Item, MAX_DIAGNOSTICS, Spanned};
use serde_json::{Value, json};

use crate::args::{Check, CheckFormat};
use crate::io::batch;
use crate::io::output::Output;
use crate::parse;
use crate::render::report::{self, Outcome, Report, Status};
use crate::render::style::{BAD, Palette, counted};

/// The syntax faults and the checker's of one file.
struct Findings {
    /// The first of them, in the order of their places.
    faults: Vec<Diagnostic>,
    omitted: usize,
}

pub fn run(args: &Check, spec: &Spec, output: &mut Output) -> Outcome {
    let palette = output.palettes.messages;
    let totals = batch::for_each(&args.input.paths, output, |input| {
        let findings = find_faults(args, spec, input.read(palette)?);
        Ok(report(&input.name, &findings, args.format, palette))
    })?;
    if args.format == CheckFormat::Json {
        return Ok(Report::default());
    }
    Ok(Report::result(format!("{} checked, {} with errors\n", counted(totals.files, "file"), totals.failed)))
}

fn find_faults(args: &Check, spec: &Spec, source: Vec<u8>) -> Findings {
    let (module, syntax_faults) = parse::lenient_module(source, spec);
    let mut omitted = syntax_faults.omitted();
    let mut faults = Vec::from_iter(syntax_faults);

    // Once a whole item is lost, most further findings would only follow from that.
    let has_lost_item = module.items.is_empty() || module.items.iter().any(|item| matches!(item, Item::Invalid(_)));
    if !has_lost_item && !args.syntax_only {
        let mut options = Options::default();
        options.version = args.ptx_version;
        options.target = args.target;
        let other_faults = module.check_with(options);
        omitted += other_faults.omitted();
        faults.extend(other_faults);
    }

    faults.sort_by_key(|fault| fault.span());
    omitted += faults.len().saturating_sub(MAX_DIAGNOSTICS);
    faults.truncate(MAX_DIAGNOSTICS);
    Findings { faults, omitted }
}

fn report(path: &str, findings: &Findings, format: CheckFormat, palette: Palette) -> Report {
    let Findings { faults, omitted } = findings;
    let status = if faults.is_empty() { Status::Good } else { Status::FaultyInput };
    let omission = report::omission(path, *omitted);
    match format {
        CheckFormat::Human => Report::faults(path, faults, *omitted, palette),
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
