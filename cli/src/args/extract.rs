//! The arguments of `ptxtool extract`.

use clap::Args;

use crate::io::arguments::OneFile;

/// Cut out one kernel with all that it refers to
#[derive(Args)]
#[command(
    after_help = "Examples:\n  ptxtool extract library.ptx --kernel _Z5saxpyifPKfPf\n  ptxtool extract library.ptx --kernel saxpy"
)]
pub struct Extract {
    #[command(flatten)]
    pub input: OneFile,
    /// The kernel's name, mangled or not, or a part that only it has
    #[arg(long, value_name = "NAME")]
    pub kernel: String,
}
