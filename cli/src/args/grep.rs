//! The arguments of `ptxtool grep`.

use clap::Args;

use crate::io::arguments::OneFile;

/// Find instructions by pattern
#[derive(Args)]
pub struct Grep {
    #[command(flatten)]
    pub input: OneFile,
}
