//! Writes the type of a set: an enum of its members, or an alias of `Lanes`.

use std::fmt::Debug;

use proc_macro2::{Ident, TokenStream};
use ptx_instr_notation::model::{Member, Members, Set, Template};
use ptx_instr_notation::vocabulary::{Rounding, ScalarType, StateSpace};
use quote::quote;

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
        let conversion = conversion(&name, &words, &quote!(#runtime::ScalarType), ScalarType::from_word)
            .or_else(|| conversion(&name, &words, &quote!(#runtime::StateSpace), StateSpace::from_word))
            .or_else(|| conversion(&name, &words, &quote!(#runtime::Rounding), Rounding::from_word));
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

/// `From` for a set's enum into the vocabulary's enum `into`, if `look_up` finds each of the set's words there.
fn conversion<T: Debug>(
    set: &Ident,
    words: &[&str],
    into: &TokenStream,
    look_up: fn(&str) -> Option<T>,
) -> Option<TokenStream> {
    let variants =
        words.iter().map(|word| Some(ident(&format!("{:?}", look_up(word)?)))).collect::<Option<Vec<_>>>()?;
    Some(quote! {
        impl ::core::convert::From<#set> for #into {
            #[inline]
            fn from(member: #set) -> Self {
                [#(Self::#variants),*][member as usize]
            }
        }
    })
}
