//! The colours of the output, and small helpers for the wording of messages.

use std::fmt::Display;
use std::path::Path;

use anstyle::{AnsiColor, Style};
pub use ptx_instr::printable;

pub const GOOD: Style = AnsiColor::Green.on_default();
pub const BAD: Style = AnsiColor::Red.on_default().bold();
pub const WARNING: Style = AnsiColor::Yellow.on_default().bold();
pub const HEADING: Style = Style::new().bold();
pub const ACCENT: Style = AnsiColor::Cyan.on_default();
pub const FAINT: Style = Style::new().dimmed();

/// Whether a stream takes colours.
#[derive(Clone, Copy)]
pub struct Palette {
    pub is_colored: bool,
}

impl Palette {
    pub fn paint(self, style: Style, text: impl Display) -> String {
        if self.is_colored { format!("{style}{text}{style:#}") } else { text.to_string() }
    }

    /// Appends `parts` as [`paint`](Self::paint) gives them. Without colours, that allocates nothing.
    pub fn append<const N: usize>(self, style: Style, parts: [&str; N], out: &mut String) {
        if self.is_colored {
            *out += &self.paint(style, parts.concat());
        } else {
            out.extend(parts);
        }
    }
}

/// The palettes of the result and of the messages.
#[derive(Clone, Copy)]
pub struct Palettes {
    pub result: Palette,
    pub messages: Palette,
}

pub fn printable_path(path: &Path) -> String {
    printable(&path.to_string_lossy())
}

/// "1 file", "2 files".
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
