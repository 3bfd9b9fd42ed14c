//! Says why a statement fits no form. The matcher only decides; this cold pass finds the nearest form and the words.

use std::cmp::Reverse;

use super::Mnemonic;
use super::bind::{Binder, Candidate, ExpectedOperand};
use super::modifiers::{Word, WordSet};
use crate::diagnostic::{Code, Diagnostic, one_of, quoted};
use crate::table::{
    Argument, Binding, Catalog, Choices, Environment, Modifier, Place, Position, Presence, Shapes, Syntax, split_words,
};
use crate::text::Span;

/// How a mnemonic differs from a form, taking the best choice for each modifier in turn.
struct Mismatch {
    syntax: &'static Syntax,
    /// The words that no modifier took.
    surplus: WordSet,
    /// For each modifier that lacks a word, the words that would do.
    missing: Vec<Vec<&'static str>>,
    /// For each of the form's modifiers, the words that it took.
    taken: Vec<WordSet>,
    distance: u32,
}

impl Mismatch {
    fn new(mnemonic: &Mnemonic<'_>, syntax: &'static Syntax) -> Self {
        let mut mismatch =
            Self { syntax, surplus: mnemonic.all_words(), missing: Vec::new(), taken: Vec::new(), distance: 0 };
        for (index, modifier) in syntax.mnemonic().iter().enumerate() {
            let (taken, lacking) = match mismatch.best_fit(mnemonic, modifier) {
                Some(fit) => fit,
                None if mismatch.needs_modifier(mnemonic, index) => (0, modifier.words().to_vec()),
                None => (0, Vec::new()),
            };
            if !lacking.is_empty() {
                let is_fixed_part_of_name = modifier.position == Position::Head && modifier.field.is_empty();
                mismatch.distance += if is_fixed_part_of_name { 3 } else { 2 };
                mismatch.missing.push(lacking);
            }
            mismatch.surplus &= !taken;
            mismatch.taken.push(taken);
        }
        // A form that knows every word is nearer than one that lacks none.
        for (_, word) in mnemonic.words_in(mismatch.surplus) {
            mismatch.distance += if knows(syntax, word) { 1 } else { 3 };
        }
        mismatch
    }

    /// The [`fit`](Self::fit) of the choice that lacks least and takes most. `None` if no choice takes a word.
    fn best_fit(&self, mnemonic: &Mnemonic<'_>, modifier: &Modifier) -> Option<(WordSet, Vec<&'static str>)> {
        let fits = modifier.words().iter().map(|choice| self.fit(mnemonic, choice));
        fits.filter(|(taken, _)| *taken != 0)
            .min_by_key(|(taken, lacking)| (lacking.len(), Reverse(taken.count_ones()), *taken))
    }

    /// Whether the modifier at `index` must be written, in itself or because its partner is.
    fn needs_modifier(&self, mnemonic: &Mnemonic<'_>, index: usize) -> bool {
        let modifiers = self.syntax.mnemonic();
        match modifiers[index].presence {
            Presence::Required => true,
            Presence::WithPrevious => self.taken[index - 1] != 0,
            Presence::Optional => {
                let Some(next) = modifiers.get(index + 1) else { return false };
                next.presence == Presence::WithPrevious
                    && mnemonic.words_in(self.surplus).any(|(_, word)| next.has_word(word.text))
            }
        }
    }

    /// The unused words that are in `choice`, and the words of `choice` that are not written.
    fn fit(&self, mnemonic: &Mnemonic<'_>, choice: &'static str) -> (WordSet, Vec<&'static str>) {
        let mut taken = 0;
        let mut lacking = Vec::new();
        for wanted in split_words(choice) {
            match mnemonic.words_in(self.surplus & !taken).find(|(_, word)| word.text == wanted) {
                Some((at, _)) => taken |= 1 << at,
                None if lacking.is_empty() => lacking.push(wanted),
                None => {}
            }
        }
        (taken, lacking)
    }
}

fn knows(syntax: &Syntax, word: &Word<'_>) -> bool {
    syntax.mnemonic().iter().any(|modifier| modifier.has_word(word.text))
}

fn with_nearest_form(fault: Diagnostic, syntax: &Syntax) -> Box<Diagnostic> {
    Box::new(fault.with_note(format!("the nearest form is `{}`", syntax.line)))
}

