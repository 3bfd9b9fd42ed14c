//! The second stage: decides which words of a form stand for sets, expands those, and chooses every name in Rust.
//!
//! A *placeholder* is a word that names a set, as `.rnd` does. Any other word is *literal*.

mod enums;
mod fields;
mod members;
mod misspelling;
mod opcode;
mod scope;
mod unreachable;
mod variants;

use std::collections::{HashMap, HashSet};

use misspelling::Spellings;
use scope::Scope;

use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::model::{self, Template};
use crate::read::{self, Attributes};
use crate::spelling::words_of;
use crate::table::{Position, Presence};
use crate::vocabulary::Vocabulary;
use crate::{MAX_MODIFIERS, MAX_OPERANDS};

pub struct Instruction<'a> {
    pub name: String,
    pub forms: Vec<Form<'a>>,
    pub sets: Vec<model::Set>,
    /// The references that `head(..)` facts have found.
    pub found: HashSet<usize>,
}

pub struct Form<'a> {
    pub source: &'a read::Form,
    /// The attributes of the form itself, of its section, and of the block, in that order.
    pub attributes: Vec<&'a Attributes>,
    /// What the block declares.
    pub vocabulary: &'static Vocabulary,
    pub variant: String,
    /// The opcode, with all its words. Empty if the first word is a set.
    pub opcode: String,
    /// The first is the opcode.
    pub modifiers: Vec<Modifier<'a>>,
    pub operands: Vec<Operand<'a>>,
}

pub struct Modifier<'a> {
    pub kind: ModifierKind,
    /// The set's name with its dot, or else the words themselves.
    pub name: String,
    /// The set's definition, if the block has one.
    pub definition: Option<&'a read::Set>,
    /// The spellings, with dots except in an opcode. Empty for a template, and just one unless it is a set.
    pub choices: Vec<String>,
    pub template: Option<Template>,
    pub presence: Presence,
    pub position: Position,
    /// Empty for a fixed word.
    pub field: String,
    /// For a set, an index into the instruction's sets.
    pub set: usize,
}

#[derive(Clone, Copy, PartialEq)]
pub enum ModifierKind {
    Fixed,
    Flag,
    Set,
}

pub struct Operand<'a> {
    pub source: &'a read::Operand,
    /// `None` for `_` and a number.
    pub field: Option<String>,
    pub values: Vec<i64>,
    /// Indices into the form's modifiers.
    pub selector: Option<usize>,
    pub minus: Option<usize>,
}

pub fn resolve<'a>(block: &'a read::Block, diagnostics: &mut Diagnostics) -> Instruction<'a> {
    let mut forms = resolve_forms(block, diagnostics);
    // A set with an error has a made-up member, which would cause false warnings.
    if !diagnostics.has_errors() {
        unreachable::report(&forms, diagnostics);
    }

    let chosen_name = block.sections[0].name.as_ref().map(|name| name.value.as_str());
    for section in &block.sections[1..] {
        if let Some(name) = &section.name {
            let message = "`#![name = ..]` names the whole block, and stands before its first `-----`";
            diagnostics.add(name.location, message);
        }
    }
    let mut found = HashSet::new();
    opcode::name_opcodes(&mut forms, chosen_name, &mut found);
    let name = match chosen_name {
        Some(name) => name.to_owned(),
        None => forms.first().map(opcode::rust_name).unwrap_or_default(),
    };
    variants::name_variants(&mut forms, diagnostics);
    for form in &mut forms {
        fields::name_fields(form, diagnostics);
    }
    let sets = enums::name_enums(&name, &mut forms, diagnostics);
    Instruction { name, forms, sets, found }
}

/// The forms with their sets expanded, and nothing named yet.
fn resolve_forms<'a>(block: &'a read::Block, diagnostics: &mut Diagnostics) -> Vec<Form<'a>> {
    let was_read_whole = !diagnostics.has_errors();
    let spellings = &Spellings::of(block);
    let mut is_set_used = vec![false; block.sets.len()];
    let mut forms: Vec<Form<'a>> = Vec::new();
    for source in &block.forms {
        let form = Scope { block, form: source, spellings, is_set_used: &mut is_set_used, diagnostics }.resolve();
        if !block.budget.spend(form.steps(block.forms.len()), source.opcode.location) {
            return Vec::new();
        }
        if form.modifiers.len() > MAX_MODIFIERS || form.operands.len() > MAX_OPERANDS {
            let message = format!("a form has at most {MAX_MODIFIERS} modifiers and {MAX_OPERANDS} operands");
            diagnostics.add(source.opcode.location, message);
        } else if let Some(earlier) = forms.iter().find(|earlier| form.restates(earlier)) {
            if !diagnostics.has_errors() {
                unreachable::report_covered(&form, earlier, diagnostics);
            }
        } else {
            forms.push(form);
        }
    }
    misspelling::report_near_types(block, diagnostics);
    // A form that could not be read may well use these sets.
    if was_read_whole {
        for (set, is_used) in block.sets.iter().zip(is_set_used) {
            if !is_used {
                let warning = Diagnostic::warning(set.location, format!("no form uses the set `{}`", set.name));
                diagnostics.push(warning.with_help(format!("write `{}` in a form, or remove the set", set.name)));
            }
        }
    }
    forms
}

