//! The arguments of `ptxtool diff`.

use std::path::PathBuf;

use clap::{Args, ValueEnum};

use crate::io::arguments::Selection;

/// Compare two builds, function by function
#[derive(Args)]
#[command(after_help = "\
It sees through the names of registers and labels, the order of functions, layout, comments and debug information.

Examples:
  ptxtool diff old.ptx new.ptx
  ptxtool diff --summary old/libfoo.so new/libfoo.so --arch sm_90
  ptxtool diff --kernel gemm old.ptx new.ptx

Exit code: 1 if they differ.")]
pub struct Diff {
    /// The old build: a PTX file, a binary, a folder to search for `*.ptx`, or `-`
    pub old: PathBuf,
    /// The new build, in any of those forms
    pub new: PathBuf,
    /// Only this kernel and all that it refers to: its name, mangled or not, or a part that only it has
    #[arg(long, value_name = "NAME")]
    pub kernel: Option<String>,
    /// Show only what has changed in the figures, without the instructions
    #[arg(long)]
    pub summary: bool,
    /// How many unchanged lines to show around a change
    #[arg(short = 'U', long, value_name = "N", default_value = "3", conflicts_with = "summary")]
    pub context: usize,
    /// How to show the result
    #[arg(long, value_name = "FORMAT", default_value = "human")]
    pub format: DiffFormat,
    #[command(flatten)]
    pub selection: Selection,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum DiffFormat {
    /// The figures, and then the lines
    Human,
    /// An object on a line for each pair of modules
    Json,
}
