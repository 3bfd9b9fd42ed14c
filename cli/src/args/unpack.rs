//! The arguments of `ptxtool unpack`.

use clap::Args;

use crate::io::arguments::OneFile;

/// Write the PTX modules of a binary to a folder
#[derive(Args)]
#[command(after_help = "Here -o names a folder, which is created. Each module becomes NAME.NUMBER.TARGET.ptx in it.
A file of that name with other content is kept, and is an error.

Examples:
  ptxtool unpack libfoo.so -o modules/
  ptxtool unpack libfoo.so --list
  ptxtool unpack libfoo.a --arch sm_90 -o modules/")]
pub struct Unpack {
    #[command(flatten)]
    pub input: OneFile,
    /// Only show the modules, with their numbers, targets and sizes
    #[arg(long)]
    pub list: bool,
    /// Replace files that have other content, unless they are read-only
    #[arg(long, conflicts_with = "list")]
    pub force: bool,
}
