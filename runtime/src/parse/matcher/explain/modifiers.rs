//! Words the error for a mnemonic that fits no form: an unknown opcode, or an unknown, missing, repeated, conflicting
//! or misplaced modifier.

use super::mismatch::{Mismatch, knows};
use super::{WrittenOperands, with_any_help, with_nearest_form};
use crate::diagnostic::{Code, Diagnostic, closest, one_of, quoted};
use crate::parse::matcher::fix::{Edit, Fix, alternatives_to, differ_in_digits};
use crate::parse::matcher::modifiers::{Mnemonic, Word};
use crate::parse::recover::C_KEYWORDS;
use crate::table::{Catalog, Modifier, Position, Syntax, split_words};
use crate::text::Span;

/// The error for a mnemonic that fits no form. The operands, if they parse, help to tell which form was meant.
#[cold]
pub(in crate::parse::matcher) fn modifiers(
    mnemonic: &Mnemonic<'_>,
    written: Option<WrittenOperands<'_>>,
    catalog: Catalog,
) -> Box<Diagnostic> {
    let mut mismatches = Vec::new();
    catalog.for_each(Some(mnemonic.opcode()), &mut |syntax, _| mismatches.push(Mismatch::new(mnemonic, syntax)));
    mismatches.sort_by_key(|mismatch| mismatch.distance);
    if mismatches.is_empty() {
        return unknown_opcode(mnemonic, written, catalog).into();
    }
    if let Some(mismatch) = mismatches.iter().find(|mismatch| mnemonic.assign_with(mismatch.syntax, false).is_some()) {
        return with_nearest_form(out_of_order(mnemonic, mismatch.syntax), mismatch.syntax);
    }
    let mut fixes = mnemonic.fixes(catalog);
    // Omitted fixed words, such as `.sync.aligned`, are a likelier cause than a wrong word.
    let lacks_fixed_words = |it: &Mismatch| {
        mnemonic.words_in(it.surplus).next().is_none() && it.missing.iter().all(|choices| choices.len() == 1)
    };
    if !fixes.iter().any(|fix| matches!(fix.edit, Edit::Add(_)))
        && let Some(nearest) = mismatches.iter().position(|it| it.missing.len() > 1 && lacks_fixed_words(it))
    {
        mismatches.swap(0, nearest);
        fixes.clear();
    }
    let takes_operands = |fix: &Fix| written.is_none_or(|written| written.fit(fix.syntax, fix.values));
    let operands_agree = fixes.iter().any(takes_operands);
    if operands_agree {
        fixes.retain(takes_operands);
    }
    let likeliest = mnemonic.likeliest(&fixes, catalog);
    let diagnosis = Diagnosis { mnemonic, catalog, mismatches, fixes, likeliest, operands_agree };
    with_nearest_form(diagnosis.error(), diagnosis.nearest_form())
}

/// The forms near an invalid mnemonic and its possible fixes, from which the error is chosen.
struct Diagnosis<'a> {
    mnemonic: &'a Mnemonic<'a>,
    catalog: Catalog,
    /// A mismatch for each form of the opcode, the nearest first.
    mismatches: Vec<Mismatch>,
    fixes: Vec<Fix>,
    likeliest: Vec<Fix>,
    /// Whether the forms that `fixes` lead to also take the operands.
    operands_agree: bool,
}

