//! Writes Rust: thin types, and for each form a static description that the runtime interprets.

mod facts;
mod table;
mod terms;
mod types;

use proc_macro2::{Ident, Span, TokenStream};
use quote::quote;

use crate::errors::Errors;

/// The types are emitted even where the block has errors, so that their users add no more.
pub fn expand(runtime: &TokenStream, input: TokenStream) -> TokenStream {
    let mut errors = Errors::default();
    let block = crate::read::read(input, &mut errors);
    let instruction = crate::resolve::resolve(&block, &mut errors);
    let is_resolved = errors.is_empty();
    let items = types::instruction(runtime, &instruction, &block.sections[0].docs);
    for reference in block.references.iter().filter(|reference| is_resolved && !reference.is_found.get()) {
        let what = if reference.text.starts_with('.') { "word or set" } else { "operand" };
        errors.add(reference.span, format!("no form that this attribute is about has the {what} `{}`", reference.text));
    }
    let errors = errors.into_tokens();
    quote!(#errors #items)
}

/// `name` is made of letters, digits and `_`, and does not start with a digit.
fn ident(name: &str) -> Ident {
    Ident::new(name, Span::call_site())
}

/// `Some(&value)` or `None`, in a table.
fn optional_ref(value: Option<impl quote::ToTokens>) -> TokenStream {
    optional(value.map(|value| quote!(&#value)))
}

fn optional(value: Option<impl quote::ToTokens>) -> TokenStream {
    value.map_or_else(|| quote!(::core::option::Option::None), |value| quote!(::core::option::Option::Some(#value)))
}
