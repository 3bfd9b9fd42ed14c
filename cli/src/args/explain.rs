//! The arguments of `ptxtool explain`.

use clap::Args;
use ptx_instr::ast::{Architecture, Version};

use super::parse_word;

/// Look up an instruction, modifier, special register, directive, target or code, or check one statement
#[derive(Args)]
#[command(after_help = "\
Examples:
  ptxtool explain mma
  ptxtool explain mma.m16n8k16.bf16
  ptxtool explain .ftz
  ptxtool explain sm_90a
  ptxtool explain %laneid
  ptxtool explain .maxntid
  ptxtool explain undeclared
  ptxtool explain 'ld.global.v2.f32 {%f1, %f2}, [%rd1+8];'")]
pub struct Explain {
    /// An opcode with any modifiers, a form's Rust name, another word of PTX, a code, a statement, or `-` to read one
    #[arg(required = true, value_name = "NAME")]
    pub words: Vec<String>,
    /// Show every form in full
    #[arg(long)]
    pub all: bool,
    /// Ask whether the statement would be valid for this target, such as sm_80
    #[arg(long, value_name = "SM", value_parser = parse_word::<Architecture>)]
    pub target: Option<Architecture>,
    /// Ask whether the statement would be valid under this .version, such as 7.8
    #[arg(long, value_name = "X.Y", value_parser = parse_word::<Version>)]
    pub ptx_version: Option<Version>,
}