impl Diagnosis<'_> {
    fn error(&self) -> Diagnostic {
        let words = &self.mnemonic.words;
        let is_unknown = |word: &Word<'_>| !self.mismatches.iter().any(|mismatch| knows(mismatch.syntax, word));
        if let Some(at) = words.iter().position(is_unknown) {
            return self.unknown_modifier(at);
        }
        let is_repeat = |at: &usize| self.can_remove(*at) && words[..*at].iter().any(|it| it.text == words[*at].text);
        if let Some(at) = (1..words.len()).rfind(is_repeat) {
            return self.error_at(at, format!("`{}` is repeated", words[at].text)).with_help("remove one");
        }
        let surplus = self.mnemonic.words_in(self.mismatches[0].surplus).last().map(|(at, _)| at);
        let changeable = self.changeable_words();
        let can_add = self.likeliest.iter().any(|fix| matches!(fix.edit, Edit::Add(_)));
        match (surplus, changeable.last()) {
            (None, _) | (_, None) if can_add => self.missing_modifier(),
            (None, _) if self.mismatches[0].missing.len() > 1 => self.missing_modifiers(),
            (Some(at), _) if changeable.is_empty() || changeable.contains(&at) => self.conflict(at),
            (_, Some(at)) => self.conflict(*at),
            _ => self.missing_modifiers(),
        }
    }

    /// The nearest form that a likely fix leads to, or else the nearest of all.
    fn nearest_form(&self) -> &'static Syntax {
        let is_reached = |it: &&Mismatch| self.likeliest.iter().any(|fix| std::ptr::eq(fix.syntax, it.syntax));
        self.mismatches.iter().find(is_reached).unwrap_or(&self.mismatches[0]).syntax
    }

    /// The opcode for messages: the nearest form's dotted opcode if the statement has all of it, and otherwise the
    /// first word.
    fn name(&self) -> &str {
        let name = self.nearest_form().opcode;
        let is_written = split_words(name).all(|wanted| self.mnemonic.words.iter().any(|word| word.text == wanted));
        if is_written && !name.is_empty() { name } else { self.mnemonic.opcode() }
    }

    fn can_remove(&self, at: usize) -> bool {
        self.fixes.iter().any(|fix| fix.edit == Edit::Remove(at))
    }

    /// The indices of the words whose removal or replacement fixes the mnemonic, in written order.
    fn changeable_words(&self) -> Vec<usize> {
        let is_changeable = |at: &usize| self.likeliest.iter().any(|fix| fix.edit.word() == Some(*at));
        (1..self.mnemonic.words.len()).filter(is_changeable).collect()
    }

    fn error_at(&self, at: usize, message: String) -> Diagnostic {
        Diagnostic::new(Code::Modifiers, self.mnemonic.words[at].span, message)
    }

    fn advice(&self, at: usize) -> Option<String> {
        let advice = self.mnemonic.advice(&self.likeliest, Some(at))?;
        let changes_type = |fix: &Fix| fix.edit.new_word().is_some() && self.mnemonic.changes_meaning(fix.edit);
        let is_for_other_registers = self.likeliest.iter().any(changes_type);
        Some(if is_for_other_registers { format!("{advice}, with registers of that type") } else { advice })
    }

    /// The error for a word that no form of the instruction knows.
    fn unknown_modifier(&self, at: usize) -> Diagnostic {
        let word = self.mnemonic.words[at].text;
        let error = self.error_at(at, format!("`{}` has no modifier {}", self.name(), quoted(word)));
        match self.misspelt(word) {
            Some(meant) => error.with_help(format!("did you mean `{meant}`?")),
            None => with_any_help(error, self.advice(at)),
        }
    }

    /// The modifier that `word` is a misspelling of. A word that another instruction has is not a misspelling, unless
    /// only its case is wrong.
    fn misspelt(&self, word: &str) -> Option<&'static str> {
        if !alternatives_to(word, self.catalog).is_empty() {
            return self.fixes.iter().filter_map(|fix| fix.edit.new_word()).find(|new| new.eq_ignore_ascii_case(word));
        }
        if self.fixes.is_empty() {
            let modifiers = self.mismatches.iter().flat_map(|mismatch| mismatch.syntax.mnemonic());
            return closest(word, modifiers.flat_map(Modifier::words).flat_map(|choice| split_words(choice)));
        }
        let meant = closest(word, self.fixes.iter().filter_map(|fix| fix.edit.new_word()))?;
        // A word that differs only in a number is a mere guess, unless the operands fit it.
        if self.operands_agree || !differ_in_digits(word, meant) { Some(meant) } else { None }
    }

    /// The error for a mnemonic that lacks one word.
    fn missing_modifier(&self) -> Diagnostic {
        let additions: Vec<_> = self.likeliest.iter().filter(|fix| matches!(fix.edit, Edit::Add(_))).collect();
        let choices: Vec<_> = additions.iter().filter_map(|fix| fix.edit.new_word()).collect();
        let message = format!("`{}` lacks a modifier: {}", self.name(), one_of(&choices));
        let error = Diagnostic::new(Code::Modifiers, whole(self.mnemonic), message);
        if let [only] = additions[..] { error.with_help(format!("write `{}`", only.spell())) } else { error }
    }

    /// The error for a mnemonic that no single added word fixes.
    fn missing_modifiers(&self) -> Diagnostic {
        let missing: Vec<_> = self.mismatches[0].missing.iter().map(|choices| one_of(choices)).collect();
        let what = if missing.len() > 1 { "modifiers" } else { "a modifier" };
        let message = format!("`{}` lacks {what}: {}", self.name(), missing.join("; and "));
        Diagnostic::new(Code::Modifiers, whole(self.mnemonic), message)
    }

    /// The error for a word that some form knows, but that does not go with the others.
    fn conflict(&self, at: usize) -> Diagnostic {
        let words = &self.mnemonic.words;
        let word = &words[at];
        let others = || (1..words.len()).filter(|other| *other != at);
        let modifiers = self.nearest_form().mnemonic();
        let competes = |other: &usize| {
            modifiers.iter().any(|it| it.words().contains(&word.text) && it.words().contains(&words[*other].text))
        };
        if let Some(rival) = others().filter(competes).rfind(|other| self.can_remove(at) && self.can_remove(*other)) {
            let message = format!("`{}` conflicts with `{}`", word.text, words[rival].text);
            return self.error_at(at, message).with_help("keep one of them");
        }
        let never_combines = |other: &usize| {
            !self.mismatches.iter().any(|it| knows(it.syntax, word) && knows(it.syntax, &words[*other]))
        };
        let is_in_name = |other: &usize| split_words(self.name()).any(|part| part == words[*other].text);
        let changeable = self.changeable_words();
        let is_changeable = |other: &usize| changeable.contains(other) && words[*other].text != word.text;
        let message = if others().filter(never_combines).any(|other| is_in_name(&other)) {
            format!("`{}` has no modifier `{}`", self.name(), word.text)
        } else if let Some(other) = others().find(never_combines).or_else(|| others().rfind(is_changeable)) {
            format!("`{}` cannot be combined with `{}`", word.text, words[other].text)
        } else if words[..at].iter().any(|earlier| earlier.text == word.text) {
            format!("`{}` takes no further `{}` with these modifiers", self.name(), word.text)
        } else {
            format!("`{}` does not go with these modifiers", word.text)
        };
        with_any_help(self.error_at(at, message), self.advice(at))
    }
}

