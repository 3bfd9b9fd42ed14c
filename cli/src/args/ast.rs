//! The arguments of `ptxtool ast`.

use clap::{Args, ValueEnum};

use crate::io::arguments::OneFile;

/// Show the tree of a module
#[derive(Args)]
#[command(after_help = "Examples:\n  ptxtool ast kernel.ptx\n  ptxtool ast --format json kernel.ptx -o kernel.json")]
pub struct Ast {
    #[command(flatten)]
    pub input: OneFile,
    /// How to show it
    #[arg(long, default_value = "tree")]
    pub format: AstFormat,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum AstFormat {
    /// A line for each field
    Tree,
    /// A line for each statement
    Compact,
    /// The stored form, which `emit` reads
    Json,
}
