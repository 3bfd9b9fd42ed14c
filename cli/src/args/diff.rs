//! The arguments of `ptxtool diff`.

use clap::Args;

use crate::io::arguments::OneFile;

/// Compare two builds, function by function
#[derive(Args)]
pub struct Diff {
    #[command(flatten)]
    pub input: OneFile,
}