fn whole(mnemonic: &Mnemonic<'_>) -> Span {
    mnemonic.words[0].span.to(mnemonic.words[mnemonic.words.len() - 1].span)
}

fn unknown_opcode(mnemonic: &Mnemonic<'_>, written: Option<WrittenOperands<'_>>, catalog: Catalog) -> Diagnostic {
    let Word { text: opcode, span, .. } = mnemonic.words[0];
    let error = Diagnostic::new(Code::UnknownOpcode, span, format!("unknown opcode {}", quoted(opcode)));
    if C_KEYWORDS.contains(&opcode) {
        return error.with_help(format!(
            "PTX has no `{opcode}`: compare with `setp`, and then branch on the result with `@p bra label`"
        ));
    }
    // Only an instruction that could take the rest of the statement can be meant.
    let mut known = Vec::new();
    catalog.for_each(None, &mut |syntax, _| {
        let opcodes = syntax.modifiers[0].words();
        let could_be_meant = match &mnemonic.words[1..] {
            [] => opcodes.first().is_some_and(|first| {
                let found = mnemonic.edited(Edit::Replace(0, first)).assign(syntax);
                found.is_some_and(|found| written.is_none_or(|written| written.fit(syntax, found.values)))
            }),
            modifiers => modifiers.iter().all(|word| knows(syntax, word)),
        };
        if could_be_meant {
            known.extend(opcodes);
        }
    });
    error.suggest(opcode, known)
}

fn out_of_order(mnemonic: &Mnemonic<'_>, syntax: &'static Syntax) -> Diagnostic {
    let values = mnemonic.assign_with(syntax, false).map(|found| found.values).unwrap_or_default();
    let mut head = String::new();
    let in_order = syntax.spell(&values);
    for (modifier, value) in syntax.mnemonic().iter().zip(values) {
        if modifier.position == Position::Head {
            head.push_str(modifier.word(value));
        }
    }
    let has_head = split_words(&head)
        .enumerate()
        .all(|(at, word)| at < mnemonic.unspaced_words && mnemonic.words[at].text == word);
    let error = |message: &str| Diagnostic::new(Code::Modifiers, whole(mnemonic), message);
    if has_head {
        // The other order is another operation, such as the opposite conversion.
        error(&format!("no form of `{head}` has `{}` in this order", misordered(mnemonic, &in_order)))
            .with_help(format!("if you mean the other order, write `{in_order}`"))
    } else {
        error(&format!("`{head}` is one name: its words come first, in this order, with no space between"))
            .with_help(format!("write `{in_order}`"))
    }
}

/// The written words of the ordered groups whose order differs from that in `in_order`.
fn misordered(mnemonic: &Mnemonic<'_>, in_order: &str) -> String {
    let in_order = Mnemonic::of(in_order);
    let is_misordered = |word: &&Word<'_>| {
        let [written, wanted] = [&mnemonic.words, &in_order.words].map(|words| words.iter());
        let in_group = |other: &&Word<'_>| other.is_ordered_with(word);
        written.filter(in_group).map(|it| it.text).ne(wanted.filter(in_group).map(|it| it.text))
    };
    mnemonic.words.iter().filter(is_misordered).map(|word| word.text).collect()
}
