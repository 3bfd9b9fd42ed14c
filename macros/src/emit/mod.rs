//! Writes a model as Rust: thin types, and for each form a static table that the runtime interprets.

mod declared;
mod facts;
mod form;
mod page;
mod set;
mod table;
mod value;

use proc_macro2::{Ident, Span, TokenStream};
use ptx_instr_notation::model::{Form, Instruction, Vocabulary};
use ptx_instr_notation::token::Text;
use quote::quote;

use crate::tokens::Origins;

pub struct Emitter<'a> {
    pub runtime: &'a syn::Path,
    pub instruction: &'a Instruction,
    pub vocabulary: &'a Vocabulary,
    pub origins: &'a Origins,
    /// Whether forms get their whole pages, which a build has no use for.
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
        let lines: Vec<_> = forms.iter().map(|form| form.line.as_str()).collect();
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
        let doc = format!("`{}`", form.line);
        let variant = ident(&form.variant);
        let member = self.struct_name(form);
        if form.is_boxed {
            quote!(#[doc = #doc] #variant(#runtime::__private::Box<#member>))
        } else {
            quote!(#[doc = #doc] #variant(#member))
        }
    }

    /// It stands at the form's opcode, so that an editor leads from the type to the line.
    fn struct_name(&self, form: &Form) -> Ident {
        Ident::new(&form.name, self.origins.span(form.location))
    }

    /// The user's comments or else `summary`, and then the manual's lines.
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
