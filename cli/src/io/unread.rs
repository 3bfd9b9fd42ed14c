//! Reports device code that an input has and a command did not read. `grep`'s expectations and `diff` fail for such
//! code, since they cannot vouch for it.

use ptx_instr::binary::UnreadCode;

use super::arguments::Selection;
use crate::render::report::{Report, Status};
use crate::render::style::Palette;

const LISTED: usize = 10;

/// A file, or a part of a binary, that was not read.
pub struct Unread {
    /// What the code is, where it is, and why it was not read.
    description: String,
    /// The names of its kernels, if they are known.
    pub kernels: Option<Vec<String>>,
}

impl Unread {
    /// A whole file.
    pub(super) fn file(description: String) -> Self {
        Self { description, kernels: None }
    }

    /// A part of the binary `name`.
    pub(super) fn part(name: &str, code: &UnreadCode, selection: &Selection) -> Self {
        let chosen = selection.for_loading();
        let reason = match code.modules() {
            [] => "has no PTX".into(),
            modules if modules.iter().any(|module| chosen.takes_target(module.arch())) => "needs --unlinked".into(),
            _ => format!("is left out by {}", selection.as_options()),
        };
        Self { description: format!("{name}: {code} {reason}"), kernels: code.kernels().map(Vec::from) }
    }
}

/// The error that lists `unread`, if there is any. `consequence` says what the command therefore cannot tell.
pub fn report(unread: &[Unread], consequence: &str, palette: Palette) -> Report {
    if unread.is_empty() {
        return Report::default();
    }
    let mut message = format!("some device code was not read, so {consequence}:");
    for code in unread.iter().take(LISTED) {
        message += &format!("\n  {}", code.description);
    }
    if unread.len() > LISTED {
        message += &format!("\n  and {} more", unread.len() - LISTED);
    }
    message +=
        "\nto leave it out on purpose, choose with --kernel or --module, or name only the PTX files that you mean";
    Report::error(Status::InvalidInput, palette, message)
}
