//! The arguments of `ptxtool roundtrip`.

use clap::Args;

use crate::io::arguments::Paths;

/// Verify that files parse into types and print back without loss
#[derive(Args)]
#[command(after_help = "Examples:\n  ptxtool roundtrip kernels/\n  ptxtool roundtrip --print kernel.ptx")]
pub struct Roundtrip {
    #[command(flatten)]
    pub input: Paths,
    /// Write only the text that is regenerated from the tree
    #[arg(long)]
    pub print: bool,
}
