//! Compiles the parser and the printers for the built-in instructions here, and not in each crate that uses them.
//!
//! Both are generic over the instruction set. A debug build reuses the instances of generic code that its dependencies
//! have, which saves a user's crate most of its build. An optimised build does not, and so leaves this module out.

use crate::{Module, PtxParseError, PtxUnparser};

/// It is never called, and is public only so that it gets compiled.
pub fn parse_and_print(text: &str) -> Result<[String; 2], PtxParseError> {
    let module = Module::<crate::Inst>::parse(text)?;
    Ok([format!("{module}"), module.to_ptx()])
}
