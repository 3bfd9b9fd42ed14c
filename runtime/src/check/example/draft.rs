//! Makes up statements of a form, from the most ordinary on. The checker has the last word on each.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use foldhash::HashSet;

use crate::ast::{Address, Name, Operand};
use crate::check::mnemonic_facts::{self, Allowed};
use crate::check::rules;
use crate::table::{
    Content, Environment, Fields, Kind, MAX_MODIFIERS, OperandMut, OperandRef, Presence, Shapes, Slot, Syntax, Values,
    split_words,
};
use crate::text::Span;

/// How many choices of modifiers are looked at, and how many of them become statements.
const MAX_CHOICES: usize = 4000;
const MAX_STATEMENTS: usize = 100;
/// A longer vector is a mistake in the facts.
const MAX_ELEMENTS: i64 = 256;

/// Statements whose modifiers keep the rules and include the words of `mnemonic`.
pub(super) fn statements(syntax: &'static Syntax, mnemonic: &str) -> impl Iterator<Item = String> {
    let wanted = split_words(mnemonic).collect();
    let mut search = Search { syntax, wanted, seen: HashSet::default(), pending: BinaryHeap::new() };
    let mut plainest = [0; MAX_MODIFIERS];
    for (index, value) in plainest.iter_mut().enumerate().take(syntax.modifiers.len()) {
        *value = search.values_of(index)[0];
    }
    search.offer(plainest, 0);
    search.take(MAX_STATEMENTS).filter_map(move |values| Draft::new(syntax, values)).map(|draft| draft.text())
}

/// Changes one modifier at a time, and goes on from the choice with the fewest flaws.
struct Search<'a> {
    syntax: &'static Syntax,
    wanted: Vec<&'a str>,
    seen: HashSet<Values>,
    /// By flaws, then by the number of changes, then by age.
    pending: BinaryHeap<Reverse<(usize, usize, usize, Values)>>,
}

impl Iterator for Search<'_> {
    type Item = Values;

    fn next(&mut self) -> Option<Values> {
        loop {
            let Reverse((flaws, changes, _, values)) = self.pending.pop()?;
            for index in 0..self.syntax.modifiers.len() {
                if self.seen.len() >= MAX_CHOICES {
                    break;
                }
                for value in self.values_of(index) {
                    let mut changed = values;
                    changed[index] = value;
                    self.offer(changed, changes + 1);
                }
            }
            if flaws == 0 {
                return Some(values);
            }
        }
    }
}

impl Search<'_> {
    /// The values of a modifier, from the most ordinary on: none, then the plain types of 32 bits.
    fn values_of(&self, index: usize) -> Vec<u16> {
        let modifier = &self.syntax.modifiers[index];
        let mut values: Vec<_> = (1..=modifier.words().len().max(1) as u16).collect();
        values.sort_by_key(|value| !matches!(modifier.word(*value), ".b32" | ".u32" | ".s32" | ".f32"));
        if modifier.presence == Presence::Optional {
            values.insert(0, 0);
        }
        values
    }

    fn offer(&mut self, mut values: Values, changes: usize) {
        for (index, modifier) in self.syntax.modifiers.iter().enumerate() {
            if modifier.presence == Presence::WithPrevious {
                values[index] = if values[index - 1] == 0 { 0 } else { values[index].max(1) };
            }
        }
        if !self.seen.insert(values) {
            return;
        }
        let environment = Environment::new(self.syntax, &values);
        let broken = self.syntax.rules.iter().filter(|rule| rules::is_kept(&environment, rule) == Some(false));
        // A missing word weighs more, so that the search takes the word first and mends the rules afterwards.
        let flaws = broken.count() + 4 * self.missing_words(&environment);
        self.pending.push(Reverse((flaws, changes, self.seen.len(), values)));
    }

    fn missing_words(&self, environment: &Environment<'_>) -> usize {
        let is_type = |word: &&str| self.syntax.vocabulary.scalar_type(word).is_some();
        let words: Vec<_> = split_words(environment.word(0)).chain(environment.words()).collect();
        let mut later_types = &words[..];
        let mut missing = 0;
        for wanted in &self.wanted {
            if !is_type(wanted) {
                missing += usize::from(!words.contains(wanted));
            } else if let Some(at) = later_types.iter().position(|word| word == wanted) {
                later_types = &later_types[at + 1..];
            } else {
                missing += 1;
            }
        }
        missing
    }
}

