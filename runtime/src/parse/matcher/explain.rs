//! Says why a statement fits no form. The matcher only decides; this cold pass finds the nearest form and the words.

use super::Mnemonic;
use super::bind::{Binder, Candidate, Expected};
use super::modifiers::{Word, WordSet};
use crate::diagnostic::{Code, Diagnostic, one_of, quoted};
use crate::table::{
    Argument, Binding, Choices, Environment, Modifier, Place, Position, Presence, Shapes, Syntax, Table, split_words,
};
use crate::text::Span;

/// How a mnemonic misses a form, taking the best choice for each modifier in turn.
struct Miss {
    syntax: &'static Syntax,
    surplus: WordSet,
    /// For each modifier that lacks a word, the words that would do.
    missing: Vec<Vec<&'static str>>,
    /// For each of the form's modifiers, the words that it took.
    taken: Vec<WordSet>,
    distance: u32,
}

impl Miss {
    fn new(mnemonic: &Mnemonic<'_>, syntax: &'static Syntax) -> Self {
        let mut miss = Self { syntax, surplus: mnemonic.all(), missing: Vec::new(), taken: Vec::new(), distance: 0 };
        let modifiers = syntax.mnemonic();
        for (index, modifier) in modifiers.iter().enumerate() {
            let fits = modifier.words().iter().map(|choice| miss.fit(mnemonic, choice));
            let best = fits
                .filter(|(taken, _)| *taken != 0)
                .min_by_key(|(taken, lacking)| (lacking.len(), !taken.count_ones(), *taken));
            let is_partner = |other: &Modifier| mnemonic.each(miss.surplus).any(|(_, word)| other.has_word(word.text));
            let is_needed = match modifier.presence {
                Presence::Required => true,
                Presence::WithPrevious => miss.taken[index - 1] != 0,
                Presence::Optional => {
                    modifiers.get(index + 1).is_some_and(|it| it.presence == Presence::WithPrevious && is_partner(it))
                }
            };
            let (taken, lacking) =
                best.unwrap_or_else(|| (0, if is_needed { modifier.words().to_vec() } else { Vec::new() }));
            if !lacking.is_empty() {
                miss.distance += if modifier.position == Position::Head && !modifier.field.is_empty() {
                    2
                } else {
                    2 + u32::from(modifier.position == Position::Head)
                };
                miss.missing.push(lacking);
            }
            miss.surplus &= !taken;
            miss.taken.push(taken);
        }
        // A form that knows every word is nearer than one that lacks none.
        miss.distance +=
            mnemonic.each(miss.surplus).map(|(_, word)| if knows(syntax, word) { 1 } else { 3 }).sum::<u32>();
        miss
    }

