//! The arguments of `ptxtool emit`.

use std::path::PathBuf;

use clap::Args;

/// Turn the JSON of `ast` back into PTX
#[derive(Args)]
#[command(after_help = "Examples:\n  ptxtool ast --format json kernel.ptx | ptxtool emit -")]
pub struct Emit {
    /// A file, or `-`
    pub file: PathBuf,
}
