//! `ptxtool` as a function, for a program that offers its command line. To work with PTX, use [`ptx_instr`].
//!
//! A run goes through four folders. `args/` defines the options, `commands/` has a module for each subcommand, `io/`
//! finds and reads the inputs and writes the results, and `render/` makes the text that a user sees. `parse.rs` turns
//! text into trees, and `reporting/` runs the commands that report errors and warnings. The work on PTX itself is in
//! the library.

mod args;
mod commands;
mod io;
mod parse;
mod render;
mod reporting;

use std::ffi::OsString;

use args::Cli;
use io::output::Output;
use render::report::Status;

/// Runs `ptxtool` on the process's standard streams, and returns its exit code.
///
/// `arguments` start with the program's name, as those of [`std::env::args_os`] do. The code is 0 if all is well, 1 if
/// an input is invalid or fails a test, and 2 for wrong usage or an I/O error.
pub fn run(arguments: impl IntoIterator<Item = impl Into<OsString>>) -> u8 {
    let arguments: Vec<OsString> = arguments.into_iter().map(Into::into).collect();
    let status = match Cli::read(arguments) {
        Ok(cli) => run_command(&cli),
        Err(usage) => show_usage(&usage),
    };
    status as u8
}

fn run_command(cli: &Cli) -> Status {
    let _signals = commands::writes_files(cli).then(io::signals::watch);
    let product = commands::product_of(&cli.command);
    let mut output = Output::new(commands::output_file(cli), cli.color, product);
    let outcome = io::spec::load(&cli.specs.paths, &mut output).and_then(|spec| commands::run(cli, &spec, &mut output));
    match outcome {
        Ok(last) => output.finish(last),
        Err(failure) => output.abandon(failure),
    }
}

/// Prints the help, the version, or what is wrong with the arguments.
fn show_usage(usage: &clap::Error) -> Status {
    let is_printed = usage.print().is_ok();
    if is_printed && !usage.use_stderr() { Status::Good } else { Status::Trouble }
}
