//! Writes the struct of a form, with its constructor and setters.
//!
//! The runtime's `unsafe` code relies on the types and the order of the fields. So those types are named through the
//! runtime: a user can shadow any other name, even `::core`.

use proc_macro2::{Ident, TokenStream};
use ptx_instr_notation::model::Form;
use ptx_instr_notation::table::{FieldType, Modifier, Presence, Slot};
use quote::{format_ident, quote};

use super::{Emitter, ident};

struct Field {
    name: Ident,
    doc: String,
    ty: TokenStream,
    /// The type of the parameter that gives the field its value, in `new` or in a setter.
    parameter: TokenStream,
    /// The field's value, from that parameter.
    value: TokenStream,
    /// The value of an optional field that is absent. `None` for a required field.
    absent: Option<TokenStream>,
}

impl Emitter<'_> {
    /// The struct, and its methods.
    pub(super) fn form(&self, form: &Form, page: &TokenStream) -> (TokenStream, TokenStream) {
        let modifiers = form.syntax.modifiers.iter().filter_map(|modifier| self.modifier_field(modifier));
        let operands = form.syntax.operands.iter().filter_map(|operand| self.operand_field(operand));
        let fields: Vec<_> = modifiers.chain(operands).collect();

        let runtime = self.runtime;
        let name = self.struct_name(form);
        let docs = self.documentation(&form.docs, &format!("`{}`", form.syntax.line), form.syntax.line);
        let declarations = fields.iter().map(|Field { name, doc, ty, .. }| quote!(#[doc = #doc] pub #name: #ty,));
        let definition = quote! {
            #docs
            #page
            #[repr(C, align(8))]
            #[non_exhaustive]
            #[allow(dead_code, non_camel_case_types, clippy::all)]
            pub struct #name {
                #(#declarations)*
                /// Where it was parsed from.
                pub span: #runtime::Span,
            }
        };
        (definition, methods(&name, &fields))
    }

    fn modifier_field(&self, modifier: &Modifier) -> Option<Field> {
        let runtime = self.runtime;
        if modifier.field.is_empty() {
            return None;
        }
        let name = ident(modifier.field);
        let Some(set) = modifier.set_type().map(ident) else {
            let doc = format!("Whether `{}` is written.", modifier.word(1));
            let (ty, parameter) = (quote!(#runtime::__private::bool), quote!(__::bool));
            return Some(Field { doc, ty, parameter, value: quote!(#name), absent: Some(quote!(false)), name });
        };
        let (ty, value, absent) = match modifier.presence {
            Presence::Required => (quote!(#set), quote!(#name), None),
            Presence::Optional | Presence::WithPrevious => {
                (quote!(#runtime::__private::Option<#set>), quote!(__::Some(#name)), Some(quote!(__::None)))
            }
        };
        let doc = format!("`{}`", modifier.placeholder);
        Some(Field { name, doc, ty, parameter: quote!(#set), value, absent })
    }

    fn operand_field(&self, operand: &Slot) -> Option<Field> {
        let runtime = self.runtime;
        let field_type = operand.field_type()?;
        let name = ident(operand.field);
        let content = match field_type {
            FieldType::Value | FieldType::OptionalValue => quote!(#runtime::ast::Operand),
            FieldType::Address | FieldType::OptionalAddress => quote!(#runtime::ast::Address),
            FieldType::List => quote!(#runtime::__private::Vec<#runtime::ast::Operand>),
        };
        let parameter = quote!(impl __::Into<#content>);
        let (ty, value, absent) = match field_type {
            FieldType::OptionalValue | FieldType::OptionalAddress => {
                (quote!(#runtime::__private::Option<#content>), quote!(__::Some(#name.into())), Some(quote!(__::None)))
            }
            _ if operand.presence == Presence::Required => (content, quote!(#name.into()), None),
            _ => (content, quote!(#name.into()), Some(quote!(__::Vec::new()))),
        };
        Some(Field { name, doc: format!("The operand `{}`.", operand.name), ty, parameter, value, absent })
    }
}

/// `new`, which takes the required fields, and a setter for each optional one.
fn methods(form: &Ident, fields: &[Field]) -> TokenStream {
    let (mut parameters, mut initializers, mut setters) = (Vec::new(), Vec::new(), Vec::new());
    for Field { name, parameter, value, absent, .. } in fields {
        let Some(absent) = absent else {
            parameters.push(quote!(#name: #parameter));
            initializers.push(quote!(#name: #value));
            continue;
        };
        initializers.push(quote!(#name: #absent));
        let setter = format_ident!("with_{}", name.to_string().trim_matches('_'));
        let doc = format!("Sets `{name}`.");
        setters.push(quote! {
            #[doc = #doc]
            #[inline]
            pub fn #setter(mut self, #name: #parameter) -> Self {
                self.#name = #value;
                __::fitted(self)
            }
        });
    }
    quote! {
        impl #form {
            /// The instruction with these required fields, and without anything optional.
            #[inline]
            pub fn new(#(#parameters),*) -> Self {
                __::fitted(Self { #(#initializers,)* span: __::NO_SPAN })
            }

            #(#setters)*
        }
    }
}
