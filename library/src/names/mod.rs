//! The names of kernels as their authors wrote them: demangling of C++ and Rust, and lookup by a name or a part of one.
//!
//! [`find_kernel`] does what `--kernel NAME` does in `ptxtool`. [`demangle`], [`short_name`] and [`title`] make a
//! mangled name readable.

mod demangle;
mod lookup;

#[cfg(feature = "tools")]
pub(crate) use demangle::without_namespaces;
pub use demangle::{demangle, short_name, title};
pub use lookup::{Fit, Index, LookupError, best_fits, choose, find_kernel, fit, list};
