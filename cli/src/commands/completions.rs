//! `ptxtool completions`

use clap::CommandFactory;

use crate::args::{Cli, Completions};
use crate::render::report::Report;

pub fn run(args: &Completions) -> Report {
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut Cli::command(), "ptxtool", &mut script);
    Report::result(script)
}
