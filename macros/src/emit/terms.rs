//! Conditions and numbers for one form. What the form already settles is folded away.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};

use super::ident;
use crate::read::{Condition, Presence, Reference, Target, TypeName};
use crate::resolve::{Form, Modifier, ModifierKind, camel, words_of};
use crate::vocabulary;

pub enum Term {
    Known(i64),
    /// The runtime's `Term`, after `Term::`.
    Runtime(TokenStream),
}

impl ToTokens for Term {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        tokens.extend(match self {
            Self::Known(number) => quote!(__::Term::Number(#number)),
            Self::Runtime(variant) => quote!(__::Term::#variant),
        });
    }
}

impl ToTokens for Target {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        let (number, features) = (self.number, ident(self.features));
        tokens.extend(quote!(__::Architecture::new(#number, __::FeatureSet::#features)));
    }
}

impl Term {
    pub fn unknown() -> Self {
        Self::Runtime(quote!(Unknown))
    }

    pub fn truth(&self) -> Option<bool> {
        if let Self::Known(number) = self { Some(*number != 0) } else { None }
    }

    fn not(self) -> Self {
        self.truth().map_or_else(|| Self::Runtime(quote!(Not(&#self))), |holds| Self::Known((!holds).into()))
    }

    fn binary(op: &str, left: Self, right: Self) -> Self {
        let decisive = Some(op == "Or");
        match (left.truth(), right.truth()) {
            (a, b) if matches!(op, "And" | "Or") && (a == decisive || b == decisive) => {
                Self::Known((op == "Or").into())
            }
            (Some(_), _) if matches!(op, "And" | "Or") => right,
            (_, Some(_)) if matches!(op, "And" | "Or") => left,
            _ => {
                let op = ident(op);
                Self::Runtime(quote!(Binary(__::BinaryOp::#op, &#left, &#right)))
            }
        }
    }

    fn any(terms: impl Iterator<Item = Self>) -> Self {
        terms.fold(Self::Known(0), |left, right| Self::binary("Or", left, right))
    }
}

impl Form<'_> {
    /// The index of the set, or of the optional run, that has this name.
    pub fn set(&self, name: &Reference) -> Option<usize> {
        let is_it = |modifier: &Modifier<'_>| modifier.kind == ModifierKind::Set && modifier.name == name.text;
        self.modifiers.iter().position(is_it).inspect(|_| name.is_found.set(true))
    }

    fn operand(&self, name: &Reference) -> Option<usize> {
        self.operands.iter().position(|operand| operand.source.name == name.text).inspect(|_| name.is_found.set(true))
    }

    /// Whether the modifier at `index` has a choice that is wanted.
    fn is(&self, index: usize, is_wanted: impl Fn(&str) -> bool) -> Term {
        let modifier = &self.modifiers[index];
        let values: Vec<_> = modifier
            .choices
            .iter()
            .zip(1_u16..)
            .filter(|(choice, _)| is_wanted(choice))
            .map(|(_, value)| value)
            .collect();
        let index = index as u8;
        match values.len() {
            0 => Term::Known(0),
            _ if modifier.kind == ModifierKind::Fixed => Term::Known(1),
            _ => Term::Runtime(quote!(Is(#index, &[#(#values),*]))),
        }
    }

    pub fn any_choice(&self, is_wanted: impl Fn(&str) -> bool) -> Term {
        Term::any((0..self.modifiers.len()).map(|index| self.is(index, &is_wanted)))
    }

    /// A test for the choices that have all of `words`.
    fn containing(words: &Reference) -> impl Fn(&str) -> bool {
        |choice| {
            let has_all = words_of(&words.text).all(|wanted| words_of(choice).any(|word| word == wanted));
            words.is_found.set(words.is_found.get() || has_all);
            has_all
        }
    }

    fn is_written(&self, index: usize) -> Term {
        let (is_required, index) = (self.modifiers[index].presence == Presence::Required, index as u8);
        match &self.modifiers[usize::from(index)] {
            Modifier { template: None, .. } => self.is(index.into(), |_| true),
            _ if is_required => Term::Known(1),
            _ => Term::Runtime(quote!(Is(#index, &[0]))).not(),
        }
    }

    /// The member of `set` is one of `members`. A member may be named for the sake of another form.
    fn is_among(&self, set: &Reference, members: &[Reference]) -> Term {
        members.iter().filter(|it| vocabulary::is_type(&it.text[1..])).for_each(|member| member.is_found.set(true));
        let is_member = |choice: &str| {
            members.iter().filter(|it| it.text == choice).inspect(|it| it.is_found.set(true)).count() > 0
        };
        self.set(set).map_or(Term::Known(0), |index| self.is(index, is_member))
    }

    pub fn condition(&self, condition: &Condition) -> Term {
        match condition {
            Condition::Modifier(name) => {
                self.set(name).map_or_else(|| self.any_choice(Self::containing(name)), |index| self.is_written(index))
            }
            Condition::Operand(name) => {
                match (self.operand(name), self.modifiers.iter().position(|it| it.field == name.text)) {
                    (Some(index), _) if self.operands[index].source.presence == Presence::Required => Term::Known(1),
                    (Some(index), _) => {
                        let index = index as u8;
                        Term::Runtime(quote!(Given(#index)))
                    }
                    // A minus sign has no word, and goes by its field's name.
                    (None, Some(index)) => {
                        name.is_found.set(true);
                        self.is_written(index)
                    }
                    (None, None) => Term::Known(0),
                }
            }
            Condition::AnyOf(all) => Term::any(all.iter().map(|each| self.condition(each))),
            Condition::In(set, members) => self.is_among(set, members),
            Condition::Not(inner) => self.condition(inner).not(),
            Condition::Binary(op, sides) => match (*op, &**sides) {
                ("And" | "Or", [left, right]) => Term::binary(op, self.condition(left), self.condition(right)),
                ("Equal" | "NotEqual", [Condition::Modifier(left), Condition::Modifier(right)]) => {
                    let equal = match (self.set(left), self.set(right)) {
                        (Some(a), Some(b)) => {
                            let (a, b) = (a as u8, b as u8);
                            Term::Runtime(quote!(Same(#a, #b)))
                        }
                        _ => self.is_among(left, std::slice::from_ref(right)),
                    };
                    if *op == "Equal" { equal } else { equal.not() }
                }
                (_, [left, right]) => Term::binary(op, self.number(left), self.number(right)),
            },
            Condition::Number(number) => Term::Known(*number),
            Condition::Header(variant) => Term::Runtime(ident(variant).into_token_stream()),
            Condition::Target(target) => Term::Runtime(quote!(Target(#target))),
            Condition::Extent(letter) => Term::Runtime(quote!(Extent(#letter))),
            Condition::OfType(variant, ty) => {
                let (missing, variant) =
                    (if *variant == "Bits" { Term::unknown() } else { Term::Known(0) }, ident(variant));
                self.type_of(ty).map_or(missing, |ty| Term::Runtime(quote!(#variant(#ty))))
            }
            Condition::OfOperand(function, name) => {
                let missing = if matches!(&**function, "value" | "len") { Term::unknown() } else { Term::Known(0) };
                let Some(index) = self.operand(name).map(|index| index as u8) else { return missing };
                Term::Runtime(match &**function {
                    "imm" => quote!(HasShape(#index, __::Shapes::CONSTANT)),
                    "vector" => quote!(HasShape(#index, __::Shapes::BRACES)),
                    "sink" => quote!(HasShape(#index, __::Shapes::SINK)),
                    "reg" => quote!(IsRegister(#index)),
                    "pred" => quote!(IsPredicate(#index)),
                    "value" => quote!(Value(#index)),
                    _ => quote!(Length(#index)),
                })
            }
        }
    }

    pub fn number(&self, number: &Condition) -> Term {
        let Condition::Modifier(name) = number else { return self.condition(number) };
        let is_word = Self::containing(name);
        let index = self
            .set(name)
            .or_else(|| self.modifiers.iter().position(|it| it.choices.iter().any(|choice| is_word(choice))));
        index.map(|index| index as u8).map_or(Term::Known(1), |index| Term::Runtime(quote!(Count(#index))))
    }

    /// The runtime's `TypeOf`, unless the form lacks the set.
    pub fn type_of(&self, ty: &TypeName) -> Option<TokenStream> {
        let index = match ty {
            TypeName::Wide(narrow) => return self.type_of(narrow).map(|narrow| quote!(__::TypeOf::Wide(&#narrow))),
            TypeName::Word(name) if vocabulary::is_type(&name.text[1..]) => {
                name.is_found.set(true);
                let variant = ident(&camel(&name.text));
                return Some(quote!(__::TypeOf::Fixed(__::ScalarType::#variant)));
            }
            TypeName::Word(name) => self.set(name)?,
            TypeName::First => self.modifiers.iter().position(Modifier::is_type)?,
        } as u8;
        Some(quote!(__::TypeOf::Modifier(#index)))
    }
}
