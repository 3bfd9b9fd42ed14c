//! The public items of a block.

use proc_macro2::{Ident, Literal, TokenStream};
use quote::quote;

use super::{ident, table};
use crate::read::{Presence, Shape, Template};
use crate::resolve::{Form, Instruction, Modifier, ModifierKind, Operand, SetEnum, camel};
use crate::vocabulary;

pub fn instruction(runtime: &TokenStream, instruction: &Instruction<'_>, docs: &[Literal]) -> TokenStream {
    let Instruction { name, forms, enums } = instruction;
    if forms.is_empty() {
        return TokenStream::new();
    }
    let struct_name = |form: &Form<'_>| Ident::new(&format!("{name}{}", form.variant), form.span());
    let variants = forms.iter().map(|form| {
        let (doc, variant, member) = (format!("`{}`", form.source.line), ident(&form.variant), struct_name(form));
        let member = if form.is_boxed() { quote!(#runtime::__private::Box<#member>) } else { quote!(#member) };
        quote!(#[doc = #doc] #variant(#member),)
    });
    let mut opcodes: Vec<_> = forms.iter().flat_map(|form| &form.modifiers[0].choices).collect();
    opcodes.sort();
    opcodes.dedup();
    let lines: Vec<_> = forms.iter().map(|form| &*form.source.line).collect();
    let title = if forms[0].opcode.is_empty() { &forms[0].source.opcode.text } else { &forms[0].opcode };
    let docs = documentation(docs, &format!("The forms of `{title}`."), &lines.join("\n"));
    let (sets, name) = (enums.iter().map(|set| set_enum(runtime, set)), ident(name));
    let structs = forms.iter().map(|form| form_struct(runtime, &struct_name(form), &name, form));
    quote! {
        #runtime::__op_enum! {
            #docs
            #[allow(dead_code, non_camel_case_types, clippy::upper_case_acronyms)]
            pub enum #name { #(#variants)* }
            Block(&[#(#opcodes),*])
        }
        #(#structs)*
        #(#sets)*
    }
}

/// The user's comments or else `summary`, and then the manual's lines.
fn documentation(docs: &[Literal], summary: &str, lines: &str) -> TokenStream {
    let (summary, lines) = (docs.is_empty().then_some(summary).into_iter(), format!("\n```text\n{lines}\n```"));
    quote!(#(#[doc = #docs])* #(#[doc = #summary])* #[doc = #lines])
}

fn set_enum(runtime: &TokenStream, set: &SetEnum) -> TokenStream {
    let name = ident(&set.name);
    let summary = format!("The members of `{}`.", set.placeholder);
    if let Some(Template { prefix, digits, radix }) = set.template {
        let (docs, digits) = (&set.docs, usize::from(digits));
        return quote!(#(#[doc = #docs])* #[doc = #summary] #[allow(dead_code)] pub type #name = #runtime::Lanes<#prefix, #digits, #radix>;);
    }
    let (variants, words): (Vec<_>, Vec<_>) =
        set.members.iter().map(|(variant, word)| (ident(variant), &**word)).unzip();
    let docs = documentation(&set.docs, &summary, &format!("{} = {{ {} }};", set.placeholder, words.join(", ")));
    let shared =
        vocabulary::shared_enum(words.iter().map(|word| word.strip_prefix('.').unwrap_or_default())).map(|shared| {
            let (shared, members) = (ident(shared), words.iter().map(|word| ident(&camel(word))));
            quote! {
                impl ::core::convert::From<#name> for #runtime::#shared {
                    #[inline]
                    fn from(member: #name) -> Self {
                        [#(Self::#members),*][member as usize]
                    }
                }
            }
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
        #shared
    }
}

struct Field {
    name: Ident,
    doc: String,
    ty: TokenStream,
    /// The constructor's parameter type, and how it becomes the field. `None` where the field starts out empty.
    parameter: Option<(TokenStream, TokenStream)>,
}

fn modifier_field(runtime: &TokenStream, modifier: &Modifier<'_>) -> Field {
    let name = ident(&modifier.field);
    if modifier.kind == ModifierKind::Flag {
        return Field {
            name,
            doc: format!("Whether `{}` is written.", modifier.choices[0]),
            ty: quote!(#runtime::__private::bool),
            parameter: None,
        };
    }
    let (set, doc) = (ident(&modifier.rust_type), format!("`{}`", modifier.name));
    match modifier.presence {
        Presence::Required => Field { parameter: Some((quote!(#set), quote!(#name))), name, doc, ty: quote!(#set) },
        _ => Field { name, doc, ty: quote!(#runtime::__private::Option<#set>), parameter: None },
    }
}

fn operand_field(runtime: &TokenStream, operand: &Operand<'_>) -> Field {
    let (name, doc) = (ident(&operand.field), format!("The operand `{}`.", operand.source.name));
    let ty = match operand.source.shape {
        Shape::Address => quote!(#runtime::ast::Address),
        Shape::List => quote!(#runtime::__private::Vec<#runtime::ast::Operand>),
        _ => quote!(#runtime::ast::Operand),
    };
    match (operand.source.presence, operand.source.shape) {
        (Presence::Required, _) => {
            Field { parameter: Some((quote!(impl ::core::convert::Into<#ty>), quote!(#name.into()))), name, doc, ty }
        }
        (_, Shape::List) => Field { name, doc, ty, parameter: None },
        _ => Field { name, doc, ty: quote!(#runtime::__private::Option<#ty>), parameter: None },
    }
}

fn form_struct(runtime: &TokenStream, name: &Ident, instruction: &Ident, form: &Form<'_>) -> TokenStream {
    let modifiers = form.modifiers.iter().enumerate().filter(|(_, it)| it.kind != ModifierKind::Fixed);
    let (modifier_indices, modifiers): (Vec<_>, Vec<_>) =
        modifiers.map(|(index, it)| (index, modifier_field(runtime, it))).unzip();
    let operands = form.operands.iter().enumerate().filter(|(_, it)| it.has_field());
    let (operand_indices, operands): (Vec<_>, Vec<_>) =
        operands.map(|(index, it)| (index, operand_field(runtime, it))).unzip();
    let fields = || modifiers.iter().chain(&operands);
    let declarations = fields().map(|Field { name, doc, ty, .. }| quote!(#[doc = #doc] pub #name: #ty,));
    let parameters =
        fields().filter_map(|Field { name, parameter, .. }| parameter.as_ref().map(|(ty, _)| quote!(#name: #ty)));
    let initializers = fields().map(|Field { name, parameter, .. }| match parameter {
        Some((_, value)) => quote!(#name: #value,),
        None => quote!(#name: ::core::default::Default::default(),),
    });
    let [modifiers, operands] =
        [&modifiers, &operands].map(|fields| fields.iter().map(|field| &field.name).collect::<Vec<_>>());
    let docs = documentation(&form.source.attributes.docs, &format!("`{}`", form.source.line), &form.source.line);
    let syntax = table::syntax(&name.to_string(), form);
    let boxing = form.is_boxed().then(|| {
        quote! {
            impl ::core::convert::From<#name> for #instruction {
                #[inline]
                fn from(form: #name) -> Self {
                    ::core::convert::From::from(__::Box::new(form))
                }
            }
        }
    });
    quote! {
        #docs
        #[#runtime::__private::derive(#runtime::__private::Clone)]
        #[non_exhaustive]
        #[allow(dead_code, non_camel_case_types, clippy::upper_case_acronyms)]
        pub struct #name {
            #(#declarations)*
            /// Where it was parsed from.
            pub span: #runtime::Span,
        }

        #[allow(dead_code, unused_variables, clippy::all)]
        const _: () = {
            use #runtime::__private as __;
            static SYNTAX: __::Syntax = #syntax;

            impl #name {
                /// The instruction with these required fields, and without anything optional.
                #[inline]
                pub fn new(#(#parameters),*) -> Self {
                    Self { #(#initializers)* span: ::core::default::Default::default() }
                }
            }

            impl __::Fields for #name {
                fn syntax(&self) -> &'static __::Syntax {
                    &SYNTAX
                }
                fn span(&self) -> __::Span {
                    self.span
                }
                fn span_mut(&mut self) -> &mut __::Span {
                    &mut self.span
                }
                fn store_values(&self, values: &mut __::Values) {
                    #(values[#modifier_indices] = __::ModifierField::value(self.#modifiers);)*
                }
                fn operand(&self, index: usize) -> ::core::option::Option<__::OperandRef<'_>> {
                    match index {
                        #(#operand_indices => __::OperandField::get(&self.#operands),)*
                        _ => ::core::option::Option::None,
                    }
                }
                fn operand_mut(&mut self, index: usize) -> ::core::option::Option<__::OperandMut<'_>> {
                    match index {
                        #(#operand_indices => __::OperandField::get_mut(&mut self.#operands),)*
                        _ => ::core::option::Option::None,
                    }
                }
            }

            // SAFETY: modifiers are `Copy`, and `operand` and `operand_mut` have each operand.
            unsafe impl __::Forms for #name {
                const TABLE: &'static __::Table = &__::Table::Form(&SYNTAX);
                #[inline]
                fn build(parts: &mut __::Parts<'_>) -> Self {
                    Self {
                        #(#modifiers: __::Parts::modifier(parts, #modifier_indices),)*
                        #(#operands: __::OperandField::take(parts, #operand_indices),)*
                        span: __::Parts::span(parts),
                    }
                }
                #[inline]
                fn fields(&self) -> &dyn __::Fields {
                    self
                }
                #[inline]
                fn fields_mut(&mut self) -> &mut dyn __::Fields {
                    self
                }
            }

            #boxing

            impl __::FormOf for #name {
                type Instruction = #instruction;
            }

            impl ::core::cmp::PartialEq for #name {
                #[inline]
                fn eq(&self, other: &Self) -> __::bool {
                    <dyn __::Fields>::equals(self, other)
                }
            }

            impl ::core::fmt::Debug for #name {
                #[inline]
                fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                    <dyn __::Fields>::debug(self, f)
                }
            }

            #runtime::__op_traits!(#name);
        };
    }
}