/// A statement with the operands that its modifiers demand. Each register is named after its field.
struct Draft {
    syntax: &'static Syntax,
    values: Values,
    operands: Vec<Option<Content>>,
    span: Span,
}

impl Draft {
    /// `None` if the facts leave an operand without a length.
    fn new(syntax: &'static Syntax, values: Values) -> Option<Self> {
        let environment = Environment::new(syntax, &values);
        let mut operands = Vec::new();
        let mut is_there = true;
        for (slot, declarations) in syntax.operands.iter().zip(mnemonic_facts::operand_declarations(&environment)) {
            is_there = match slot.presence {
                Presence::Required => true,
                Presence::Optional => slot.present.is_some_and(|term| environment.holds(term) == Some(true)),
                Presence::WithPrevious => is_there,
            };
            // The last is the one for all other cases.
            let allowed = declarations.last().map_or(&[][..], |declaration| &declaration.allowed);
            operands.push(if is_there && !slot.field.is_empty() { Some(content(slot, allowed)?) } else { None });
        }
        Some(Self { syntax, values, operands, span: Span::default() })
    }

    fn text(&self) -> String {
        let mut text = String::new();
        <dyn Fields>::write(self, &mut text);
        text
    }
}

fn content(slot: &Slot, allowed: &[Allowed]) -> Option<Content> {
    let name = slot.field;
    Some(match (slot.shapes, slot.values.first(), allowed.first()) {
        (Shapes::LIST, ..) => Content::List(Vec::new()),
        (Shapes::ADDRESS, ..) => Content::Address(Address::from(Name::trusted(&format!("%{name}")))),
        (_, Some(value), _) => Content::Value(value.to_string().parse().ok()?),
        (Shapes::BRACES, _, None) => Content::Value(Operand::Vector([operand(name, None)?].into())),
        (_, _, kind) => Content::Value(operand(name, kind)?),
    })
}

fn operand(name: &str, kind: Option<&Allowed>) -> Option<Operand> {
    let text = match kind {
        Some(Allowed::Vector(elements, count, _)) => {
            let count = Some(count.unwrap_or(1)).filter(|count| (1..=MAX_ELEMENTS).contains(count))?;
            let all = (0..count).map(|index| operand(&format!("{name}{index}"), elements.first()));
            return all.collect::<Option<_>>().map(Operand::Vector);
        }
        Some(Allowed::Typed(typed)) if !typed.register => if typed.ty.is_float() { "1.0" } else { "1" }.into(),
        Some(Allowed::Other(Kind::Integer(runs))) => runs.first().map_or(0, |(first, ..)| *first).to_string(),
        Some(Allowed::Other(Kind::Sink)) => "_".into(),
        Some(Allowed::Other(Kind::Special)) => "%tid.x".into(),
        Some(Allowed::Other(Kind::Label | Kind::Targets | Kind::Callee | Kind::Signature | Kind::Symbol)) => {
            name.into()
        }
        _ => format!("%{name}"),
    };
    text.parse().ok()
}

impl Fields for Draft {
    fn syntax(&self) -> &'static Syntax {
        self.syntax
    }

    fn span(&self) -> Span {
        self.span
    }

    fn span_mut(&mut self) -> &mut Span {
        &mut self.span
    }

    fn store_values(&self, values: &mut Values) {
        *values = self.values;
    }

    fn operand(&self, index: usize) -> Option<OperandRef<'_>> {
        self.operands[index].as_ref().map(Content::get)
    }

    /// A draft is only printed.
    fn operand_mut(&mut self, _: usize) -> Option<OperandMut<'_>> {
        None
    }
}
