//! Makes the text that a user sees. Nothing here reads or writes a file.

pub mod changes;
pub mod columns;
pub mod csv;
pub mod diff;
pub mod json;
pub mod kernel_name;
pub mod outline;
pub mod report;
pub mod style;
pub mod table;

use ptx_instr::check::Requirements;

/// `.version 7.8, .target sm_90`
pub fn requirements(needs: Requirements) -> String {
    match needs.target {
        Some(target) => format!(".version {}, .target {target}", needs.version),
        None => format!(".version {}, and no one target has it all", needs.version),
    }
}
