//! The arguments of `ptxtool grep`.

use std::num::NonZeroUsize;

use clap::{Args, ValueEnum};

use crate::io::arguments::Paths;

/// Find instructions by pattern, count them by kernel, or test that kernels have or lack them
#[derive(Args)]
#[command(after_help = "\
A pattern is a mnemonic with any of its modifiers, in any order: `ld.global` finds `ld.volatile.global.v4.f32`.
`*` stands for any part of a word, and `.f64` takes any opcode. A kernel counts with all that it calls.

Examples:
  ptxtool grep st.local kernels/
  ptxtool grep --count '*mma*' libfoo.so
  ptxtool grep --kernel saxpy --at-least 2 ld.global.v4 kernel.ptx
  ptxtool grep --none .f64 kernel.ptx

Exit code: 1 if nothing is found, or if an expectation is not met.")]
pub struct Grep {
    /// The instructions to find, such as ld.global.v4
    pub pattern: String,
    #[command(flatten)]
    pub input: Paths,
    /// Only the kernels with this name, mangled or not, or else with this part of a name
    #[arg(long, value_name = "NAME")]
    pub kernel: Option<String>,
    /// Give each kernel's number of matches instead
    #[arg(short, long)]
    pub count: bool,
    /// Expect at least N matches in each kernel
    #[arg(long, value_name = "N")]
    pub at_least: Option<NonZeroUsize>,
    /// Expect no match
    #[arg(long, conflicts_with = "at_least")]
    pub none: bool,
    /// How to show the result
    #[arg(long, value_name = "FORMAT", default_value = "human")]
    pub format: GrepFormat,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum GrepFormat {
    /// A line for each match or count
    Human,
    /// A JSON object on a line for each match or count
    Json,
}
