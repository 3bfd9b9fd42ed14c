//! The arguments of `ptxtool explain`.

use clap::Args;

/// Show an opcode's Syntax lines and Rust types, or how a statement is read
#[derive(Args)]
#[command(after_help = "Examples:\n  ptxtool explain fma\n  ptxtool explain 'ld.global.v2.f32 {%f1, %f2}, [%rd1+8];'")]
pub struct Explain {
    /// An opcode, a form's Rust name, a whole statement, or `-` to read one
    #[arg(required = true, value_name = "NAME")]
    pub words: Vec<String>,
}