    /// The unused words that are in `choice`, and the words of `choice` that are not written.
    fn fit(&self, mnemonic: &Mnemonic<'_>, choice: &'static str) -> (WordSet, Vec<&'static str>) {
        let (mut taken, mut lacking) = (0, Vec::new());
        for wanted in split_words(choice) {
            match mnemonic.each(self.surplus & !taken).find(|(_, word)| word.text == wanted) {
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

fn with_line(fault: Diagnostic, syntax: &Syntax) -> Box<Diagnostic> {
    Box::new(fault.with_note(format!("the nearest form is `{}`", syntax.line)))
}

/// The error for a mnemonic that fits no form.
#[cold]
pub(super) fn modifiers(mnemonic: &Mnemonic<'_>, table: &Table) -> Box<Diagnostic> {
    let mut misses = Vec::new();
    table.for_each(Some(mnemonic.opcode()), &mut |syntax, _| misses.push(Miss::new(mnemonic, syntax)));
    misses.sort_by_key(|miss| miss.distance);
    let Some(nearest) = misses.first() else { return unknown_opcode(&mnemonic.words[0], table) };
    if let Some(miss) = misses.iter().find(|miss| mnemonic.assign_with(miss.syntax, false).is_some()) {
        return with_line(out_of_order(mnemonic, miss.syntax), miss.syntax);
    }
    let is_unknown = |word: &&Word<'_>| !misses.iter().any(|miss| knows(miss.syntax, word));
    let fault = if let Some(word) = mnemonic.words.iter().find(is_unknown) {
        let known = misses.iter().flat_map(|miss| miss.syntax.mnemonic()).flat_map(Modifier::words);
        let message = format!("`{}` has no modifier {}", name(nearest.syntax, mnemonic), quoted(word.text));
        let fault = Diagnostic::new(Code::Modifiers, word.span, message)
            .suggest(word.text, known.flat_map(|it| split_words(it)));
        offer_missing(fault, nearest)
    } else if let Some((_, word)) = mnemonic.each(nearest.surplus).last() {
        conflict(mnemonic, word, &misses)
    } else {
        let equally_near = misses.iter().take_while(|miss| miss.distance == nearest.distance && miss.surplus == 0);
        let mut choices: Vec<&str> = Vec::new();
        for choice in equally_near.flat_map(|miss| miss.missing.first()).flatten() {
            choices.extend((!choices.contains(choice)).then_some(*choice));
        }
        let message = format!("`{}` lacks a modifier: {}", name(nearest.syntax, mnemonic), one_of(&choices));
        Diagnostic::new(Code::Modifiers, whole(mnemonic), message)
    };
    with_line(fault, nearest.syntax)
}

/// The form's dotted name, if the statement begins with it.
fn name<'a>(syntax: &Syntax, mnemonic: &Mnemonic<'a>) -> &'a str {
    let is_written = split_words(syntax.opcode).all(|wanted| mnemonic.words.iter().any(|word| word.text == wanted));
    if is_written && !syntax.opcode.is_empty() { syntax.opcode } else { mnemonic.opcode() }
}

fn whole(mnemonic: &Mnemonic<'_>) -> Span {
    mnemonic.words[0].span.to(mnemonic.words[mnemonic.words.len() - 1].span)
}

fn offer_missing(fault: Diagnostic, nearest: &Miss) -> Diagnostic {
    match nearest.missing.first() {
        Some(choices) if fault.help().is_none() => {
            fault.with_help(format!("in its place, the form takes {}", one_of(choices)))
        }
        _ => fault,
    }
}

fn unknown_opcode(word: &Word<'_>, table: &Table) -> Box<Diagnostic> {
    let mut known = Vec::new();
    table.for_each(None, &mut |syntax, _| known.extend(syntax.modifiers[0].words()));
    Box::new(
        Diagnostic::new(Code::UnknownOpcode, word.span, format!("unknown opcode {}", quoted(word.text)))
            .suggest(word.text, known),
    )
}

fn out_of_order(mnemonic: &Mnemonic<'_>, syntax: &'static Syntax) -> Diagnostic {
    let values = mnemonic.assign_with(syntax, false).unwrap_or_default();
    let spell = |only_head: bool| -> String {
        let modifiers = syntax.mnemonic().iter().zip(values);
        modifiers
            .filter(|(it, _)| !only_head || it.position == Position::Head)
            .map(|(it, value)| it.word(value))
            .collect()
    };
    let head = spell(true);
    let has_head =
        split_words(&head).enumerate().all(|(at, word)| at < mnemonic.glued && mnemonic.words[at].text == word);
    let message = if has_head {
        "types, state spaces and layouts each keep the order of the Syntax line".into()
    } else {
        format!("`{head}` is one name: its words come first, in this order, with no space between")
    };
    Diagnostic::new(Code::Modifiers, whole(mnemonic), message).with_help(format!("write `{}`", spell(false)))
}

/// The error for a `word` that some form knows, but that the nearest has no room for.
fn conflict(mnemonic: &Mnemonic<'_>, word: &Word<'_>, misses: &[Miss]) -> Diagnostic {
    let nearest = &misses[0];
    let mut slots = nearest.syntax.mnemonic().iter().zip(&nearest.taken);
    let occupant =
        slots.rfind(|(modifier, _)| modifier.has_word(word.text)).and_then(|(_, taken)| mnemonic.each(*taken).next());
    let never_meets =
        |other: &&Word<'_>| !misses.iter().any(|miss| knows(miss.syntax, word) && knows(miss.syntax, other));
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
    let first_best = candidates.iter().rev().map(attempt).max_by_key(|((argument, _), _)| *argument);
    let ((at, slot), candidate) = first_best.expect("the modifiers fit a form");
    let opcode = quoted(&text[mnemonic.range()]);
    let is_surplus = |expected: &Expected| expected.is_wanted.is_none() && arguments.len() > written_slots(candidate);
    let expected =
        candidate.expected.get(slot).filter(|expected| expected.is_wanted != Some(false) && !is_surplus(expected));
    let fault = match (arguments.get(at), expected) {
        (Some(argument), Some(expected)) => {
            let subject = subject(text, expected, &arguments[..at], argument);
            wrong_shape(text, &subject, argument, expected, candidate)
        }
        (Some(argument), None) => {
            let fault = Diagnostic::new(Code::Operands, argument.span, format!("too many operands for {opcode}"));
            let needs_modifier = candidate.expected.iter().rev().find(|it| it.is_wanted == Some(false));
            let environment = Environment::new(candidate.syntax, &candidate.values);
            match needs_modifier.and_then(|it| Some((it.slot.name, environment.remedies(it.slot.present?)))) {
                Some((name, words)) if !words.is_empty() => {
                    fault.with_help(format!("`{name}` needs {}", one_of(&words)))
                }
                _ => fault,
            }
        }
        (None, _) => {
            let end = Span::new(statement.end - 1, statement.end);
            let name = candidate.expected.get(slot).map_or("", |expected| expected.slot.name);
            Diagnostic::new(Code::Operands, end, format!("too few operands for {opcode}"))
                .label(format!("`{name}` is missing"))
        }
    };
    with_line(fault, candidate.syntax)
}

/// The most operands that can be written.
fn written_slots(candidate: &Candidate) -> usize {
    candidate.expected.iter().filter(|it| it.is_wanted != Some(false) && it.slot.place != Place::VectorNext).count()
}

/// How a message names an operand: as the manual does, or, where that has only `_` or a number, by its position.
fn subject(text: &str, expected: &Expected, before: &[Argument], argument: &Argument) -> String {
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
    expected: &Expected,
    candidate: &Candidate,
) -> Diagnostic {
    let slot = expected.slot;
    let fault = |span, message| Diagnostic::new(Code::Operands, span, message);
    let must_be = |wanted: &str| fault(argument.span, format!("{subject} must be {wanted}"));
    let selector = slot.selector.map(|index| &candidate.syntax.modifiers[usize::from(index)]);
    match slot.place {
        Place::VectorFirst => fault(argument.span, format!("expected the vector that begins with `{}`", slot.name)),
        place if place != argument.place => match (place, argument.place) {
            (Place::AfterPipe, _) => must_be("there, after a `|`"),
            (_, Place::AfterPipe) => fault(argument.span, "no second result can follow a `|` here".into()),
            (Place::TupleFirst, _) => must_be("the first of several members in brackets"),
            (Place::TupleNext, _) => must_be("inside the brackets"),
            _ => fault(argument.span, "the brackets hold more members than the form has".into()),
        },
        _ if !slot.values.is_empty() => must_be(&one_of(&slot.values.iter().map(i64::to_string).collect::<Vec<_>>())),
        _ if !expected.shapes.has(argument.shape) => {
            must_be(&describe(expected.shapes)).label(format!("this is {}", describe(argument.shape)))
        }
        _ if argument.minus && slot.minus.is_none() => {
            fault(argument.span, format!("{subject} cannot have a minus sign"))
        }
        _ => match selector.map(|selector| &selector.choices) {
            None => {
                fault(argument.selector, format!("{subject} takes no {}", quoted(&text[argument.selector.range()])))
            }
            Some(Choices::Words(words, _)) => must_be(&format!("followed by {}", one_of(words))),
            Some(Choices::Lanes { prefix, digits, radix }) => {
                must_be(&format!("followed by `.{prefix}` and {digits} digits below {radix}"))
            }
        },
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
    let common = named(&NAMES[..COMMON]);
    if common.is_empty() { named(&NAMES[COMMON..]) } else { common }.join(" or ")
}
