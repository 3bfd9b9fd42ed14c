//! The command line.

use std::ffi::OsString;
use std::path::PathBuf;

use clap::{Args, ColorChoice, CommandFactory, FromArgMatches, Parser, Subcommand, ValueEnum};
use ptx_instr::PtxParseError;
use ptx_instr::ast::{Architecture, Version};

/// Round-trips, checks, formats and explores NVIDIA PTX modules.
#[derive(Parser)]
#[command(
    version,
    after_help = "\
Examples:
  ptxtool roundtrip kernels/
  ptxtool check kernel.ptx
  ptxtool info kernel.ptx

A path of `-` is standard input. Exit code: 0 if all is well, 1 if an input is at fault, 2 for wrong usage or an I/O error."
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
    #[arg(id = "spec", long, value_name = "PATH")]
    pub paths: Vec<PathBuf>,
}

impl Cli {
    /// All options and subcommands.
    pub fn definition() -> clap::Command {
        Self::command().mut_subcommands(Specs::augment_args)
    }

    pub fn read(arguments: Vec<OsString>) -> Result<Self, clap::Error> {
        let matches = Self::definition().try_get_matches_from(arguments)?;
        let mut cli = Self::from_arg_matches(&matches)?;
        if let Some((_, of_subcommand)) = matches.subcommand() {
            cli.specs.paths.extend(Specs::from_arg_matches(of_subcommand)?.paths);
        }
        Ok(cli)
    }
}

#[derive(Subcommand)]
pub enum Command {
    /// Verify that files parse into types and print back without loss
    #[command(after_help = "Examples:\n  ptxtool roundtrip kernels/\n  ptxtool roundtrip --print kernel.ptx")]
    Roundtrip(Roundtrip),
    /// Report what ptxas would refuse, and what to change
    #[command(
        after_help = "Examples:\n  ptxtool check kernels/\n  ptxtool check --target sm_80 --ptx-version 7.0 kernel.ptx"
    )]
    Check(Check),
    /// Lay files out with aligned operands, keeping every comment
    #[command(after_help = "Examples:\n  ptxtool fmt kernel.ptx\n  ptxtool fmt --write kernels/")]
    Fmt(Fmt),
    /// Summarise a module and each of its kernels
    #[command(after_help = "Examples:\n  ptxtool info kernel.ptx\n  ptxtool info --json kernel.ptx")]
    Info(Info),
    /// Show the tree of a module
    #[command(
        after_help = "Examples:\n  ptxtool ast kernel.ptx\n  ptxtool ast --format json kernel.ptx -o kernel.json"
    )]
    Ast(Ast),
    /// Turn the JSON of `ast` back into PTX
    #[command(after_help = "Examples:\n  ptxtool ast --format json kernel.ptx | ptxtool emit -")]
    Emit(OneFile),
    /// Cut out one kernel with all that it refers to
    #[command(
        after_help = "Examples:\n  ptxtool extract library.ptx --kernel _Z5saxpyifPKfPf\n  ptxtool extract library.ptx --kernel saxpy"
    )]
    Extract(Extract),
    /// Print a module without debug information and comments
    #[command(after_help = "Examples:\n  ptxtool strip debug.ptx -o small.ptx\n  ptxtool strip --dead-code k.ptx")]
    Strip(Strip),
    /// Show an opcode's Syntax lines and Rust types, or how a statement is read
    #[command(
        after_help = "Examples:\n  ptxtool explain fma\n  ptxtool explain 'ld.global.v2.f32 {%f1, %f2}, [%rd1+8];'"
    )]
    Explain(Explain),
    /// Print a shell's completion script
    #[command(
        after_help = "Examples:\n  ptxtool completions bash > ~/.local/share/bash-completion/completions/ptxtool"
    )]
    Completions(Completions),
}

#[derive(Args)]
pub struct Paths {
    /// Files, folders to search for `*.ptx`, or `-`
    #[arg(required = true, value_name = "PATH")]
    pub paths: Vec<PathBuf>,
}

#[derive(Args)]
pub struct OneFile {
    /// A file, or `-`
    pub file: PathBuf,
}

#[derive(Args)]
pub struct Strip {
    /// A file, or `-`
    pub file: PathBuf,
    /// Also remove dead instructions, unreachable blocks, and unused declarations and private functions
    ///
    /// A `.global` or `.const` variable that no kernel needs goes too, unless it is `.visible`. Mind that a host program
    /// may still look it up by its name.
    #[arg(long)]
    pub dead_code: bool,
}

#[derive(Args)]
pub struct Roundtrip {
    #[command(flatten)]
    pub input: Paths,
    /// Write only the text that is regenerated from the tree
    #[arg(long)]
    pub print: bool,
}

#[derive(Args)]
pub struct Check {
    #[command(flatten)]
    pub input: Paths,
    /// How to show faults; `json` goes to standard output
    #[arg(long, default_value = "human")]
    pub format: CheckFormat,
    /// Only parse
    #[arg(long, conflicts_with_all = ["target", "ptx_version"])]
    pub syntax_only: bool,
    /// Ask whether it would be valid for this target, such as sm_80
    #[arg(long, value_name = "SM", value_parser = parse_word::<Architecture>)]
    pub target: Option<Architecture>,
    /// Ask whether it would be valid under this .version, such as 7.8
    #[arg(long, value_name = "X.Y", value_parser = parse_word::<Version>)]
    pub ptx_version: Option<Version>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum CheckFormat {
    /// With source lines
    Human,
    /// One line for each fault
    Short,
    /// One JSON object on a line for each fault
    Json,
}

#[derive(Args)]
pub struct Fmt {
    #[command(flatten)]
    pub input: Paths,
    /// Show a diff, and exit with 1 if there is one
    #[arg(long)]
    pub check: bool,
    /// Replace the files
    #[arg(long, conflicts_with_all = ["check", "output"])]
    pub write: bool,
}

#[derive(Args)]
pub struct Info {
    #[command(flatten)]
    pub input: OneFile,
    /// Print JSON instead of tables
    #[arg(long)]
    pub json: bool,
}

#[derive(Args)]
pub struct Ast {
    #[command(flatten)]
    pub input: OneFile,
    /// How to show it
    #[arg(long, default_value = "tree")]
    pub format: AstFormat,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum AstFormat {
    /// A line for each field
    Tree,
    /// A line for each statement
    Compact,
    /// The stored form, which `emit` reads
    Json,
}

#[derive(Args)]
pub struct Extract {
    #[command(flatten)]
    pub input: OneFile,
    /// The kernel's name: mangled, or demangled with or without its parameters
    #[arg(long, value_name = "NAME")]
    pub kernel: String,
}

#[derive(Args)]
pub struct Explain {
    /// An opcode, a form's Rust name, a whole statement, or `-` to read one
    #[arg(required = true, value_name = "NAME")]
    pub words: Vec<String>,
}

#[derive(Args)]
pub struct Completions {
    /// The shell
    pub shell: clap_complete::Shell,
}

fn parse_word<T: std::str::FromStr<Err = PtxParseError>>(word: &str) -> Result<T, String> {
    word.parse().map_err(|error: PtxParseError| error.first().message().into())
}