impl<'a> Form<'a> {
    /// The most work that the later stages have with it: they compare it with each form, and apply each fact to it.
    fn steps(&self, forms: usize) -> usize {
        let choices = self.modifiers.iter().flat_map(|modifier| &modifier.choices);
        let size = choices.map(|choice| 1 + choice.len() / 16).sum::<usize>() + self.operands.len();
        let facts: usize = self.attributes.iter().map(|attributes| attributes.size).sum();
        let lookup = size.saturating_mul(1 + self.vocabulary.types.len() / 16);
        size.saturating_mul(forms).saturating_add(lookup).saturating_add(facts.saturating_mul(2 + lookup / 4))
    }

    /// Whether this form adds nothing: it is `earlier` again, or `earlier` with `+imm`.
    fn restates(&self, earlier: &Self) -> bool {
        if self.modifiers.len() != earlier.modifiers.len() || self.operands.len() != earlier.operands.len() {
            return false;
        }
        for (own, other) in self.modifiers.iter().zip(&earlier.modifiers) {
            if own.choices != other.choices || own.presence != other.presence {
                return false;
            }
        }
        self.operands.iter().zip(&earlier.operands).all(|(own, other)| own.restates(other))
    }

    /// The modifiers after the opcode and before the operands.
    fn later_words(&self) -> impl Iterator<Item = &Modifier<'a>> {
        self.modifiers[1..].iter().filter(|modifier| modifier.position != Position::OnOperand)
    }
}

impl Modifier<'_> {
    /// Literal words: a flag if they are optional.
    fn literal(words: String, presence: Presence) -> Self {
        Self {
            kind: if presence == Presence::Required { ModifierKind::Fixed } else { ModifierKind::Flag },
            name: words.clone(),
            definition: None,
            choices: vec![words],
            template: None,
            presence,
            position: Position::Free,
            field: String::new(),
            set: 0,
        }
    }

    /// A required choice.
    fn one_of(name: &str, choices: Vec<String>) -> Self {
        Self { kind: ModifierKind::Set, choices: distinct(choices), ..Self::literal(name.into(), Presence::Required) }
    }

    /// The one word, without its dot, that it always is.
    fn fixed_word(&self) -> Option<&str> {
        match self.kind {
            ModifierKind::Fixed => Some(self.choices[0].trim_start_matches('.')),
            ModifierKind::Flag | ModifierKind::Set => None,
        }
    }

    /// Whether each choice names a data type.
    pub fn is_type(&self, vocabulary: &Vocabulary) -> bool {
        !self.choices.is_empty()
            && self.choices.iter().all(|choice| words_of(choice).any(|word| vocabulary.is_type(word)))
    }
}

impl Operand<'_> {
    fn restates(&self, earlier: &Self) -> bool {
        let own = self.source;
        let other = earlier.source;
        (own.name == other.name || own.has_offset)
            && own.shape == other.shape
            && own.place == other.place
            && own.presence == other.presence
    }
}

/// The first of each text, in order.
fn distinct(mut texts: Vec<String>) -> Vec<String> {
    let mut seen = HashSet::new();
    texts.retain(|text| seen.insert(text.clone()));
    texts
}

/// The identifiers that are taken in one namespace.
#[derive(Default)]
struct Names {
    taken: HashSet<String>,
    /// For each name that was asked for twice, what it last became.
    latest: HashMap<String, String>,
}

impl Names {
    fn is_taken(&self, name: &str) -> bool {
        self.taken.contains(name)
    }

    /// Takes `name`, with `suffix` added as often as that needs.
    fn take(&mut self, wanted: String, suffix: &str) -> String {
        if self.taken.insert(wanted.clone()) {
            return wanted;
        }
        let name = self.latest.entry(wanted.clone() + suffix).or_insert(wanted);
        while self.taken.contains(name) {
            name.push_str(suffix);
        }
        self.taken.insert(name.clone());
        name.clone()
    }
}
