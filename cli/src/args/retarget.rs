//! The arguments of `ptxtool retarget`.

use clap::Args;

use crate::io::arguments::OneFile;

/// Rewrite the version and target of a module
#[derive(Args)]
pub struct Retarget {
    #[command(flatten)]
    pub input: OneFile,
}
