//! The arguments of `ptxtool lint`.

use clap::Args;
use ptx_instr::lint::BlockSize;

use super::reporting::Reporting;

/// Find races, missing waits and other bugs that assemble
#[derive(Args)]
#[command(after_help = "\
Examples:
  ptxtool lint kernel.ptx
  ptxtool lint --block 16,16 --kernel transpose libfoo.so
  ptxtool lint --warn warp-race --deny-warnings kernels/

Each finding is a warning, so the exit code is 0 unless --deny-warnings is given. `ptxtool explain NAME` describes a
lint. A comment `// ptxtool: allow(NAME)` at either place of a finding silences it.")]
pub struct Lint {
    /// The block size of kernels without .reqntid; by default their .maxntid
    #[arg(long, value_name = "X[,Y[,Z]]")]
    pub block: Option<BlockSize>,
    /// Only the kernels that fit this name best in each module: mangled, demangled, or a part of it
    #[arg(long, value_name = "NAME")]
    pub kernel: Option<String>,
    /// List the kernels that were analysed only in part, and why
    #[arg(long)]
    pub show_gaps: bool,
    #[command(flatten)]
    pub reporting: Reporting,
}
