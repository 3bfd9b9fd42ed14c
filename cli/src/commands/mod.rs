//! The subcommands, one module each, and what `lib.rs` needs to know about a command before it runs.
//!
//! A command's `run` may show reports through [`Output`] as it goes. It returns `Ok` with its last report, such as a
//! summary, or `Err` with the report of the failure that stopped it.

mod ast;
mod cfg;
mod check;
mod completions;
mod diff;
mod emit;
mod explain;
mod extract;
mod fmt;
mod grep;
mod info;
mod lint;
mod retarget;
mod roundtrip;
mod strip;
mod unpack;

use std::path::Path;

use ptx_instr::spec::Spec;

use crate::args::{Cli, Command};
use crate::io::output::{Output, Product};
use crate::render::report::Outcome;

pub fn run(cli: &Cli, spec: &Spec, output: &mut Output) -> Outcome {
    match &cli.command {
        Command::Roundtrip(args) => roundtrip::run(args, spec, output),
        Command::Check(args) => check::run(args, spec, output),
        Command::Lint(args) => lint::run(args, spec, output),
        Command::Fmt(args) => fmt::run(args, spec, output),
        Command::Info(args) => info::run(args, spec, output),
        Command::Ast(args) => ast::run(args, spec, output),
        Command::Emit(args) => emit::run(args, spec, output),
        Command::Extract(args) => extract::run(args, spec, output),
        Command::Strip(args) => strip::run(args, spec, output),
        Command::Explain(args) => explain::run(args, spec, output),
        Command::Unpack(args) => unpack::run(args, cli.output.as_deref(), output),
        Command::Grep(args) => grep::run(args, spec, output),
        Command::Diff(args) => diff::run(args, spec, output),
        Command::Cfg(args) => cfg::run(args, cli.output.as_deref(), spec, output),
        Command::Retarget(args) => retarget::run(args, spec, output),
        Command::Completions(args) => Ok(completions::run(args)),
    }
}

/// The file of `-o`. For `unpack` that option names a folder, which the command fills itself.
pub fn output_file(cli: &Cli) -> Option<&Path> {
    match &cli.command {
        Command::Unpack(args) if !args.list => None,
        _ => cli.output.as_deref(),
    }
}

/// Whether the run may create temporary files, so that signals must wait for its writes.
pub fn writes_files(cli: &Cli) -> bool {
    cli.output.is_some() || matches!(&cli.command, Command::Fmt(args) if args.write)
}

/// What kind of result the command gives, which decides whether `-o` may name an input.
pub fn product_of(command: &Command) -> Product {
    match command {
        Command::Roundtrip(args) if args.print => Product::Ptx,
        Command::Fmt(args) if !args.check => Product::Ptx,
        Command::Extract(_) | Command::Strip(_) | Command::Retarget(_) => Product::Ptx,
        Command::Roundtrip(_) | Command::Check(_) | Command::Lint(_) | Command::Fmt(_) => Product::Report,
        Command::Info(_) | Command::Grep(_) | Command::Diff(_) | Command::Cfg(_) => Product::Report,
        // `emit` writes PTX, but writing that over its input would lose the stored tree.
        Command::Emit(_) => Product::Other,
        Command::Unpack(_) | Command::Ast(_) | Command::Explain(_) | Command::Completions(_) => Product::Other,
    }
}
