//! A form's static description. `__` is the runtime's hidden module.

use proc_macro2::TokenStream;
use quote::quote;

use super::terms::Term;
use super::{facts, ident, optional, optional_ref};
use crate::read::{Place, Presence, Shape, Template};
use crate::resolve::{Form, Modifier, ModifierKind, Operand};
use crate::vocabulary;

pub fn syntax(name: &str, form: &Form<'_>) -> TokenStream {
    let (opcode, line, is_boxed) = (&form.opcode, &form.source.line, form.is_boxed());
    let modifiers = form.modifiers.iter().map(modifier);
    let operands = form.operands.iter().enumerate().map(|(index, operand)| slot(form, index, operand));
    let (requirements, rules, uniform) = (facts::requirements(form), facts::rules(form), facts::uniform(form));
    quote! {
        __::Syntax {
            name: #name,
            module: ::core::module_path!(),
            opcode: #opcode,
            line: #line,
            is_boxed: #is_boxed,
            modifiers: &[#(#modifiers),*],
            operands: &[#(#operands),*],
            requirements: &[#(#requirements),*],
            rules: &[#(#rules),*],
            uniform: &[#(#uniform),*],
        }
    }
}

fn variant(value: impl std::fmt::Debug) -> proc_macro2::Ident {
    ident(&format!("{value:?}"))
}

fn modifier(modifier: &Modifier<'_>) -> TokenStream {
    let Modifier { field, choices: words, .. } = modifier;
    let (position, presence) = (ident(modifier.position), variant(modifier.presence));
    let (rust_type, placeholder, choices) = match (modifier.kind, modifier.template) {
        (ModifierKind::Fixed, _) => return quote!(__::Modifier::fixed(&[#(#words)*], __::Position::#position)),
        (ModifierKind::Flag, _) => ("bool".into(), "", quote!(Words(&[#(#words)*], ""))),
        (ModifierKind::Set, template) => {
            let set = ident(&modifier.rust_type);
            let lanes =
                |Template { prefix, digits, radix }| quote!(Lanes { prefix: #prefix, digits: #digits, radix: #radix });
            let rust_type =
                if modifier.presence == Presence::Required { set.to_string() } else { format!("Option<{set}>") };
            (rust_type, &*modifier.name, template.map_or_else(|| quote!(Words(#set::WORDS, #set::VARIANTS)), lanes))
        }
    };
    quote! {
        __::Modifier {
            field: #field,
            rust_type: #rust_type,
            placeholder: #placeholder,
            choices: __::Choices::#choices,
            presence: __::Presence::#presence,
            position: __::Position::#position,
        }
    }
}

/// Only what differs from a plain operand is written out, which keeps the expansion small.
fn slot(form: &Form<'_>, index: usize, operand: &Operand<'_>) -> TokenStream {
    let Operand { source, field, values, .. } = operand;
    let name = &source.name;
    let shapes = match source.shape {
        Shape::Address => "ADDRESS",
        Shape::List => "LIST",
        Shape::Braces => "BRACES",
        Shape::Sink => "SINK",
        _ if !values.is_empty() => "CONSTANT",
        _ => "VALUE",
    };
    let is_first_result =
        vocabulary::is_result_name(name) && index == 0 && source.shape == Shape::Value && source.place == Place::Next;
    let (shapes_name, place, presence) = (ident(shapes), variant(source.place), variant(source.presence));
    let [selector, minus] = [operand.selector, operand.minus].map(|index| optional(index.map(|index| index as u8)));
    let present = presence_condition(form, operand);
    let (has_condition, present) = (present.is_some(), optional_ref(present));
    let declarations = facts::declarations(form, name);
    let parts = [
        (source.place != Place::Next, quote!(place: __::Place::#place)),
        (source.presence != Presence::Required, quote!(presence: __::Presence::#presence)),
        (shapes != "VALUE", quote!(shapes: __::Shapes::#shapes_name)),
        (!values.is_empty(), quote!(values: &[#(#values),*])),
        (operand.selector.is_some(), quote!(selector: #selector)),
        (operand.minus.is_some(), quote!(minus: #minus)),
        (has_condition, quote!(present: #present)),
        (is_first_result || source.place == Place::AfterPipe, quote!(role: __::Role::Written)),
        (!declarations.is_empty(), quote!(declarations: &[#(#declarations),*])),
    ];
    let parts = parts.into_iter().filter(|(differs, _)| *differs).map(|(_, part)| part);
    quote!(__::Slot { field: #field, name: #name, #(#parts,)* ..__::Slot::VALUE })
}

/// From a `present` fact, or else by convention.
fn presence_condition(form: &Form<'_>, operand: &Operand<'_>) -> Option<Term> {
    let facts = form
        .attributes
        .iter()
        .flat_map(|attributes| &attributes.present)
        .filter(|(name, _)| name.text == operand.source.name);
    let declared: Vec<_> =
        facts.inspect(|(name, _)| name.is_found.set(true)).map(|(_, condition)| form.condition(condition)).collect();
    let conventional = || {
        let (_, part) = vocabulary::TIED_OPERANDS.iter().find(|(field, _)| *field == operand.field)?;
        let is_tied = |choice: &str| choice.contains(part);
        form.modifiers
            .iter()
            .any(|modifier| modifier.choices.iter().any(|it| is_tied(it)))
            .then(|| form.any_choice(is_tied))
    };
    declared.into_iter().next().or_else(conventional).filter(|_| operand.source.presence == Presence::Optional)
}
