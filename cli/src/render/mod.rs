//! Makes the text that a user sees. Nothing here reads or writes a file.

pub mod changes;
pub mod columns;
pub mod csv;
pub mod demangle;
pub mod diff;
pub mod json;
pub mod kernel_name;
pub mod outline;
pub mod report;
pub mod style;
pub mod table;

use ptx_instr::ast::Parameter;
use ptx_instr::check::Requirements;

/// `.version 7.8, .target sm_90`
pub fn requirements(needs: Requirements) -> String {
    match needs.target {
        Some(target) => format!(".version {}, .target {target}", needs.version),
        None => format!(".version {}, and no one target has it all", needs.version),
    }
}

/// `.b8[24]`, `.v2 .f32[4]`, or `.u64 .ptr .global`
pub fn parameter_type(parameter: &Parameter) -> String {
    let mut ty = parameter.storage.vector.map(|vector| format!("{vector} ")).unwrap_or_default();
    ty += parameter.storage.ty.as_str();
    for length in parameter.dimensions.iter().flatten() {
        ty += &format!("[{length}]");
    }
    if let Some(pointer) = parameter.pointer {
        ty += &format!(" {pointer}");
    }
    ty
}
