//! A form's static table. `__` is the runtime's hidden module.

use proc_macro2::TokenStream;
use ptx_instr_notation::model::{
    Form, Members, Modifier, ModifierKind, Operand, Place, Presence, Role, Set, Shape, Template,
};
use quote::quote;

use super::value::{Value, optional};
use super::{Emitter, ident};

impl Emitter<'_> {
    pub(super) fn table(&self, form: &Form) -> TokenStream {
        let Form { name, opcode, line, is_boxed, uniform, .. } = form;
        let modifiers = form.modifiers.iter().map(|modifier| self.modifier(modifier));
        let operands = form.operands.expression();
        let requirements = form.requirements.expression();
        let rules = form.rules.iter().map(|rule| self.rule(rule));
        let registers = form.registers.expression();
        let effects = form.effects.expression();
        let indirect_accesses = form.indirect_accesses.expression();
        let vocabulary = self.vocabulary.expression();
        quote! {
            __::Syntax {
                name: #name,
                module: ::core::module_path!(),
                is_builtin: __::Syntax::is_builtin_module(::core::module_path!()),
                opcode: #opcode,
                line: #line,
                is_boxed: #is_boxed,
                modifiers: &[#(#modifiers),*],
                operands: #operands,
                requirements: #requirements,
                rules: &[#(#rules),*],
                uniform: &[#(#uniform),*],
                registers: #registers,
                effects: #effects,
                indirect_accesses: #indirect_accesses,
                vocabulary: #vocabulary,
            }
        }
    }

    fn modifier(&self, modifier: &Modifier) -> TokenStream {
        let position = modifier.position.expression();
        let presence = modifier.presence.expression();
        let description = match &modifier.kind {
            ModifierKind::Fixed(word) => return quote!(__::Modifier::fixed(&[#word], #position)),
            ModifierKind::Flag { field, words } => {
                quote!(field: #field, rust_type: "bool", placeholder: "", choices: __::Choices::Words(&[#words], ""))
            }
            ModifierKind::Set { field, placeholder, set } => {
                let set = &self.instruction.sets[*set];
                let rust_type = match modifier.presence {
                    Presence::Required => set.name.clone(),
                    Presence::Optional | Presence::WithPrevious => format!("Option<{}>", set.name),
                };
                let choices = choices(set);
                quote!(field: #field, rust_type: #rust_type, placeholder: #placeholder, choices: #choices)
            }
        };
        quote!(__::Modifier { #description, presence: #presence, position: #position, })
    }
}

fn choices(set: &Set) -> TokenStream {
    let name = ident(&set.name);
    match set.members {
        Members::Listed(_) => quote!(__::Choices::Words(#name::WORDS, #name::VARIANTS)),
        Members::Template(Template { prefix, digits, radix }) => {
            quote!(__::Choices::Lanes { prefix: #prefix, digits: #digits, radix: #radix })
        }
    }
}

/// Only what differs from a plain operand is written out, which keeps the expansion small.
impl Value for Operand {
    fn expression(&self) -> TokenStream {
        let Self { name, values, .. } = self;
        let field = self.field.as_deref().unwrap_or_default();
        let mut fields = quote!(field: #field, name: #name,);
        let mut add = |name: TokenStream, value: TokenStream| fields.extend(quote!(#name: #value,));
        if self.place != Place::Next {
            add(quote!(place), self.place.expression());
        }
        if self.presence != Presence::Required {
            add(quote!(presence), self.presence.expression());
        }
        if self.shape != Shape::Value {
            add(quote!(shapes), self.shape.expression());
        }
        if !values.is_empty() {
            add(quote!(values), quote!(&[#(#values),*]));
        }
        if self.selector.is_some() {
            add(quote!(selector), optional(self.selector));
        }
        if self.minus.is_some() {
            add(quote!(minus), optional(self.minus));
        }
        if self.present.is_some() {
            add(quote!(present), self.present.expression());
        }
        if self.role != Role::Read {
            add(quote!(role), self.role.expression());
        }
        if !self.declarations.is_empty() {
            add(quote!(declarations), self.declarations.expression());
        }
        quote!(__::Slot { #fields ..__::Slot::VALUE })
    }
}

impl Value for Shape {
    fn expression(&self) -> TokenStream {
        match self {
            Self::Value => quote!(__::Shapes::VALUE),
            Self::Constant => quote!(__::Shapes::CONSTANT),
            Self::Braces => quote!(__::Shapes::BRACES),
            Self::Address => quote!(__::Shapes::ADDRESS),
            Self::List => quote!(__::Shapes::LIST),
            Self::Sink => quote!(__::Shapes::SINK),
        }
    }
}
