//! The arguments of `ptxtool fmt`.

use clap::Args;

use crate::io::arguments::Paths;

/// Lay files out with aligned operands, keeping every comment
#[derive(Args)]
#[command(
    after_help = "Hidden folders, such as .venv, are searched only if they are named.\n\nExamples:\n  ptxtool fmt kernel.ptx\n  ptxtool fmt --write kernels/"
)]
pub struct Fmt {
    #[command(flatten)]
    pub input: Paths,
    /// Show a diff, and exit with 1 if there is one
    #[arg(long)]
    pub check: bool,
    /// Replace the files
    #[arg(long, conflicts_with_all = ["check", "output", "targets", "numbers", "unlinked"])]
    pub write: bool,
}
