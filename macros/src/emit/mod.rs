//! Writes a block's model as Rust: a struct for each form, an enum for each set, and an enum of the forms.
//!
//! The types have almost no code of their own. Each form also gets its table as a `static`, which the runtime interprets.

mod form;
mod page;
mod set;
mod value;

use proc_macro2::{Ident, Span, TokenStream};
use ptx_instr_notation::model::{Form, Instruction};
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
        let mut items = self.enum_of_forms();
        for (index, form) in self.instruction.forms.iter().enumerate() {
            let page = if self.is_for_rustdoc { self.page(index) } else { TokenStream::new() };
            items.extend(self.form(form, &page));
        }
        for set in &self.instruction.sets {
            items.extend(self.set(set));
        }
        items
    }

    fn enum_of_forms(&self) -> TokenStream {
        let runtime = self.runtime;
        let Instruction { name, title, docs, opcodes, forms, .. } = self.instruction;
        let name = ident(name);
        let lines: Vec<_> = forms.iter().map(|form| form.syntax.line).collect();
        let docs = self.documentation(docs, &format!("The forms of `{title}`."), &lines.join("\n"));
        let variants = forms.iter().map(|form| self.variant(form));
        quote! {
            #runtime::__op_enum! {
                #docs
                #[allow(dead_code, non_camel_case_types, clippy::upper_case_acronyms)]
                pub enum #name { #(#variants,)* }
                Block(&[#(#opcodes),*])
            }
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
