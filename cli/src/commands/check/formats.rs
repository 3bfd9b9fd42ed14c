//! Renders the diagnostics of one input in each `--format` of `check`.

use ptx_instr::Spanned;
use ptx_instr::diagnostic::{Diagnostic, Diagnostics, Location, Severity};
use serde_json::{Value, json};

use crate::args::check::CheckFormat;
use crate::render::report::{self, Report, Status};
use crate::render::style::{BAD, Palette, WARNING};

pub fn report(path: &str, diagnostics: &Diagnostics, format: CheckFormat, palette: Palette) -> Report {
    let status = if diagnostics.count(Severity::Error) == 0 { Status::Good } else { Status::InvalidInput };
    let omission = report::omission(path, diagnostics.omitted());
    match format {
        CheckFormat::Human => Report::grouped_diagnostics(path, diagnostics, palette),
        CheckFormat::Short => {
            let lines: String = diagnostics.iter().map(|diagnostic| short_line(path, diagnostic, palette)).collect();
            Report { status, result: Vec::new(), messages: lines + &omission }
        }
        CheckFormat::Json => {
            let lines: String =
                diagnostics.iter().map(|diagnostic| diagnostic_json(path, diagnostic).to_string() + "\n").collect();
            Report { status, result: lines.into(), messages: omission }
        }
    }
}

fn short_line(path: &str, diagnostic: &Diagnostic, palette: Palette) -> String {
    let place = diagnostic.location();
    let style = if diagnostic.is_warning() { WARNING } else { BAD };
    let level = palette.paint(style, format_args!("{}[{}]", diagnostic.severity(), diagnostic.code()));
    let fix = diagnostic.help().map(|fix| format!(" ({fix})")).unwrap_or_default();
    format!("{path}:{}:{}: {level}: {}{fix}\n", place.line(), place.column(), diagnostic.message())
}

fn diagnostic_json(path: &str, diagnostic: &Diagnostic) -> Value {
    json!({
        "file": path,
        "severity": diagnostic.severity().as_str(),
        "code": diagnostic.code().as_str(),
        "message": diagnostic.message(),
        "location": location_json(diagnostic.location()),
        "related": diagnostic.related().map(location_json),
        "note": diagnostic.note(),
        "help": diagnostic.help(),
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
