//! The arguments of `ptxtool strip`.

use clap::Args;

use crate::io::arguments::OneFile;

/// Print a module without debug information and comments
///
/// Without the target's `debug` option, ptxas optimizes. It may then fuse a `mul` and an `add`, which rounds once less.
#[derive(Args)]
#[command(after_help = "Examples:\n  ptxtool strip debug.ptx -o small.ptx\n  ptxtool strip --dead-code k.ptx")]
pub struct Strip {
    #[command(flatten)]
    pub input: OneFile,
    /// Also remove dead instructions, unreachable blocks, and unused declarations and private functions
    ///
    /// `.global` and `.const` variables and textures stay, since a host program can look them up by name.
    #[arg(long)]
    pub dead_code: bool,
    /// With --dead-code, also remove the variables and textures that no kernel needs and that are not exported
    ///
    /// A host program that looks one of them up, as with cudaMemcpyToSymbol, then fails.
    #[arg(long, requires = "dead_code")]
    pub unused_variables: bool,
}
