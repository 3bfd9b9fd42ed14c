//! The facts that apply to one form.
//!
//! Each fact is lowered whole before it is dropped, since lowering is what marks its names as found.

use proc_macro2::TokenStream;
use quote::quote;

use super::terms::Term;
use super::{ident, optional, optional_ref};
use crate::read::{Condition, Kind, Reference, Requirement, Rule, SpaceName};
use crate::resolve::{Form, Modifier, camel};
use crate::vocabulary;

/// A fact's `when` field. `None` if the fact never applies to this form.
fn when(form: &Form<'_>, condition: Option<&Condition>) -> Option<TokenStream> {
    let term = condition.map_or(Term::Known(1), |condition| form.condition(condition));
    (term.truth() != Some(false)).then(|| optional_ref(term.truth().is_none().then_some(term)))
}

pub fn requirements(form: &Form<'_>) -> Vec<TokenStream> {
    let lower = |Requirement { version, targets, when: condition }: &Requirement| {
        let version = optional(version.map(|(major, minor)| quote!(__::Version::new(#major, #minor))));
        when(form, condition.as_ref())
            .map(|when| quote!(__::Requirement { when: #when, version: #version, targets: &[#(#targets),*] }))
    };
    form.attributes.iter().flat_map(|attributes| &attributes.requirements).filter_map(lower).collect()
}

pub fn rules(form: &Form<'_>) -> Vec<TokenStream> {
    let lower = |rule: &Rule| {
        let (then, message) = (form.condition(&rule.then), optional(rule.message.as_ref()));
        let when = when(form, rule.when.as_ref()).filter(|_| then.truth() != Some(true))?;
        Some(quote!(__::Rule { when: #when, then: &#then, message: #message }))
    };
    form.attributes.iter().flat_map(|attributes| &attributes.rules).filter_map(lower).collect()
}

/// The indices of the modifiers that must be the same throughout a function.
pub fn uniform(form: &Form<'_>) -> Vec<u8> {
    let names = form.attributes.iter().flat_map(|attributes| &attributes.uniform);
    // A form may have one member as a fixed word: `.cta_group::1`.
    let fixed = |name: &Reference| {
        let is_member =
            |modifier: &Modifier<'_>| modifier.name.strip_prefix(&name.text).is_some_and(|it| it.starts_with("::"));
        form.modifiers.iter().position(is_member).inspect(|_| name.is_found.set(true))
    };
    names.filter_map(|name| form.set(name).or_else(|| fixed(name))).map(|index| index as u8).collect()
}

/// The declarations of an operand, up to the first that always applies.
pub fn declarations(form: &Form<'_>, operand: &str) -> Vec<TokenStream> {
    let (mut lowered, mut is_settled) = (Vec::new(), false);
    for declaration in form.attributes.iter().flat_map(|attributes| &attributes.declarations) {
        if declaration.names.iter().filter(|name| name.text == operand).inspect(|name| name.is_found.set(true)).count()
            == 0
        {
            continue;
        }
        let condition = declaration.when.as_ref();
        if let (Some(when), Some(kinds), false) = (when(form, condition), kinds(form, &declaration.kinds), is_settled) {
            let role = ident(declaration.role);
            lowered.push(quote!(__::Declared { when: #when, role: __::Role::#role, kinds: #kinds }));
            is_settled = condition.is_none_or(|condition| form.condition(condition).truth().is_some());
        }
    }
    lowered
}

fn kinds(form: &Form<'_>, kinds: &[Kind]) -> Option<TokenStream> {
    let lowered: Vec<_> = kinds.iter().map(|each| kind(form, each)).collect();
    let lowered: Vec<_> = lowered.into_iter().collect::<Option<_>>()?;
    Some(quote!(&[#(__::Kind::#lowered),*]))
}

/// The runtime's `Kind`, after `Kind::`. `None` if it needs a set that the form lacks.
fn kind(form: &Form<'_>, kind: &Kind) -> Option<TokenStream> {
    Some(match kind {
        Kind::Typed { ty, wider, register, constant } => {
            let ty = form.type_of(ty)?;
            quote!(Typed { ty: #ty, wider: #wider, register: #register, constant: #constant })
        }
        Kind::Integer(runs) => {
            let runs = runs.iter().map(|(first, last, step)| quote!((#first, #last, #step)));
            quote!(Integer(&[#(#runs),*]))
        }
        Kind::Vector(elements, count) => {
            let (count, elements) =
                (optional_ref(count.as_ref().map(|count| form.number(count))), kinds(form, elements)?);
            quote!(Vector(#elements, #count))
        }
        Kind::Plain(variant) => {
            let variant = ident(variant);
            quote!(#variant)
        }
        Kind::Opaque(ty) => {
            let ty = ident(ty);
            quote!(Opaque(__::ScalarType::#ty))
        }
        Kind::Memory { access, space, within, bytes } => {
            let access = optional(access.map(ident).map(|variant| quote!(__::AccessKind::#variant)));
            let within = optional(within.as_ref().and_then(state_space));
            let bytes = optional_ref(
                bytes.as_ref().map(|bytes| bytes.as_ref().map_or_else(Term::unknown, |it| form.number(it))),
            );
            let space = match space {
                SpaceName::Plain(variant) => {
                    let variant = ident(variant);
                    quote!(#variant)
                }
                SpaceName::Word(name) => match form.set(name).map(|index| index as u8) {
                    Some(index) => quote!(Modifier(#index)),
                    None => state_space(name).map(|space| quote!(Fixed(#space)))?,
                },
            };
            quote!(Memory(__::Access { kind: #access, space: __::Space::#space, within: #within, bytes: #bytes }))
        }
    })
}

fn state_space(name: &Reference) -> Option<TokenStream> {
    let variant = vocabulary::is_space(&name.text[1..]).then(|| ident(&camel(&name.text)))?;
    name.is_found.set(true);
    Some(quote!(__::StateSpace::#variant))
}
