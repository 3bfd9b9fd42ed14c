//! Finds PTX where it lives: in binaries, listings and C++ source. It knows no tree.
//!
//! Most programs want `ptx-instr`, with its features `binary` and `cpp`.

#[cfg(feature = "binary")]
pub mod binary;
#[cfg(feature = "cpp")]
pub mod cpp;
