//! The arguments of `ptxtool unpack`.

use std::path::PathBuf;

use clap::Args;

use crate::io::arguments::OneFile;

/// Write the PTX modules of a binary to a folder
#[derive(Args)]
#[command(after_help = "Examples:
  ptxtool unpack libfoo.so -o modules/
  ptxtool unpack libfoo.so --list
  ptxtool unpack libfoo.a --arch sm_90 -o modules/")]
pub struct Unpack {
    #[command(flatten)]
    pub input: OneFile,
    /// The folder, which is created; each module becomes NAME.NUMBER.ARCH.ptx
    // It has the name of the global option, and so takes its place and its value.
    #[arg(short, long, value_name = "DIR")]
    pub output: Option<PathBuf>,
    /// Only show the modules, with their numbers, targets and sizes
    #[arg(long)]
    pub list: bool,
}
