//! The inline `asm` of C++ and CUDA files. TO WRITE

use ptx_instr::diagnostic::Diagnostics;
use ptx_instr::spec::Spec;

use crate::args::check::Check;
use crate::io::input::Input;
use crate::render::report::Report;
use crate::render::style::Palette;

/// How the names of C++ and CUDA files end.
pub const EXTENSIONS: &[&str] = &["cu", "cuh", "c", "cc", "cpp", "cxx", "h", "hh", "hpp", "hxx", "inc", "inl"];

/// The statements of all files so far, which threads count together.
#[derive(Default)]
pub struct Tally {}

impl Tally {
    /// The lines to add to the summary. Empty if no file was C++.
    pub fn summary(&self) -> String {
        String::new()
    }
}

/// The located errors and warnings of one file.
pub fn check(_: &Check, _: &Input, _: &Spec, _: &Tally, _: Palette) -> Result<Diagnostics, Report> {
    unimplemented!()
}
