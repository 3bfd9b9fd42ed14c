//! The arguments that all commands which report errors and warnings share. [`crate::reporting`] acts on them.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, ValueEnum};
use ptx_instr::diagnostic::Warnings;

use crate::io::arguments::Selection;
use crate::reporting::Glob;

const WARNINGS: &str = "Warnings";
const PROJECT: &str = "In a project";

#[derive(Args)]
pub struct Reporting {
    /// Files, binaries, folders to search, or `-`; by default the whole project
    #[arg(value_name = "PATH")]
    pub paths: Vec<PathBuf>,
    #[command(flatten)]
    pub selection: Selection,
    /// How to show errors and warnings; `json`, `sarif` and `github` go to standard output
    #[arg(long, default_value = "human")]
    pub format: Format,
    /// Also give these warnings; `all` adds those of portability and hygiene
    #[arg(long, value_name = "NAME", value_delimiter = ',', value_parser = warning_names(), help_heading = WARNINGS)]
    pub warn: Vec<Warnings>,
    /// Do not give these warnings, even if --warn names them
    #[arg(long, value_name = "NAME", value_delimiter = ',', value_parser = warning_names(), help_heading = WARNINGS)]
    #[arg(hide_possible_values = true)]
    pub allow: Vec<Warnings>,
    /// Exit with 1 if there is a warning
    #[arg(long, help_heading = WARNINGS)]
    pub deny_warnings: bool,
    /// Leave out the files and folders that match this pattern, written as in .gitignore; may be repeated
    #[arg(long, value_name = "GLOB", help_heading = PROJECT)]
    pub exclude: Vec<Glob>,
    /// Take the settings from this file, not from the nearest ptxtool.toml or pyproject.toml
    #[arg(long, value_name = "FILE", help_heading = PROJECT)]
    pub config: Option<PathBuf>,
    /// Read no settings
    #[arg(long, conflicts_with = "config", help_heading = PROJECT)]
    pub no_config: bool,
    /// The file of known findings, which are not reported [default: ptxtool-baseline.jsonl in the project's folder]
    #[arg(long, value_name = "FILE", help_heading = PROJECT)]
    pub baseline: Option<PathBuf>,
    /// Record all findings in the baseline, instead of reporting them
    #[arg(long, help_heading = PROJECT)]
    pub write_baseline: bool,
    /// Report the known findings too
    #[arg(long, conflicts_with_all = ["baseline", "write_baseline"], help_heading = PROJECT)]
    pub no_baseline: bool,
    /// Take each argument that names a file for a PATH, even if it starts with `-`; for a commit hook
    #[arg(long, help_heading = PROJECT)]
    hook: bool,
}

/// Applies `--hook`, which has to happen before the arguments are parsed.
///
/// pre-commit puts the user's options and then the changed files after a fixed command, so a `--` has no place there.
pub(super) fn protect_paths(arguments: &mut [OsString]) {
    if !arguments.iter().any(|argument| argument == "--hook") {
        return;
    }
    for argument in arguments {
        let path = Path::new(argument);
        if argument.as_encoded_bytes().starts_with(b"-") && path.extension().is_some() && path.is_file() {
            *argument = Path::new(".").join(path).into();
        }
    }
}

fn warning_names() -> impl TypedValueParser<Value = Warnings> {
    PossibleValuesParser::new(Warnings::named().map(|(name, _)| name))
        .map(|name| Warnings::from_name(&name).expect("clap has checked the name"))
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Format {
    /// With source lines; repeats of a diagnostic are counted
    Human,
    /// One line for each diagnostic
    Short,
    /// One JSON object on a line for each diagnostic
    Json,
    /// One SARIF 2.1.0 log, for code scanning services and editors
    Sarif,
    /// Annotations for GitHub Actions
    Github,
}
