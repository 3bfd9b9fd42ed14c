//! The arguments of `ptxtool retarget`.

use std::str::FromStr;

use clap::Args;
use ptx_instr::PtxParseError;
use ptx_instr::ast::{Architecture, Version};
use ptx_instr::edit::Choice;

use super::parse_word;
use crate::io::arguments::OneFile;

/// Rewrite a module's .version and .target, if it is valid with the new ones
///
/// What is not given stays as it is. With neither option, the version becomes the lowest that the target allows, which
/// is the cure for a driver's "unsupported PTX version".
///
/// `lowest` stops where the meaning of the code would change, as it does below sm_70. A version or target that you name
/// beyond such a point gets a warning.
#[derive(Args)]
#[command(after_help = "\
Examples:
  ptxtool retarget kernel.ptx --ptx-version lowest -o kernel.ptx
  ptxtool retarget kernel.ptx --target sm_80 --ptx-version 7.8")]
pub struct Retarget {
    #[command(flatten)]
    pub input: OneFile,
    /// The new target, such as sm_80, or `lowest`
    #[arg(long, value_name = "SM|lowest", value_parser = parse_choice::<Architecture>)]
    pub target: Option<Choice<Architecture>>,
    /// The new .version, such as 7.8, or `lowest`
    #[arg(long, value_name = "X.Y|lowest", value_parser = parse_choice::<Version>)]
    pub ptx_version: Option<Choice<Version>>,
}

fn parse_choice<T: FromStr<Err: Into<PtxParseError>>>(word: &str) -> Result<Choice<T>, String> {
    if word == "lowest" { Ok(Choice::Lowest) } else { parse_word(word).map(Choice::Exactly) }
}
