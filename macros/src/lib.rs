//! The procedural macro behind `ptx-instr`. Depend on that crate instead.
//!
//! `ptx-instr-notation` turns a block into a model. This crate gives it Rust's tokens, and writes the model as Rust.

mod emit;
mod expand;
mod pasted;
#[cfg(test)]
mod tests;
mod tokens;

use proc_macro::TokenStream;

/// Expands `(runtime flags) block`. The runtime's public `ptx_instr!` supplies its own path and the flags.
#[doc(hidden)]
#[proc_macro]
pub fn ptx_instr(input: TokenStream) -> TokenStream {
    expand::expand(&syn::parse_macro_input!(input)).into()
}
