//! The faults of one input, in each `--format`.

use ptx_instr::Spanned;
use ptx_instr::diagnostic::{Diagnostic, Diagnostics, Location, Severity};
use serde_json::{Value, json};

use crate::args::check::CheckFormat;
use crate::render::report::{self, Report, Status};
use crate::render::style::{BAD, Palette, WARNING};

pub fn report(path: &str, faults: &Diagnostics, format: CheckFormat, palette: Palette) -> Report {
    let status = if faults.count(Severity::Error) == 0 { Status::Good } else { Status::FaultyInput };
    let omission = report::omission(path, faults.omitted());
    match format {
        CheckFormat::Human => Report::grouped_faults(path, faults, palette),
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
    let style = if fault.is_warning() { WARNING } else { BAD };
    let level = palette.paint(style, format_args!("{}[{}]", fault.severity(), fault.code()));
    let fix = fault.help().map(|fix| format!(" ({fix})")).unwrap_or_default();
    format!("{path}:{}:{}: {level}: {}{fix}\n", place.line(), place.column(), fault.message())
}

fn fault_json(path: &str, fault: &Diagnostic) -> Value {
    json!({
        "file": path,
        "severity": fault.severity().as_str(),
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
