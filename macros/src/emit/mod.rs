//! Writes a block's model as Rust: a struct for each form, an enum for each set, and an enum of the forms.
//!
//! The types have almost no code of their own, which keeps the build short. The block's tables go with them as one
//! string, and the runtime reaches every field through those tables. `runtime/src/table/layout.rs` describes the memory
//! layout that the types written here must have.

mod accessors;
mod common;
mod form;
mod page;
mod set;

use proc_macro2::{Ident, Span, TokenStream};
use ptx_instr_notation::model::{Form, Instruction};
use ptx_instr_notation::table::{Syntax, encode};
use ptx_instr_notation::token::Text;
use quote::quote;

use crate::tokens::Origins;

pub struct Emitter<'a> {
    pub runtime: &'a syn::Path,
    pub instruction: &'a Instruction,
    pub origins: &'a Origins,
    /// Whether the block is one of `ptx_instr::isa`.
    pub is_builtin: bool,
    /// Whether each form gets its example, tables and aliases. A normal build skips that work.
    pub is_for_rustdoc: bool,
}

impl Emitter<'_> {
    pub fn items(&self) -> TokenStream {
        let runtime = self.runtime;
        let Instruction { forms, sets, .. } = self.instruction;
        let mut types = self.enum_of_forms();
        let mut implementations = self.block_traits();
        implementations.extend(self.accessors());
        for (index, form) in forms.iter().enumerate() {
            let page = if self.is_for_rustdoc { self.page(index) } else { TokenStream::new() };
            let (definition, methods) = self.form(form, &page);
            types.extend(definition);
            implementations.extend(methods);
        }
        for set in sets {
            let (definition, traits) = self.set(set);
            types.extend(definition);
            implementations.extend(traits);
        }
        quote! {
            #types

            #[allow(dead_code, clippy::all)]
            const _: () = {
                use #runtime::__private as __;
                #implementations
            };
        }
    }

    fn enum_of_forms(&self) -> TokenStream {
        let Instruction { name, title, docs, forms, .. } = self.instruction;
        let name = ident(name);
        let lines: Vec<_> = forms.iter().map(|form| form.syntax.line).collect();
        let docs = self.documentation(docs, &format!("The forms of `{title}`."), &lines.join("\n"));
        let variants = forms.iter().map(|form| self.variant(form));
        quote! {
            #docs
            #[repr(u16, align(8))]
            #[non_exhaustive]
            #[allow(dead_code, non_camel_case_types, clippy::all)]
            pub enum #name { #(#variants,)* }
        }
    }

    fn variant(&self, form: &Form) -> TokenStream {
        let runtime = self.runtime;
        let doc = format!("`{}`", form.syntax.line);
        let variant = ident(&form.variant);
        let member = self.struct_name(form);
        if form.syntax.is_boxed {
            quote!(#[doc = #doc] #variant(#runtime::__private::Box<#member>))
        } else {
            quote!(#[doc = #doc] #variant(#member))
        }
    }

    /// The block's tables, and the traits of its enum of forms and of each form's struct.
    fn block_traits(&self) -> TokenStream {
        let runtime = self.runtime;
        let Instruction { name, opcodes, forms, .. } = self.instruction;
        let name = ident(name);
        let tables: Vec<_> = forms.iter().map(|form| Syntax { is_builtin: self.is_builtin, ..*form.syntax }).collect();
        let encoded = encode(&tables);
        let vocabulary = tables[0].vocabulary;
        let (declares_types, declares_registers) = (!vocabulary.types.is_empty(), !vocabulary.registers.is_empty());
        let structs = forms.iter().map(|form| self.struct_name(form));
        let indices = (0..forms.len()).map(proc_macro2::Literal::usize_unsuffixed);
        let mut optional_sets = Vec::new();
        for modifier in tables.iter().flat_map(|syntax| syntax.modifiers) {
            if let Some(set) = modifier.set_type().filter(|set| *set != modifier.rust_type)
                && !optional_sets.contains(&set)
            {
                optional_sets.push(set);
            }
        }
        let optional_sets = optional_sets.into_iter().map(ident);
        quote! {
            #runtime::__block_traits! {
                #name [#(#opcodes),*] #declares_types #declares_registers #encoded
                [#(#structs = #indices)*] [#(#optional_sets)*]
            }
        }
    }

    /// The name has the span of the form's opcode, so that "go to definition" leads to the Syntax line.
    fn struct_name(&self, form: &Form) -> Ident {
        Ident::new(form.syntax.name, self.origins.span(form.location))
    }

    /// Doc attributes: the user's comments or else `summary`, and then the manual's lines.
    fn documentation(&self, comments: &[Text], summary: &str, lines: &str) -> TokenStream {
        let opening = if comments.is_empty() { quote!(#[doc = #summary]) } else { self.comments(comments) };
        let lines = format!("\n```text\n{lines}\n```");
        quote!(#opening #[doc = #lines])
    }

    fn comments(&self, comments: &[Text]) -> TokenStream {
        let comments = comments.iter().map(|comment| self.origins.literal(comment));
        quote!(#(#[doc = #comments])*)
    }
}

/// A name from the model, which is a valid identifier.
fn ident(name: &str) -> Ident {
    Ident::new(name, Span::call_site())
}
