//! The arguments of `ptxtool info`.

use clap::Args;

use crate::io::arguments::OneFile;

/// Summarise a module and each of its kernels
#[derive(Args)]
#[command(after_help = "Examples:\n  ptxtool info kernel.ptx\n  ptxtool info --json kernel.ptx")]
pub struct Info {
    #[command(flatten)]
    pub input: OneFile,
    /// Print JSON instead of tables
    #[arg(long)]
    pub json: bool,
}
