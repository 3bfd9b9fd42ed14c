//! Renders the diagnostics of one input in each `--format`.

use ptx_instr::Spanned;
use ptx_instr::diagnostic::{Diagnostic, Diagnostics, Location, Severity};
use serde_json::{Value, json};

use super::github;
use crate::args::reporting::Format;
use crate::io::input::Input;
use crate::render::report::{self, Report, Status};
use crate::render::style::{BAD, Palette, WARNING};

/// The report on one input. For SARIF it has no result, since that format is one document about all inputs.
pub fn report(input: &Input, diagnostics: &Diagnostics, format: Format, palette: Palette) -> Report {
    let name = &input.name;
    let status = if diagnostics.count(Severity::Error) == 0 { Status::Good } else { Status::InvalidInput };
    let omission = report::omission(name, diagnostics.omitted());
    let lines = |line: &dyn Fn(&Diagnostic) -> String| diagnostics.iter().map(|it| line(it) + "\n").collect::<String>();
    let (result, messages) = match format {
        Format::Human => return Report::grouped_diagnostics(name, diagnostics, palette),
        Format::Short => (String::new(), lines(&|it| short_line(name, it, palette)) + &omission),
        Format::Json => (lines(&|it| diagnostic_json(name, it).to_string()), omission),
        Format::Github => (lines(&|it| github::annotation(input, it)), omission),
        Format::Sarif => (String::new(), omission),
    };
    Report { status, result: result.into(), messages }
}

/// The message, the note and the help on a line each, for the formats that have one text for all three.
pub fn full_message(diagnostic: &Diagnostic) -> String {
    let note = diagnostic.note().map(|note| format!("\nnote: {note}")).unwrap_or_default();
    let help = diagnostic.help().map(|help| format!("\nhelp: {help}")).unwrap_or_default();
    format!("{}{note}{help}", diagnostic.message())
}

/// `name:line:column`.
pub fn place(name: &str, location: &Location) -> String {
    format!("{name}:{}:{}", location.line(), location.column())
}

fn short_line(path: &str, diagnostic: &Diagnostic, palette: Palette) -> String {
    let style = if diagnostic.is_warning() { WARNING } else { BAD };
    let level = palette.paint(style, format_args!("{}[{}]", diagnostic.severity(), diagnostic.code()));
    let fix = diagnostic.help().map(|fix| format!(" ({fix})")).unwrap_or_default();
    format!("{}: {level}: {}{fix}", place(path, diagnostic.location()), diagnostic.message())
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
