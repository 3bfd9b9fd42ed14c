//! `--format github`: workflow commands, which GitHub Actions shows as annotations beside the lines of a change.

use std::path::PathBuf;

use ptx_instr::diagnostic::Diagnostic;

use super::{formats, paths};
use crate::io::input::Input;
use crate::render::style::printable;

/// One workflow command, without its line end.
pub fn annotation(input: &Input, diagnostic: &Diagnostic) -> String {
    let place = diagnostic.location();
    let mut properties = format!("title=ptxtool ({})", diagnostic.code());
    if input.is_file() {
        // GitHub wants the path from the root of the checkout, in whichever folder the step runs.
        let checkout = PathBuf::from(std::env::var_os("GITHUB_WORKSPACE").unwrap_or_default());
        let file = paths::within(&input.path, &checkout).unwrap_or_else(|| input.path.clone());
        let file = escape_property(&printable(&paths::with_slashes(&file)));
        let (line, start) = (place.line(), place.column());
        let last = start.max(place.end_column() - 1);
        properties += &format!(",file={file},line={line},endLine={line},col={start},endColumn={last}");
    }
    // The job's log shows only the message, so that names the place too.
    let message = format!("{}: {}", formats::place(&input.name, place), formats::full_message(diagnostic));
    format!("::{} {properties}::{}", diagnostic.severity(), escape_message(&message))
}

fn escape_message(text: &str) -> String {
    text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A")
}

fn escape_property(text: &str) -> String {
    escape_message(text).replace(':', "%3A").replace(',', "%2C")
}