/// The error for a mnemonic that fits no form.
#[cold]
pub(super) fn modifiers(mnemonic: &Mnemonic<'_>, catalog: Catalog) -> Box<Diagnostic> {
    let mut mismatches = Vec::new();
    catalog.for_each(Some(mnemonic.opcode()), &mut |syntax, _| mismatches.push(Mismatch::new(mnemonic, syntax)));
    mismatches.sort_by_key(|mismatch| mismatch.distance);
    let Some(nearest) = mismatches.first() else { return unknown_opcode(&mnemonic.words[0], catalog) };
    if let Some(mismatch) = mismatches.iter().find(|mismatch| mnemonic.assign_with(mismatch.syntax, false).is_some()) {
        return with_nearest_form(out_of_order(mnemonic, mismatch.syntax), mismatch.syntax);
    }
    let is_unknown = |word: &&Word<'_>| !mismatches.iter().any(|mismatch| knows(mismatch.syntax, word));
    let fault = if let Some(word) = mnemonic.words.iter().find(is_unknown) {
        unknown_modifier(mnemonic, word, &mismatches)
    } else if let Some((_, word)) = mnemonic.words_in(nearest.surplus).last() {
        conflict(mnemonic, word, &mismatches)
    } else {
        missing_modifier(mnemonic, &mismatches)
    };
    with_nearest_form(fault, nearest.syntax)
}

/// The error for a `word` that no form of the opcode knows. `mismatches` has the nearest first.
fn unknown_modifier(mnemonic: &Mnemonic<'_>, word: &Word<'_>, mismatches: &[Mismatch]) -> Diagnostic {
    let nearest = &mismatches[0];
    let modifiers = mismatches.iter().flat_map(|mismatch| mismatch.syntax.mnemonic());
    let known_words = modifiers.flat_map(Modifier::words).flat_map(|choice| split_words(choice));
    let message = format!("`{}` has no modifier {}", name(nearest.syntax, mnemonic), quoted(word.text));
    let fault = Diagnostic::new(Code::Modifiers, word.span, message).suggest(word.text, known_words);
    offer_missing(fault, nearest)
}

/// The error for a mnemonic that only lacks a word. It offers the choices of all the forms that are equally near.
fn missing_modifier(mnemonic: &Mnemonic<'_>, mismatches: &[Mismatch]) -> Diagnostic {
    let nearest = &mismatches[0];
    let mut choices: Vec<&str> = Vec::new();
    for mismatch in mismatches {
        if mismatch.distance != nearest.distance || mismatch.surplus != 0 {
            break;
        }
        let Some(missing) = mismatch.missing.first() else { continue };
        for choice in missing {
            if !choices.contains(choice) {
                choices.push(choice);
            }
        }
    }
    let message = format!("`{}` lacks a modifier: {}", name(nearest.syntax, mnemonic), one_of(&choices));
    Diagnostic::new(Code::Modifiers, whole(mnemonic), message)
}

/// The form's dotted name, if the statement begins with it.
fn name<'a>(syntax: &Syntax, mnemonic: &Mnemonic<'a>) -> &'a str {
    let is_written = split_words(syntax.opcode).all(|wanted| mnemonic.words.iter().any(|word| word.text == wanted));
    if is_written && !syntax.opcode.is_empty() { syntax.opcode } else { mnemonic.opcode() }
}

fn whole(mnemonic: &Mnemonic<'_>) -> Span {
    mnemonic.words[0].span.to(mnemonic.words[mnemonic.words.len() - 1].span)
}

fn offer_missing(fault: Diagnostic, nearest: &Mismatch) -> Diagnostic {
    match nearest.missing.first() {
        Some(choices) if fault.help().is_none() => {
            fault.with_help(format!("in its place, the form takes {}", one_of(choices)))
        }
        _ => fault,
    }
}

fn unknown_opcode(word: &Word<'_>, catalog: Catalog) -> Box<Diagnostic> {
    let mut known = Vec::new();
    catalog.for_each(None, &mut |syntax, _| known.extend(syntax.modifiers[0].words()));
    let message = format!("unknown opcode {}", quoted(word.text));
    Box::new(Diagnostic::new(Code::UnknownOpcode, word.span, message).suggest(word.text, known))
}

