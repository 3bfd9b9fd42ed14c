//! From the macro's input to its output.

use proc_macro2::{Ident, TokenStream};
use ptx_instr_notation::Diagnostic;
use ptx_instr_notation::model::NamedFacts;
use quote::quote;
use syn::parse::{Parse, ParseStream};

use crate::emit::Emitter;
use crate::tokens::Origins;

/// `(runtime) block`, or `(runtime; doc) block` under rustdoc.
pub struct Input {
    pub runtime: syn::Path,
    pub is_for_rustdoc: bool,
    pub block: TokenStream,
}

impl Parse for Input {
    fn parse(input: ParseStream<'_>) -> syn::Result<Self> {
        if !input.peek(syn::token::Paren) {
            return Err(input.error("call this macro as `ptx_instr::ptx_instr!`"));
        }
        let settings;
        syn::parenthesized!(settings in input);
        let runtime = settings.call(syn::Path::parse_mod_style)?;
        let is_for_rustdoc = !settings.parse::<TokenStream>()?.is_empty();
        Ok(Self { runtime, is_for_rustdoc, block: input.parse()? })
    }
}

/// The types are emitted even where the block has errors, so that their users add no more.
pub fn expand(Input { runtime, is_for_rustdoc, block }: &Input) -> TokenStream {
    let mut origins = Origins::default();
    let tokens = match origins.convert(block.clone()) {
        Ok(tokens) => tokens,
        Err(error) => return error.into_compile_error(),
    };
    let compiled = ptx_instr_notation::compile(tokens, Origins::CALL_SITE);
    if let Some(missing) = compiled.missing_facts.first() {
        // Facts from another block are a macro, which expands this block again with their definition.
        let name = Ident::new(&missing.value, origins.span(missing.location));
        return quote!(#name! { #block });
    }

    let mut output = TokenStream::new();
    if let Some(errors) = combine(&compiled.diagnostics, &origins) {
        output.extend(errors.into_compile_error());
    }
    for facts in &compiled.shared_facts {
        output.extend(facts_macro(runtime, facts, &origins));
    }
    if let Some(instruction) = &compiled.instruction {
        let vocabulary = &compiled.vocabulary;
        let emitter = Emitter { runtime, instruction, vocabulary, origins: &origins, is_for_rustdoc: *is_for_rustdoc };
        output.extend(emitter.items());
    } else if let Some(location) = compiled.first_declaration
        && compiled.diagnostics.is_empty()
    {
        let message = "in the macro, only a block with a form can declare this; move it to the block that uses it";
        output.extend(syn::Error::new(origins.span(location), message).into_compile_error());
    }
    output
}

fn combine(diagnostics: &[Diagnostic], origins: &Origins) -> Option<syn::Error> {
    let mut errors = diagnostics.iter().map(|it| syn::Error::new(origins.span(it.location), it));
    let mut combined = errors.next()?;
    combined.extend(errors);
    Some(combined)
}

/// The macro through which other blocks get these facts.
fn facts_macro(runtime: &syn::Path, facts: &NamedFacts, origins: &Origins) -> TokenStream {
    let name = Ident::new(&facts.name.value, origins.span(facts.name.location));
    let body = origins.tree(facts.body);
    quote! {
        #[allow(unused_macros)]
        macro_rules! #name {
            ($($block:tt)*) => { #runtime::ptx_instr! { facts #name #body $($block)* } };
        }
        #[allow(unused_imports, clippy::single_component_path_imports)]
        pub(crate) use #name;
    }
}
