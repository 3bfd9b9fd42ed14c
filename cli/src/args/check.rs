//! The arguments of `ptxtool check`.

use std::str::FromStr;

use clap::Args;
use ptx_instr::ast::{Architecture, Version};
use serde::Deserialize;

use super::parse_word;
use super::reporting::Reporting;
use crate::render::style::printable;

/// Report what ptxas would refuse, and what to change
#[derive(Args)]
#[command(after_help = "\
Examples:
  ptxtool check                     the whole project, with the settings of its ptxtool.toml
  ptxtool check --write-baseline    from now on, report only new findings
  ptxtool check kernels/
  ptxtool check --target sm_80 --ptx-version 7.0 kernel.ptx
  ptxtool check --whole-program --warn all --deny-warnings kernel.ptx
  ptxtool check kernel.cu
  ptxtool check --inline include/ -D USE_FAST_PATH --exclude third_party

`ptxtool explain NAME` describes a code or a warning. A comment `// ptxtool: allow(NAME)` on or above a statement
silences a warning there, and `// ptxtool: allow-file(NAME)` in the whole file.")]
pub struct Check {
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
    /// Also check the inline `asm` of C++, Python and Rust files in folders, and read a file of another name as C++
    #[arg(long, conflicts_with = "Selection")]
    pub inline: bool,
    /// Define a macro for C++ files, as a compiler's -D does; may be repeated
    #[arg(short = 'D', long = "define", value_name = "NAME[=VALUE]")]
    pub defines: Vec<Define>,
    /// List the `asm` statements that were not checked, or not against --target, and why
    #[arg(long)]
    pub show_skipped: bool,
    #[command(flatten)]
    pub reporting: Reporting,
}

/// A macro for C++ files, as a compiler's `-D` takes it.
#[derive(Clone, Deserialize)]
#[serde(try_from = "String")]
pub struct Define {
    /// The macro's name, with its parameters if it has any: `SCOPE` or `WIDTH(x)`.
    pub name: String,
    /// The replacement text, which is `1` if none was given.
    pub value: String,
}

impl FromStr for Define {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (name, value) = text.split_once('=').unwrap_or((text, "1"));
        let identifier = name.strip_suffix(')').and_then(|it| it.split_once('(')).map_or(name, |(before, _)| before);
        let is_identifier = identifier.starts_with(|it: char| !it.is_ascii_digit())
            && identifier.chars().all(|it| it.is_alphanumeric() || matches!(it, '_' | '$'));
        if !is_identifier {
            return Err(format!("`{}` is not the name of a macro; write NAME or NAME=VALUE", printable(name)));
        }
        if text.contains(['\n', '\r']) {
            return Err("a macro must be on one line".into());
        }
        Ok(Self { name: name.into(), value: value.into() })
    }
}

impl TryFrom<String> for Define {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}
