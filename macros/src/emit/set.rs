//! The type of a set.

use proc_macro2::{Ident, TokenStream};
use ptx_instr_notation::model::{Meaning, Member, Members, Set, Template};
use quote::quote;

use super::value::Variant;
use super::{Emitter, ident};

impl Emitter<'_> {
    pub(super) fn set(&self, set: &Set) -> TokenStream {
        let summary = format!("The members of `{}`.", set.placeholder);
        match &set.members {
            Members::Listed(members) => self.set_enum(set, members, &summary),
            Members::Template(template) => self.lanes_alias(set, *template, &summary),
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

    fn set_enum(&self, set: &Set, members: &[Member], summary: &str) -> TokenStream {
        let runtime = self.runtime;
        let name = ident(&set.name);
        let variants = members.iter().map(|member| ident(&member.variant));
        let words: Vec<_> = members.iter().map(|member| member.words.as_str()).collect();
        let docs =
            self.documentation(&set.docs, summary, &format!("{} = {{ {} }};", set.placeholder, words.join(", ")));
        let conversion = set.meaning().map(|meaning| match meaning {
            Meaning::Types(types) => conversion(&name, &quote!(#runtime::ScalarType), &types),
            Meaning::Spaces(spaces) => conversion(&name, &quote!(#runtime::StateSpace), &spaces),
            Meaning::Roundings(roundings) => conversion(&name, &quote!(#runtime::Rounding), &roundings),
        });
        quote! {
            #runtime::__keywords! {
                #docs
                #[allow(dead_code, non_camel_case_types, clippy::upper_case_acronyms, clippy::enum_variant_names)]
                pub enum #name { #(#variants = #words,)* }
            }
            impl #runtime::__private::ModifierField for #name {
                #[inline]
                fn from_value(value: u16) -> Self {
                    Self::ALL[value as usize - 1]
                }
                #[inline]
                fn value(self) -> u16 {
                    self as u16 + 1
                }
            }
            #conversion
        }
    }
}

/// From a set's enum into the runtime's, where its members are `meanings`.
fn conversion(set: &Ident, into: &TokenStream, meanings: &[impl Variant]) -> TokenStream {
    let variants = meanings.iter().map(Variant::variant);
    quote! {
        impl ::core::convert::From<#set> for #into {
            #[inline]
            fn from(member: #set) -> Self {
                [#(Self::#variants),*][member as usize]
            }
        }
    }
}
