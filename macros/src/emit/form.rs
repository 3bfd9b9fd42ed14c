//! Writes the struct of a form, with its table and the traits through which the runtime builds and reads it.
//!
//! The parser's `unsafe` code relies on the types of the fields. So those types and the `derive` are named through the
//! runtime: a user can shadow any other name, even `::core`.

use proc_macro2::{Ident, TokenStream};
use ptx_instr_notation::model::Form;
use ptx_instr_notation::table::{Modifier, Presence, Shapes, Slot, Syntax};
use quote::quote;

use super::value::Value;
use super::{Emitter, ident};

struct Field {
    /// The index of its modifier or operand in the form.
    index: usize,
    name: Ident,
    doc: String,
    ty: TokenStream,
    start: Start,
}

/// How the constructor fills a field.
enum Start {
    Empty,
    Parameter,
    ParameterInto,
}

impl Emitter<'_> {
    pub(super) fn form(&self, form: &Form, page: &TokenStream) -> TokenStream {
        let mut modifiers = Vec::new();
        for (index, modifier) in form.syntax.modifiers.iter().enumerate() {
            modifiers.extend(self.modifier_field(index, modifier));
        }
        let mut operands = Vec::new();
        for (index, operand) in form.syntax.operands.iter().enumerate() {
            operands.extend(self.operand_field(index, operand));
        }
        let fields: Vec<_> = modifiers.iter().chain(&operands).collect();

        let runtime = self.runtime;
        let name = self.struct_name(form);
        let docs = self.documentation(&form.docs, &format!("`{}`", form.syntax.line), form.syntax.line);
        let declarations = fields.iter().map(|Field { name, doc, ty, .. }| quote!(#[doc = #doc] pub #name: #ty,));
        let compared = fields.iter().map(|field| &field.name);
        let table = Syntax { is_builtin: self.is_builtin, ..*form.syntax }.expression();
        let constructor = constructor(&name, &fields);
        let field_access = field_access(&name, &modifiers, &operands);
        let conversions = self.conversions(&name, form);
        quote! {
            #docs
            #page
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
                static SYNTAX: __::Syntax = #table;

                #constructor
                #field_access
                #conversions

                impl ::core::cmp::PartialEq for #name {
                    fn eq(&self, other: &Self) -> __::bool {
                        true #(&& self.#compared == other.#compared)*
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

    fn modifier_field(&self, index: usize, modifier: &Modifier) -> Option<Field> {
        let runtime = self.runtime;
        if modifier.field.is_empty() {
            return None;
        }
        let name = ident(modifier.field);
        let Some(set) = modifier.set_type().map(ident) else {
            let doc = format!("Whether `{}` is written.", modifier.word(1));
            return Some(Field { index, name, doc, ty: quote!(#runtime::__private::bool), start: Start::Empty });
        };
        let (ty, start) = match modifier.presence {
            Presence::Required => (quote!(#set), Start::Parameter),
            Presence::Optional | Presence::WithPrevious => (quote!(#runtime::__private::Option<#set>), Start::Empty),
        };
        Some(Field { index, name, doc: format!("`{}`", modifier.placeholder), ty, start })
    }

    fn operand_field(&self, index: usize, operand: &Slot) -> Option<Field> {
        let runtime = self.runtime;
        if operand.field.is_empty() {
            return None;
        }
        let name = ident(operand.field);
        let is_required = operand.presence == Presence::Required;
        let mut ty = match operand.shapes {
            Shapes::ADDRESS => quote!(#runtime::ast::Address),
            Shapes::LIST => quote!(#runtime::__private::Vec<#runtime::ast::Operand>),
            _ => quote!(#runtime::ast::Operand),
        };
        // An absent list is an empty one.
        if !is_required && operand.shapes != Shapes::LIST {
            ty = quote!(#runtime::__private::Option<#ty>);
        }
        let start = if is_required { Start::ParameterInto } else { Start::Empty };
        Some(Field { index, name, doc: format!("The operand `{}`.", operand.name), ty, start })
    }

    /// `FormOf`, and for a boxed form `From` into the enum of forms. That enum has the other `From`s itself.
    fn conversions(&self, name: &Ident, form: &Form) -> TokenStream {
        let instruction = ident(&self.instruction.name);
        let mut conversions = TokenStream::new();
        if form.syntax.is_boxed {
            conversions = quote! {
                impl ::core::convert::From<#name> for #instruction {
                    #[inline]
                    fn from(form: #name) -> Self {
                        ::core::convert::From::from(__::Box::new(form))
                    }
                }
            };
        }
        quote! {
            #conversions
            impl __::FormOf for #name {
                type Instruction = #instruction;
            }
        }
    }
}

fn constructor(name: &Ident, fields: &[&Field]) -> TokenStream {
    let mut parameters = Vec::new();
    let mut initializers = Vec::new();
    for Field { name, ty, start, .. } in fields {
        match start {
            Start::Empty => initializers.push(quote!(#name: ::core::default::Default::default())),
            Start::Parameter => {
                parameters.push(quote!(#name: #ty));
                initializers.push(quote!(#name: #name));
            }
            Start::ParameterInto => {
                parameters.push(quote!(#name: impl ::core::convert::Into<#ty>));
                initializers.push(quote!(#name: #name.into()));
            }
        }
    }
    quote! {
        impl #name {
            /// The instruction with these required fields, and without anything optional.
            #[inline]
            pub fn new(#(#parameters),*) -> Self {
                Self { #(#initializers,)* span: ::core::default::Default::default() }
            }
        }
    }
}

/// The traits through which the runtime builds the struct and reaches its fields.
fn field_access(name: &Ident, modifiers: &[Field], operands: &[Field]) -> TokenStream {
    let modifier_indices: Vec<_> = modifiers.iter().map(|field| field.index).collect();
    let modifiers: Vec<_> = modifiers.iter().map(|field| &field.name).collect();
    let operand_indices: Vec<_> = operands.iter().map(|field| field.index).collect();
    let operands: Vec<_> = operands.iter().map(|field| &field.name).collect();
    quote! {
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
    }
}
