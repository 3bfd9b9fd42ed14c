//! Finds PTX in other files: in binaries and listings, and in the `asm` statements of C++ source. It gives text, and
//! does not parse PTX.
//!
//! Most programs want `ptx-instr`, with its features `binary` and `cpp`.

#[cfg(feature = "binary")]
pub mod binary;
#[cfg(feature = "cpp")]
pub mod cpp;
