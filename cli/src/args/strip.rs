//! The arguments of `ptxtool strip`.

use clap::Args;

use crate::io::arguments::OneFile;

/// Print a module without debug information and comments
#[derive(Args)]
#[command(after_help = "Examples:\n  ptxtool strip debug.ptx -o small.ptx\n  ptxtool strip --dead-code k.ptx")]
pub struct Strip {
    #[command(flatten)]
    pub input: OneFile,
    /// Also remove dead instructions, unreachable blocks, and unused declarations and private functions
    ///
    /// A `.global` or `.const` variable that no kernel needs goes too, unless it is `.visible`. Mind that a host program
    /// may still look it up by its name.
    #[arg(long)]
    pub dead_code: bool,
}
