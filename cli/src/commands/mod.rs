//! The subcommands.

pub mod ast;
pub mod check;
pub mod explain;
pub mod fmt;
pub mod info;
pub mod json;
pub mod reduce;
pub mod roundtrip;

use clap::CommandFactory;
use ptx_instr::Module;
use ptx_instr::check::Requirements;

use crate::args::{Cli, Completions, OneFile};
use crate::input::Input;
use crate::output::Output;
use crate::report::Report;
use crate::style::Palettes;

pub fn completions(args: &Completions, output: &mut Output) {
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut Cli::command(), "ptxtool", &mut script);
    output.show(Report::result(script));
}

/// Runs a command that takes one module.
fn with_module(file: &OneFile, output: &mut Output, job: impl FnOnce(Module, &Input, Palettes) -> Report) {
    crate::heap::prepare(&file.file);
    let (input, palettes) = (Input::new(&file.file), output.palettes);
    output.show(input.parse(palettes.messages).map(|module| job(module, &input, palettes)));
}

/// `.version 7.8, .target sm_90`
fn describe(needs: Requirements) -> String {
    format!(
        ".version {}, {}",
        needs.version,
        needs.target.map_or("and no one target has it all".into(), |it| format!(".target {it}"))
    )
}
