//! Expands one call of the macro: compiles its block, reports the diagnostics, and emits the types.

use proc_macro2::{Ident, TokenStream};
use ptx_instr_notation::model::{Instruction, NamedFacts};
use ptx_instr_notation::{Diagnostic, Severity};
use quote::{format_ident, quote};
use syn::parse::{Parse, ParseStream};

use crate::emit::Emitter;
use crate::tokens::Origins;

/// `(runtime flags) block`. The flags are `doc` under rustdoc, and `builtin` for a block of `ptx_instr::isa`.
pub struct Input {
    runtime: syn::Path,
    flags: Vec<Ident>,
    block: TokenStream,
}

impl Parse for Input {
    fn parse(input: ParseStream<'_>) -> syn::Result<Self> {
        if !input.peek(syn::token::Paren) {
            return Err(input.error("call this macro as `ptx_instr::ptx_instr!`"));
        }
        let settings;
        syn::parenthesized!(settings in input);
        let runtime = settings.call(syn::Path::parse_mod_style)?;
        let mut flags = Vec::new();
        while !settings.is_empty() {
            flags.push(settings.parse()?);
        }
        Ok(Self { runtime, flags, block: input.parse()? })
    }
}

/// The types are emitted even where the block has errors, so that code which uses them adds no further errors.
pub fn expand(Input { runtime, flags, block }: &Input) -> TokenStream {
    let mut origins = Origins::default();
    let tokens = match origins.convert(block.clone()) {
        Ok(tokens) => tokens,
        Err(error) => return error.into_compile_error(),
    };
    let compiled = ptx_instr_notation::compile(tokens, Origins::CALL_SITE);
    if let Some(missing) = compiled.missing_facts.first() {
        // Facts from another block are a macro, which expands this block again with their definition.
        let name = Ident::new(&missing.value, origins.span(missing.location));
        return quote!(#name! { (#runtime #(#flags)*) #block });
    }

    let mut output = TokenStream::new();
    for diagnostic in &compiled.diagnostics {
        output.extend(report(diagnostic, &origins));
    }
    for file in origins.files() {
        // This makes Cargo build again when the file changes.
        let path = file.to_string_lossy();
        output.extend(quote!(
            const _: &[::core::primitive::u8] = ::core::include_bytes!(#path);
        ));
    }
    for facts in &compiled.shared_facts {
        output.extend(facts_macro(runtime, facts, &origins));
    }
    if let Some(instruction) = &compiled.instruction {
        let [is_builtin, is_for_rustdoc] = ["builtin", "doc"].map(|name| flags.iter().any(|flag| flag == name));
        let emitter = Emitter { runtime, instruction, origins: &origins, is_builtin, is_for_rustdoc };
        output.extend((!is_builtin).then(|| clash_hints(instruction)));
        output.extend(emitter.items());
    } else if let Some(location) = compiled.first_declaration
        && !compiled.has_errors()
    {
        let message = "in the macro, only a block with a form can declare this; move it to the block that uses it";
        output.extend(syn::Error::new(origins.span(location), message).into_compile_error());
    }
    output
}

fn report(diagnostic: &Diagnostic, origins: &Origins) -> TokenStream {
    let span = origins.span(diagnostic.location);
    let message = origins.describe(diagnostic);
    if diagnostic.severity == Severity::Error {
        return syn::Error::new(span, message).into_compile_error();
    }
    // On stable Rust, a macro can warn only by using something deprecated. `warn(warnings)` keeps that a warning under
    // `deny(warnings)`, so that a new warning breaks no user's build.
    let usage = Ident::new("PtxNotation", span);
    quote! {
        #[warn(warnings)]
        const _: () = {
            #[deprecated(note = #message)]
            struct PtxNotation;
            let _ = #usage;
        };
    }
}

/// Type aliases whose names are advice. Where two calls in one module define the same type, rustc reports these first.
fn clash_hints(instruction: &Instruction) -> TokenStream {
    let names = instruction.sets.iter().map(|set| &set.name).chain([&instruction.name]);
    let hints = names.map(|name| format_ident!("{name}__give_each_ptx_instr_call_a_module_of_its_own"));
    quote!(#(#[allow(dead_code, non_camel_case_types)] type #hints = ();)*)
}

/// Defines the macro through which other blocks get named facts. It expands such a block with the facts before it.
fn facts_macro(runtime: &syn::Path, facts: &NamedFacts, origins: &Origins) -> TokenStream {
    let name = Ident::new(&facts.name.value, origins.span(facts.name.location));
    let body = origins.tree(facts.body);
    quote! {
        #[allow(unused_macros)]
        macro_rules! #name {
            ($settings:tt $($block:tt)*) => { #runtime::__private::ptx_instr! { $settings facts #name #body $($block)* } };
        }
        #[allow(unused_imports, clippy::single_component_path_imports)]
        pub(crate) use #name;
    }
}
