//! Writes the type of a set: an enum of its members, or an alias of `Lanes`.

use proc_macro2::{Ident, TokenStream};
use ptx_instr_notation::model::{Member, Members, Set, Template};
use quote::quote;

use super::common::CommonType;
use super::{Emitter, ident};

impl Emitter<'_> {
    /// The type, and its implementations.
    pub(super) fn set(&self, set: &Set) -> (TokenStream, TokenStream) {
        let summary = format!("The members of `{}`.", set.placeholder);
        match &set.members {
            Members::Listed(members) => self.set_enum(set, members, &summary),
            Members::Template(template) => (self.lanes_alias(set, *template, &summary), TokenStream::new()),
        }
    }

    fn lanes_alias(&self, set: &Set, Template { prefix, digits, radix }: Template, summary: &str) -> TokenStream {
        let runtime = self.runtime;
        let name = ident(&set.name);
        let comments = self.comments(&set.docs);
        let digits = usize::from(digits);
        quote! {
            #comments
            #[doc = #summary]
            #[allow(dead_code)]
            pub type #name = #runtime::Lanes<#prefix, #digits, #radix>;
        }
    }

    /// The discriminants start at 1, so that a field holds the value by which the tables know its member.
    fn set_enum(&self, set: &Set, members: &[Member], summary: &str) -> (TokenStream, TokenStream) {
        let runtime = self.runtime;
        let name = ident(&set.name);
        let variants: Vec<_> = members.iter().map(|member| ident(&member.variant)).collect();
        let words: Vec<_> = members.iter().map(|member| member.words.as_str()).collect();
        let docs =
            self.documentation(&set.docs, summary, &format!("{} = {{ {} }};", set.placeholder, words.join(", ")));
        let variant_docs = words.iter().map(|word| format!("`{word}`"));
        let discriminants = (0..members.len()).map(|index| if index == 0 { quote!(= 1) } else { quote!() });
        let repr = ident(if ptx_instr_notation::table::needs_two_bytes(members.len()) { "u16" } else { "u8" });
        let definition = quote! {
            #docs
            #[#runtime::__private::derive(
                #runtime::__private::Clone, #runtime::__private::Copy, #runtime::__private::PartialEq,
                #runtime::__private::Hash,
            )]
            #[repr(#repr)]
            #[non_exhaustive]
            #[allow(dead_code, non_camel_case_types, clippy::all)]
            pub enum #name { #(#[doc = #variant_docs] #variants #discriminants,)* }
        };
        let names = members.iter().map(|member| member.variant.as_str()).collect::<Vec<_>>().join(" ");
        let conversions = self.conversions(&name, &words);
        (definition, quote!(#runtime::__set_traits! { #name #names [#(#variants)*] [#(#words),*] } #conversions))
    }

    /// The conversions between a set and the common vocabulary that has all its words, if one does.
    fn conversions(&self, set: &Ident, words: &[&str]) -> Option<TokenStream> {
        let runtime = self.runtime;
        let common = CommonType::of(words, self.instruction.forms[0].syntax.vocabulary)?;
        let (common, table) = (ident(common.name), ident(&self.instruction.name));
        Some(quote!(#runtime::__set_conversions! { #set #common #table }))
    }
}
