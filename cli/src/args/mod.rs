//! The command line, as clap definitions. Each subcommand has a file here, whose doc comments are its `--help`, and a
//! module of the same name in `commands/`. `overview` lays out the top-level help.

pub mod ast;
pub mod cfg;
pub mod check;
pub mod completions;
pub mod diff;
pub mod emit;
pub mod explain;
pub mod extract;
pub mod fmt;
pub mod grep;
pub mod info;
pub mod lint;
mod overview;
pub mod reporting;
pub mod retarget;
pub mod roundtrip;
pub mod strip;
pub mod unpack;

use std::ffi::OsString;
use std::path::PathBuf;

use clap::{Args, ColorChoice, CommandFactory, FromArgMatches, Parser, Subcommand};
use ptx_instr::PtxParseError;

/// Round-trips, checks, formats and explores NVIDIA PTX modules.
#[derive(Parser)]
#[command(
    version,
    after_help = "\
`ptxtool COMMAND --help` has more. PTX can be in a file, a folder, a library or an executable; `-` is standard input.
Exit code: 0 if all is well, 1 if an input is invalid or fails a test, 2 for wrong usage or an I/O error."
)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
    /// Write the result to this file instead of standard output
    #[arg(short, long, global = true, value_name = "FILE")]
    pub output: Option<PathBuf>,
    #[command(flatten)]
    pub specs: Specs,
    /// When to use colours; `auto` respects NO_COLOR
    #[arg(long, global = true, value_name = "WHEN", default_value = "auto")]
    pub color: ColorChoice,
}

// `--spec` is added to each subcommand instead of being `global`, since clap would drop the values before the
// subcommand in favour of those after it.
#[derive(Args)]
pub struct Specs {
    /// Also take the instructions of this file of spec text, or of a folder of them; may be repeated
    #[arg(id = "spec", long, value_name = "PATH", display_order = 100)]
    pub paths: Vec<PathBuf>,
}

impl Cli {
    /// All options and subcommands, with the overview for `--help`.
    pub fn definition() -> clap::Command {
        let mut described = Self::without_overview();
        described.build();
        Self::without_overview().help_template(overview::template(&described))
    }

    /// The definition without the help overview, so that clap builds only the subcommand that is used. Building all of
    /// them is a quarter of the work on a small file.
    fn without_overview() -> clap::Command {
        Self::command().mut_subcommands(Specs::augment_args)
    }

    /// Parses the command line. The full definition is built only to show help or a usage error.
    pub fn read(mut arguments: Vec<OsString>) -> Result<Self, clap::Error> {
        reporting::protect_paths(&mut arguments);
        let matches = Self::without_overview().try_get_matches_from(&arguments);
        let matches = matches.or_else(|_| Self::definition().try_get_matches_from(&arguments))?;
        let mut cli = Self::from_arg_matches(&matches)?;
        if let Some((_, of_subcommand)) = matches.subcommand() {
            cli.specs.paths.extend(Specs::from_arg_matches(of_subcommand)?.paths);
        }
        Ok(cli)
    }
}

#[derive(Subcommand)]
#[command(defer = true)]
pub enum Command {
    Roundtrip(roundtrip::Roundtrip),
    Check(check::Check),
    Lint(lint::Lint),
    Info(info::Info),
    Grep(grep::Grep),
    Diff(diff::Diff),
    Cfg(cfg::Cfg),
    Explain(explain::Explain),
    Ast(ast::Ast),
    Fmt(fmt::Fmt),
    Strip(strip::Strip),
    Extract(extract::Extract),
    Retarget(retarget::Retarget),
    Unpack(unpack::Unpack),
    Emit(emit::Emit),
    Completions(completions::Completions),
}

/// Parses a target or a version for clap, with the library's message for a wrong one.
pub fn parse_word<T: std::str::FromStr<Err: Into<PtxParseError>>>(word: &str) -> Result<T, String> {
    word.parse().map_err(|error: T::Err| error.into().first().message().into())
}
