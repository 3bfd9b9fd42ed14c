//! The arguments of `ptxtool check`.

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, ValueEnum};
use ptx_instr::ast::{Architecture, Version};
use ptx_instr::check::{Mode, Options};
use ptx_instr::diagnostic::Warnings;

use super::parse_word;
use crate::io::arguments::Paths;

/// Report what ptxas would refuse, and what to change
#[derive(Args)]
#[command(after_help = "\
Examples:
  ptxtool check kernels/
  ptxtool check --target sm_80 --ptx-version 7.0 kernel.ptx
  ptxtool check --whole-program --warn all --deny-warnings kernel.ptx
  ptxtool check kernel.cu
  ptxtool check --inline include/

`ptxtool explain NAME` describes a code or a warning. A comment `// ptxtool: allow(NAME)` on or above a statement
silences a warning there, and `// ptxtool: allow-file(NAME)` in the whole file.")]
pub struct Check {
    #[command(flatten)]
    pub input: Paths,
    /// How to show errors and warnings; `json` goes to standard output
    #[arg(long, default_value = "human")]
    pub format: CheckFormat,
    /// Only parse
    #[arg(long, conflicts_with_all = ["target", "ptx_version", "whole_program", "relocatable", "warn", "inline"])]
    pub syntax_only: bool,
    /// Ask whether it would be valid for this target, such as sm_80
    #[arg(long, value_name = "SM", value_parser = parse_word::<Architecture>)]
    pub target: Option<Architecture>,
    /// Ask whether it would be valid under this .version, such as 7.8
    #[arg(long, value_name = "X.Y", value_parser = parse_word::<Version>)]
    pub ptx_version: Option<Version>,
    /// Also refuse what ptxas refuses when the module is the whole program, as it is by default
    #[arg(long, conflicts_with = "relocatable")]
    pub whole_program: bool,
    /// Also refuse what ptxas refuses in code that is linked later, as with `nvcc -rdc=true`
    #[arg(long)]
    pub relocatable: bool,
    /// Check the inline `asm` of the C++ and CUDA files in folders too, and read a file of any other name as C++
    #[arg(long, conflicts_with = "Selection")]
    pub inline: bool,
    /// List the `asm` statements that could not be checked, and why
    #[arg(long)]
    pub show_skipped: bool,
    /// Also give these warnings; `all` adds those of portability and hygiene
    #[arg(long, value_name = "NAME", value_delimiter = ',', value_parser = warning_names(), help_heading = "Warnings")]
    pub warn: Vec<Warnings>,
    /// Do not give these warnings, even if --warn names them
    #[arg(long, value_name = "NAME", value_delimiter = ',', value_parser = warning_names(), help_heading = "Warnings")]
    #[arg(hide_possible_values = true)]
    pub allow: Vec<Warnings>,
    /// Exit with 1 if there is a warning
    #[arg(long, help_heading = "Warnings")]
    pub deny_warnings: bool,
}

impl Check {
    pub fn options(&self) -> Options {
        let mut options = Options::default();
        options.version = self.ptx_version;
        options.target = self.target;
        if self.whole_program {
            options.mode = Some(Mode::WholeProgram);
        } else if self.relocatable {
            options.mode = Some(Mode::Relocatable);
        }
        options.warnings = Warnings::WRONG_CODE.adjusted(&self.warn, &self.allow);
        options
    }
}

fn warning_names() -> impl TypedValueParser<Value = Warnings> {
    PossibleValuesParser::new(Warnings::named().map(|(name, _)| name))
        .map(|name| Warnings::from_name(&name).expect("clap has checked the name"))
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum CheckFormat {
    /// With source lines; repeats of a diagnostic are counted
    Human,
    /// One line for each diagnostic
    Short,
    /// One JSON object on a line for each diagnostic
    Json,
}
