//! The arguments of `ptxtool cfg`.

use clap::{Args, ValueEnum};
use ptx_instr::draw::Graph;

use crate::io::arguments::OneFile;

/// Draw a kernel's control flow, with its loops and source lines
#[derive(Args)]
#[command(after_help = "\
Examples:
  ptxtool cfg matmul.ptx -o matmul.svg
  ptxtool cfg matmul.ptx --loop BB0_3 -o inner.svg
  ptxtool cfg library.ptx --kernel scan --format dot | dot -Tpdf -o scan.pdf")]
pub struct Cfg {
    #[command(flatten)]
    pub input: OneFile,
    /// The name of a kernel or function, mangled or not, or a part that only it has; not needed for a module's only
    /// kernel
    #[arg(long, value_name = "NAME")]
    pub kernel: Option<String>,
    /// Draw only this loop: its label or the end of it, or the number of a line of PTX in it; `info` lists the loops
    #[arg(long = "loop", value_name = "LABEL|LINE")]
    pub only_loop: Option<String>,
    /// What to write; by default what the extension of -o says, or else svg
    #[arg(long)]
    pub format: Option<CfgFormat>,
    /// Show a block of more than this many instructions as a summary
    #[arg(long, value_name = "N", default_value_t = Graph::DEFAULT_FOLD)]
    pub fold: usize,
    /// Show every instruction
    #[arg(long, conflicts_with = "fold")]
    pub no_fold: bool,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum CfgFormat {
    /// A picture for a browser
    Svg,
    /// For Graphviz
    Dot,
    /// Blocks, edges and loops, with every instruction
    Json,
}