fn out_of_order(mnemonic: &Mnemonic<'_>, syntax: &'static Syntax) -> Diagnostic {
    let values = mnemonic.assign_with(syntax, false).map(|reading| reading.values).unwrap_or_default();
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
    let fault = |message: &str| Diagnostic::new(Code::Modifiers, whole(mnemonic), message);
    if has_head {
        // The other order is another operation, such as the opposite conversion.
        fault("types, state spaces and layouts each keep the order of the Syntax line")
            .with_help(format!("if you mean the other order, write `{in_order}`"))
    } else {
        fault(&format!("`{head}` is one name: its words come first, in this order, with no space between"))
            .with_help(format!("write `{in_order}`"))
    }
}

/// The error for a `word` that some form knows, but that the nearest has no room for.
fn conflict(mnemonic: &Mnemonic<'_>, word: &Word<'_>, mismatches: &[Mismatch]) -> Diagnostic {
    let nearest = &mismatches[0];
    let mut slots = nearest.syntax.mnemonic().iter().zip(&nearest.taken);
    let occupant = slots
        .rfind(|(modifier, _)| modifier.has_word(word.text))
        .and_then(|(_, taken)| mnemonic.words_in(*taken).next());
    let never_meets = |other: &&Word<'_>| {
        !mismatches.iter().any(|mismatch| knows(mismatch.syntax, word) && knows(mismatch.syntax, other))
    };
    let fault = |message| Diagnostic::new(Code::Modifiers, word.span, message);
    match (occupant, mnemonic.words.iter().find(never_meets)) {
        (Some((_, other)), _) if other.text == word.text => {
            fault(format!("`{}` is repeated", word.text)).with_help("remove one")
        }
        (Some((_, other)), _) => {
            fault(format!("`{}` conflicts with `{}`", word.text, other.text)).with_help("keep one of them")
        }
        (None, Some(other)) => {
            offer_missing(fault(format!("`{}` cannot be combined with `{}`", word.text, other.text)), nearest)
        }
        (None, None) => offer_missing(fault(format!("`{}` does not go with these modifiers", word.text)), nearest),
    }
}

/// The error for operands that fit none of the forms that the modifiers allow.
#[cold]
pub(super) fn operands(
    text: &str,
    mnemonic: Span,
    statement: Span,
    candidates: &[Candidate],
    arguments: &[Argument],
) -> Box<Diagnostic> {
    let attempt = |candidate| {
        let mut binding = Binding::default();
        Binder { text, candidate, arguments, takes_vector_registers: true, binding: &mut binding }.bind();
        (binding.stuck, candidate)
    };
    // The nearest form is the first of those that take the most operands.
    let nearest = candidates.iter().map(attempt).min_by_key(|((argument, _), _)| Reverse(*argument));
    let ((at, slot), candidate) = nearest.expect("the modifiers fit a form");
    let opcode = quoted(&text[mnemonic.range()]);
    let Some(argument) = arguments.get(at) else {
        let semicolon = Span::new(statement.end - 1, statement.end);
        let name = candidate.expected.get(slot).map_or("", |expected| expected.slot.name);
        let fault = Diagnostic::new(Code::Operands, semicolon, format!("too few operands for {opcode}"));
        return with_nearest_form(fault.label(format!("`{name}` is missing")), candidate.syntax);
    };
    let has_room =
        |expected: &ExpectedOperand| expected.is_wanted.unwrap_or(arguments.len() <= written_slots(candidate));
    let fault = match candidate.expected.get(slot) {
        Some(expected) if has_room(expected) => {
            let subject = subject(text, expected, &arguments[..at], argument);
            wrong_shape(text, &subject, argument, expected, candidate)
        }
        _ => {
            let fault = Diagnostic::new(Code::Operands, argument.span, format!("too many operands for {opcode}"));
            offer_modifier(fault, candidate)
        }
    };
    with_nearest_form(fault, candidate.syntax)
}

/// Names the modifiers that would let the form take one more operand.
fn offer_modifier(fault: Diagnostic, candidate: &Candidate) -> Diagnostic {
    let Some(unwanted) = candidate.expected.iter().rfind(|it| it.is_wanted == Some(false)) else { return fault };
    let Some(condition) = unwanted.slot.present else { return fault };
    let words = Environment::new(candidate.syntax, &candidate.values).remedies(condition);
    if words.is_empty() {
        return fault;
    }
    fault.with_help(format!("`{}` needs {}", unwanted.slot.name, one_of(&words)))
}

