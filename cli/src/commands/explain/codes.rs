//! Describes a diagnostic code for `explain`: whether it is an error or a warning, and what it means.

use ptx_instr::diagnostic::{Code, Warnings};

use crate::render::style::{HEADING, Palette};

pub fn explain(code: Code, palette: Palette) -> String {
    let kind = if Warnings::WRONG_CODE.contains(code) {
        "a warning, given by default"
    } else if Warnings::LINTS.contains(code) {
        "a warning of `ptxtool lint`, given by default"
    } else if code == Code::WarpRace {
        "a warning of `ptxtool lint`, given with `--warn all`"
    } else if Warnings::ALL.contains(code) {
        "a warning, given with `--warn all`"
    } else {
        "an error"
    };
    format!("{}: {kind}\n\n{}\n", palette.paint(HEADING, code), code.description())
}
