//! The subcommands. Each returns the last of its reports, or the one that stopped it.

mod ast;
mod check;
mod completions;
mod emit;
mod explain;
mod extract;
mod fmt;
mod info;
mod roundtrip;
mod strip;

use ptx_instr::spec::Spec;

use crate::args::Command;
use crate::io::output::{Output, Product};
use crate::render::report::Outcome;

pub fn run(command: &Command, spec: &Spec, output: &mut Output) -> Outcome {
    match command {
        Command::Roundtrip(args) => roundtrip::run(args, spec, output),
        Command::Check(args) => check::run(args, spec, output),
        Command::Fmt(args) => fmt::run(args, spec, output),
        Command::Info(args) => info::run(args, spec, output),
        Command::Ast(args) => ast::run(args, spec, output),
        Command::Emit(args) => emit::run(args, spec, output),
        Command::Extract(args) => extract::run(args, spec, output),
        Command::Strip(args) => strip::run(args, spec, output),
        Command::Explain(args) => explain::run(args, spec, output),
        Command::Completions(args) => Ok(completions::run(args)),
    }
}

pub fn product_of(command: &Command) -> Product {
    match command {
        Command::Roundtrip(args) if args.print => Product::Ptx,
        Command::Fmt(args) if !args.check => Product::Ptx,
        Command::Extract(_) | Command::Strip(_) => Product::Ptx,
        Command::Roundtrip(_) | Command::Check(_) | Command::Fmt(_) => Product::FaultReport,
        // It writes PTX, but in its input's place a stored tree would be lost.
        Command::Emit(_) => Product::Other,
        Command::Info(_) | Command::Ast(_) | Command::Explain(_) | Command::Completions(_) => Product::Other,
    }
}
