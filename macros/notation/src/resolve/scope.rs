//! Turns the words of one form into modifiers, by looking up the sets that it can see.

use std::{ptr, slice};

use super::misspelling::{Spellings, Verdict};
use super::{Form, Modifier, ModifierKind, Operand};
use crate::diagnostic::Diagnostics;
use crate::read::{self, Element, Members, Set, Shape, Word, dotted, leading_words};
use crate::spelling::words_of;
use crate::table::{Position, Presence};
use crate::vocabulary::conventions;

/// The most words in a set's name: `.sem.sco` has two.
const MAX_NAME_WORDS: usize = 8;

/// One form, and the block in which its words are looked up.
pub struct Scope<'a, 's> {
    pub block: &'a read::Block,
    pub form: &'a read::Form,
    pub spellings: &'s Spellings,
    /// For each of the block's sets, whether some form uses it.
    pub is_set_used: &'s mut [bool],
    pub diagnostics: &'s mut Diagnostics,
}

/// A set whose name begins a run of words.
pub struct Found<'a> {
    pub set: &'a Set,
    /// How many words the name has.
    pub length: usize,
}

impl<'a> Scope<'a, '_> {
    pub fn resolve(mut self) -> Form<'a> {
        let source = self.form;
        let mut modifiers = self.mnemonic();
        let mut operands = Vec::new();
        for operand in &source.operands {
            operands.push(self.operand(operand, &mut modifiers));
        }
        let mut attributes = vec![&source.attributes];
        if source.section > 0 {
            attributes.push(&self.block.sections[source.section]);
        }
        attributes.push(&self.block.sections[0]);
        let vocabulary = self.block.vocabulary;
        Form { source, attributes, vocabulary, variant: String::new(), opcode: String::new(), modifiers, operands }
    }

    fn mnemonic(&mut self) -> Vec<Modifier<'a>> {
        let mut modifiers = vec![self.opcode()];
        let mut rest = &self.form.modifiers[..];
        while let [first, ..] = rest {
            let words = leading_words(rest);
            modifiers.extend(if words.is_empty() { self.element(first) } else { self.run(&words) });
            rest = &rest[words.len().max(1)..];
        }
        if let Some(template) = modifiers.iter().find(|modifier| modifier.template.is_some())
            && let Some(set) = template.definition
        {
            self.diagnostics.add(set.location, "a digit template can only be an operand's selector");
        }
        modifiers
    }

    fn opcode(&mut self) -> Modifier<'a> {
        let opcode = &self.form.opcode;
        let literal = || Modifier::literal(opcode.value.clone(), Presence::Required);
        let mut modifier = match self.find(&opcode.value) {
            Some(set) => Modifier { presence: Presence::Required, ..self.set(set) },
            None => literal(),
        };
        if modifier.choices.first().is_none_or(|first| conventions::OPCODE_PLACEHOLDERS.contains(&first.as_str())) {
            let message = format!("`{0}` stands for several opcodes; add `{0} = {{ .. }};`", opcode.value);
            self.diagnostics.add(opcode.location, message);
            modifier = literal();
        }
        for choice in &mut modifier.choices {
            *choice = choice.replace('.', "");
        }
        Modifier { position: Position::Head, ..modifier }
    }

    /// Resolves an operand, and adds its sign and its selector to `modifiers`.
    fn operand(&mut self, source: &'a read::Operand, modifiers: &mut Vec<Modifier<'a>>) -> Operand<'a> {
        let mut minus = None;
        if source.takes_minus {
            minus = Some(modifiers.len());
            modifiers.push(Modifier {
                name: format!("negate_{}", source.name),
                position: Position::OnOperand,
                ..Modifier::literal("-".into(), Presence::Optional)
            });
        }
        let mut selector = None;
        if let Some(element) = &source.selector
            && let Some(modifier) = self.element(element).pop()
        {
            // A selector is one word, so a member of several is a missing comma in the manual.
            let words = modifier.choices.iter().flat_map(|choice| words_of(choice));
            let choices = words.map(|word| format!(".{word}")).collect();
            selector = Some(modifiers.len());
            modifiers.push(Modifier { choices, position: Position::OnOperand, ..modifier });
        }
        Operand { source, field: None, values: self.values(source), selector, minus }
    }

    /// The values that an operand is limited to: `16`, or the members of `cp-size = { 4, 8, 16 }`.
    fn values(&mut self, operand: &read::Operand) -> Vec<i64> {
        if let Shape::Number(value) = operand.shape {
            return vec![value];
        }
        let Some(set) = self.find(&operand.name) else { return Vec::new() };
        if operand.shape != Shape::Value {
            return Vec::new();
        }
        if !self.block.budget.spend(set.size, operand.location) {
            return Vec::new();
        }
        let mut values = Vec::new();
        for member in listing(set) {
            let Some(value) = member.strip_prefix('.').and_then(|digits| digits.parse().ok()) else {
                let message = format!("`{}` is an operand, so its members must be numbers", set.name);
                self.diagnostics.add(set.location, message);
                return Vec::new();
            };
            values.push(value);
        }
        values
    }

    fn element(&mut self, element: &Element) -> Vec<Modifier<'a>> {
        match element {
            Element::Word(word) => self.run(slice::from_ref(word)),
            Element::Choice(words) => vec![Modifier::one_of(".mode", self.spellings_of_each(words, &[]))],
            Element::Optional(words) => self.optional_run(words),
        }
    }

    /// Required words, of which several may be one set's name.
    fn run(&mut self, mut words: &[Word]) -> Vec<Modifier<'a>> {
        let mut modifiers = Vec::new();
        while let [first, rest @ ..] = words {
            if let Some(Found { set, length }) = self.find_longest(words, &[]) {
                modifiers.push(self.set(set));
                words = &words[length..];
            } else {
                modifiers.push(self.word(first));
                words = rest;
            }
        }
        modifiers
    }

    /// `{.a.b}`: one flag if the words are literal, and else modifiers that are all there or none.
    fn optional_run(&mut self, words: &[Word]) -> Vec<Modifier<'a>> {
        let mut run = self.run(words);
        if run.iter().all(|modifier| modifier.kind == ModifierKind::Fixed) {
            return vec![Modifier::literal(dotted(words), Presence::Optional)];
        }
        for (index, modifier) in run.iter_mut().enumerate() {
            modifier.presence = if index == 0 { Presence::Optional } else { Presence::WithPrevious };
            if modifier.kind == ModifierKind::Fixed {
                modifier.kind = ModifierKind::Flag;
            }
        }
        run
    }

    fn set(&mut self, set: &'a Set) -> Modifier<'a> {
        let mut choices = self.members(set, &[]);
        let has_none = choices.iter().any(String::is_empty);
        choices.retain(|choice| !choice.is_empty());
        let template = if let Members::Template(template) = set.members { Some(template) } else { None };
        if choices.is_empty() && template.is_none() {
            self.diagnostics.add(set.location, format!("the set `{}` has no member but `none`", set.name));
            choices.push(".none".into());
        }
        let presence = if has_none { Presence::Optional } else { Presence::Required };
        Modifier { definition: Some(set), template, presence, ..Modifier::one_of(&set.name, choices) }
    }

    /// A word that names no set of the block.
    fn word(&mut self, word: &Word) -> Modifier<'a> {
        let name = format!(".{}", word.text);
        if word.suffixes.is_none() {
            if let Some(members) = conventions::standard_set(&word.text) {
                return Modifier::one_of(&name, members.iter().map(ToString::to_string).collect());
            }
            match self.judge(word) {
                Verdict::Literal => {}
                Verdict::Means(set) => return self.set(set),
                // It still gets a field, so that code which uses that adds no further errors.
                Verdict::Invalid => return Modifier::one_of(&name, vec![name.clone()]),
            }
        }
        let spellings = self.spellings_of_word(word, &[]);
        if spellings == slice::from_ref(&name) {
            return Modifier::literal(name, Presence::Required);
        }
        // It goes by the name of its first `::` set, if it has one.
        let in_suffixes = word.suffixes.iter().flatten().flat_map(|suffix| suffix.split("::"));
        for piece in word.text.split("::").skip(1).chain(in_suffixes) {
            if self.find(&format!("::{piece}")).is_some() {
                return Modifier::one_of(&format!(".{piece}"), spellings);
            }
        }
        Modifier::one_of(&name, spellings)
    }

    /// The set of this name in the form's own group, else in the nearest earlier one, else in the nearest later one.
    pub fn find(&mut self, name: &str) -> Option<&'a Set> {
        if !self.block.budget.spend(1 + self.block.sets.len() / 16 + name.len() / 16, self.form.opcode.location) {
            return None;
        }
        let own_group = self.form.group;
        let groups = self.block.sets.iter().filter(|set| set.name == name).map(|set| set.group);
        let group = groups.min_by_key(|group| (*group > own_group, group.abs_diff(own_group)))?;

        let mut definitions = Vec::new();
        for (index, set) in self.block.sets.iter().enumerate() {
            if set.name == name && set.group == group {
                self.is_set_used[index] = true;
                definitions.push(set);
            }
        }
        if let [only] = definitions[..] {
            return Some(only);
        }
        let compared: usize =
            definitions.iter().map(|set| set.size).sum::<usize>() + definitions.len() * definitions[0].size;
        let searched: usize = self.block.forms.iter().map(|form| form.line.len() / 8).sum();
        if !self.block.budget.spend(compared + searched, definitions[1].location) {
            return None;
        }
        if definitions[1..].iter().all(|other| listing(other) == listing(definitions[0])) {
            return Some(definitions[0]);
        }

        // Defined again for each form that uses it, as in `sured`.
        let users: Vec<_> =
            self.block.forms.iter().filter(|form| form.group == group && mentions(form, name)).collect();
        if users.len() == definitions.len()
            && let Some(own) = users.iter().position(|form| ptr::eq(*form, self.form))
        {
            return Some(definitions[own]);
        }
        let message = format!("`{name}` is defined twice with other members; put each set right after its forms");
        self.diagnostics.add(definitions[1].location, message);
        Some(definitions[0])
    }

    /// The set with the longest name that `words` begin with. The names in `outer` are literal.
    pub fn find_longest(&mut self, words: &[Word], outer: &[&str]) -> Option<Found<'a>> {
        let longest = words.iter().take(MAX_NAME_WORDS).take_while(|word| word.suffixes.is_none()).count();
        for length in (1..=longest).rev() {
            let name = dotted(&words[..length]);
            if !outer.contains(&name.as_str())
                && let Some(set) = self.find(&name)
            {
                return Some(Found { set, length });
            }
        }
        None
    }
}

fn mentions(form: &read::Form, set_name: &str) -> bool {
    form.line.split(['.', ' ', '{', '}']).any(|word| word == &set_name[1..])
}

/// The plain words of each member, sorted: enough to tell two definitions apart.
pub fn listing(set: &Set) -> Vec<String> {
    let Members::Listed(members) = &set.members else { return Vec::new() };
    let mut listing = Vec::new();
    for member in members {
        let mut text = String::new();
        for element in member {
            text += &match element {
                Element::Word(word) => dotted(slice::from_ref(word)),
                Element::Optional(words) | Element::Choice(words) => dotted(words),
            };
        }
        listing.push(text);
    }
    // Shorter first, which puts numbers in their order.
    listing.sort_by(|a, b| a.len().cmp(&b.len()).then(a.cmp(b)));
    listing
}
