//! `ptxtool`: round-trips, checks, formats and explores PTX modules.

mod args;
mod batch;
mod commands;
mod demangle;
mod diff;
mod heap;
mod input;
mod output;
mod report;
mod style;
mod table;

use std::process::ExitCode;

use clap::Parser;

use args::{Cli, Command};
use output::Output;

fn main() -> ExitCode {
    let cli = Cli::parse();
    let mut output = Output::new(cli.output, cli.color);
    let out = &mut output;
    match &cli.command {
        Command::Roundtrip(args) => commands::roundtrip::run(args, out),
        Command::Check(args) => commands::check::run(args, out),
        Command::Fmt(args) => commands::fmt::run(args, out),
        Command::Info(args) => commands::info::run(args, out),
        Command::Ast(args) => commands::ast::run(args, out),
        Command::Emit(args) => commands::json::emit(args, out),
        Command::Extract(args) => commands::reduce::extract(args, out),
        Command::Strip(args) => commands::reduce::strip(args, out),
        Command::Explain(args) => commands::explain::run(args, out),
        Command::Completions(args) => commands::completions(args, out),
    }
    ExitCode::from(output.finish() as u8)
}
