//! The arguments of `ptxtool info`.

use std::num::NonZeroUsize;

use clap::{Args, ValueEnum};
use ptx_instr::ast::Architecture;
use ptx_instr::figures::Column;

use super::parse_word;
use crate::io::arguments::Paths;
use crate::render::condition::Condition;

const TABLE: &str = "A line for each kernel";

/// Tell how each kernel will behave: memory accesses, tensor cores, loops, live registers and more
#[derive(Args)]
#[command(after_help = "\
Columns, which count a kernel with all that it calls:
  instrs, calls, callees           instructions, calls, and functions that it may reach
  live, loops                      an estimate of the most registers that are live at once; loops
  shared, local                    bytes of memory; `+` marks a size that grows at run time
  loads, stores                    in all spaces but `param`; loads.global and loads.global.16 are narrower
  mma, copies, barriers, fences    on tensor cores; asynchronous copies; barriers; fences
  atomics, f64, divs               atomic operations; double precision; slow divisions

Examples:
  ptxtool info kernel.ptx
  ptxtool info libfoo.so --arch sm_90 --where local --sort live --top 10
  ptxtool info libfoo.so --arch sm_90 --kernel gemm
  ptxtool info kernels/ --format csv -o kernels.csv")]
pub struct Info {
    #[command(flatten)]
    pub input: Paths,
    /// Only the kernels with this name, mangled or not, or else with this part of a name
    #[arg(long, value_name = "NAME")]
    pub kernel: Option<String>,
    /// Give the offsets of parameters on this GPU, such as sm_90, instead of on the module's own target
    #[arg(long, value_name = "SM", value_parser = parse_word::<Architecture>)]
    pub target: Option<Architecture>,
    /// How to show the result
    #[arg(long, value_name = "FORMAT", default_value = "human")]
    format: InfoFormat,
    /// The same as `--format json`
    #[arg(long, conflicts_with = "format")]
    json: bool,
    /// Show all about each kernel, however many there are
    #[arg(long, conflicts_with_all = ["table", "sort", "conditions", "top", "columns"])]
    pub details: bool,
    /// Show a line for each kernel, however few there are; the options below imply it
    #[arg(long, help_heading = TABLE)]
    pub table: bool,
    /// Put the kernels with the most in this column first
    #[arg(long, value_name = "COLUMN", help_heading = TABLE)]
    pub sort: Option<Column>,
    /// Only the kernels with, say, 'live>=128', 'mma=0', or `local` for any; may be repeated
    #[arg(long = "where", value_name = "CONDITION", help_heading = TABLE)]
    pub conditions: Vec<Condition>,
    /// Only the first N kernels
    #[arg(long, value_name = "N", help_heading = TABLE)]
    pub top: Option<NonZeroUsize>,
    /// The columns of the table or the CSV, with commas between them
    #[arg(long, value_name = "COLUMNS", value_delimiter = ',', help_heading = TABLE)]
    pub columns: Vec<Column>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum InfoFormat {
    /// Tables
    Human,
    /// One object for a PTX file, and else an object on a line for each kernel
    Json,
    /// A row for each kernel
    Csv,
}

impl Info {
    pub fn format(&self) -> InfoFormat {
        if self.json { InfoFormat::Json } else { self.format }
    }
}
