//! The command line.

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
mod overview;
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
Exit code: 0 if all is well, 1 if an input is at fault, 2 for wrong usage or an I/O error."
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

// Not `global`, since clap would then drop those before the subcommand in favour of those after it.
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

    /// It builds only the subcommand that is used. To build them all is a quarter of the work on a small file.
    fn without_overview() -> clap::Command {
        Self::command().mut_subcommands(Specs::augment_args)
    }

    pub fn read(arguments: Vec<OsString>) -> Result<Self, clap::Error> {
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

fn parse_word<T: std::str::FromStr<Err: Into<PtxParseError>>>(word: &str) -> Result<T, String> {
    word.parse().map_err(|error: T::Err| error.into().first().message().into())
}
