//! The page that `ptxtool explain` shows for a code or a warning.

use ptx_instr::diagnostic::{Code, Warnings};

use crate::render::style::{HEADING, Palette};

#[allow(dead_code, reason = "`explain` is to call it")]
pub fn describe(code: Code, palette: Palette) -> String {
    let kind = if Warnings::WRONG_CODE.contains(code) {
        "a warning, given by default"
    } else if Warnings::ALL.contains(code) {
        "a warning, given with `--warn all`"
    } else {
        "an error"
    };
    format!("{}: {kind}\n\n{}\n", palette.paint(HEADING, code), code.description())
}
