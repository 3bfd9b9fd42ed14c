//! Finds PTX in other files: in binaries and listings, and in the inline assembly of C++, Python and Rust source. It
//! gives text, and does not parse PTX.
//!
//! Most programs want `ptx-instr`, with its features `binary`, `cpp`, `python` and `rust`.

#[cfg(any(feature = "cpp", feature = "python", feature = "rust"))]
pub mod asm;
#[cfg(feature = "binary")]
pub mod binary;
#[cfg(feature = "cpp")]
pub mod cpp;
#[cfg(feature = "python")]
pub mod python;
#[cfg(feature = "rust")]
pub mod rust;
