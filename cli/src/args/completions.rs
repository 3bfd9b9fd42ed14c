//! The arguments of `ptxtool completions`.

use clap::Args;

/// Print a shell's completion script
#[derive(Args)]
#[command(after_help = "Examples:\n  ptxtool completions bash > ~/.local/share/bash-completion/completions/ptxtool")]
pub struct Completions {
    /// The shell
    pub shell: clap_complete::Shell,
}
