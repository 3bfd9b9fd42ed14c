//! The procedural macro behind `ptx-instr`. Depend on that crate instead.
//!
//! A block is read, resolved and emitted. Only the last stage writes Rust.

mod emit;
mod errors;
mod read;
mod resolve;
#[cfg(test)]
mod tests;
mod vocabulary;

use proc_macro::TokenStream;

/// Expands `(path to the runtime) block`. The `ptx_instr!` of the runtime supplies the path.
#[doc(hidden)]
#[proc_macro]
pub fn ptx_instr(input: TokenStream) -> TokenStream {
    let mut input = proc_macro2::TokenStream::from(input).into_iter();
    let runtime = match input.next() {
        Some(proc_macro2::TokenTree::Group(path)) => path.stream(),
        _ => return quote::quote!(::core::compile_error!("call this macro as `ptx_instr::ptx_instr!`");).into(),
    };
    emit::expand(&runtime, input.collect()).into()
}