/// The most operands that can be written.
fn written_slots(candidate: &Candidate) -> usize {
    candidate.expected.iter().filter(|it| it.is_wanted != Some(false) && it.slot.place != Place::VectorNext).count()
}

/// How a message names an operand: as the manual does, or, where that has only `_` or a number, by its position.
fn subject(text: &str, expected: &ExpectedOperand, before: &[Argument], argument: &Argument) -> String {
    const ORDINALS: [&str; 8] = ["first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth"];
    if !expected.slot.field.is_empty() {
        return format!("`{}`", expected.slot.name);
    }
    let written = quoted(&text[argument.span.range()]);
    let begins_an_operand = |it: &Argument| matches!(it.place, Place::Next | Place::TupleFirst | Place::VectorFirst);
    let position = before.iter().filter(|it| begins_an_operand(it)).count();
    match ORDINALS.get(position) {
        Some(ordinal) if argument.place == Place::Next => format!("the {ordinal} operand, {written},"),
        _ => format!("the operand {written}"),
    }
}

fn wrong_shape(
    text: &str,
    subject: &str,
    argument: &Argument,
    expected: &ExpectedOperand,
    candidate: &Candidate,
) -> Diagnostic {
    let slot = expected.slot;
    let fault = |span, message| Diagnostic::new(Code::Operands, span, message);
    let must_be = |wanted: &str| fault(argument.span, format!("{subject} must be {wanted}"));
    if slot.place == Place::VectorFirst {
        return fault(argument.span, format!("expected the vector that begins with `{}`", slot.name));
    }
    if slot.place != argument.place {
        return match (slot.place, argument.place) {
            (Place::AfterPipe, _) => must_be("there, after a `|`"),
            (_, Place::AfterPipe) => fault(argument.span, "no second result can follow a `|` here".into()),
            (Place::TupleFirst, _) => must_be("the first of several members in brackets"),
            (Place::TupleNext, _) => must_be("inside the brackets"),
            _ => fault(argument.span, "the brackets hold more members than the form has".into()),
        };
    }
    if !slot.values.is_empty() {
        let values: Vec<String> = slot.values.iter().map(i64::to_string).collect();
        return must_be(&one_of(&values));
    }
    if !expected.shapes.has(argument.shape) {
        return must_be(&describe(expected.shapes)).label(format!("this is {}", describe(argument.shape)));
    }
    if argument.minus && slot.minus.is_none() {
        return fault(argument.span, format!("{subject} cannot have a minus sign"));
    }
    let Some(selector) = slot.selector else {
        return fault(argument.selector, format!("{subject} takes no {}", quoted(&text[argument.selector.range()])));
    };
    match &candidate.syntax.modifiers[usize::from(selector)].choices {
        Choices::Words(words, _) => must_be(&format!("followed by {}", one_of(words))),
        Choices::Lanes { prefix, digits, radix } => {
            must_be(&format!("followed by `.{prefix}` and {digits} digits below {radix}"))
        }
    }
}

fn describe(shapes: Shapes) -> String {
    const NAMES: [(Shapes, &str); 10] = [
        (Shapes::NAME, "a name"),
        (Shapes::CONSTANT, "a constant"),
        (Shapes::VECTOR, "a vector in braces"),
        (Shapes::SINK, "`_`"),
        (Shapes::BRACKETS, "an address in brackets"),
        (Shapes::LIST, "a list in parentheses"),
        (Shapes::NOT, "a negated predicate"),
        (Shapes::OFFSET, "a name with an offset"),
        (Shapes::ELEMENT, "an array's element"),
        (Shapes::VECTOR_WITH_SINK, "a vector with `_` in it"),
    ];
    const COMMON: usize = 6;
    let named = |names: &[(Shapes, &'static str)]| {
        names.iter().filter(|(shape, _)| shapes.has(*shape)).map(|(_, name)| *name).collect::<Vec<_>>()
    };
    let mut names = named(&NAMES[..COMMON]);
    if names.is_empty() {
        names = named(&NAMES[COMMON..]);
    }
    names.join(" or ")
}
