//! Makes the text that a user sees. Nothing here reads or writes a file.
//!
//! `report` has the unit of output that every command returns. `style`, `table`, `csv` and `json` are general formats.
//! The others serve one or two commands: `outline` for `ast`, `changes` for `diff`, `diff` for `fmt --check` and
//! `roundtrip` (with `line_pairs`), `condition` for `info`, and `kernel_name` for `info` and `grep`.

pub mod changes;
pub mod condition;
pub mod csv;
pub mod diff;
pub mod json;
pub mod kernel_name;
mod line_pairs;
pub mod outline;
pub mod report;
pub mod style;
pub mod table;

use ptx_instr::check::Requirements;

/// A lowest header in words, such as `.version 7.8, .target sm_90`.
pub fn requirements(needs: Requirements) -> String {
    match needs.target {
        Some(target) => format!(".version {}, .target {target}", needs.version),
        None => format!(".version {}, and no one target has it all", needs.version),
    }
}
