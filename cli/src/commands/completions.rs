//! `ptxtool completions`: prints the script that clap generates for a shell.

use crate::args::Cli;
use crate::args::completions::Completions;
use crate::render::report::Report;

pub fn run(args: &Completions) -> Report {
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut Cli::definition(), "ptxtool", &mut script);
    Report::result(script)
}
