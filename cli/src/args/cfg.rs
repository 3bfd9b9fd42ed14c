//! The arguments of `ptxtool cfg`.

use clap::Args;

use crate::io::arguments::OneFile;

/// Draw a kernel's control flow
#[derive(Args)]
pub struct Cfg {
    #[command(flatten)]
    pub input: OneFile,
}
