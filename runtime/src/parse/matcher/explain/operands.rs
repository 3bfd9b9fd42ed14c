//! Words the error for operands that fit none of the candidate forms, and looks for a fix: a swap, brackets, braces or
//! another modifier.

use std::cmp::Reverse;

use super::{WrittenOperands, with_any_help, with_nearest_form};
use crate::diagnostic::{Code, Diagnostic, one_of, quoted};
use crate::parse::PtxTokenStream;
use crate::parse::matcher::Mnemonic;
use crate::parse::matcher::bind::{Candidate, ExpectedOperand};
use crate::table::{Argument, Catalog, Choices, Place, Shapes};
use crate::text::Span;

/// The most operands that are tried as one vector in braces.
const LONGEST_VECTOR: usize = 8;

/// A statement whose operands do not fit.
pub(in crate::parse::matcher) struct UnmatchedOperands<'a> {
    pub(in crate::parse::matcher) written: WrittenOperands<'a>,
    pub(in crate::parse::matcher) mnemonic: Span,
    pub(in crate::parse::matcher) statement: Span,
    pub(in crate::parse::matcher) candidates: &'a [Candidate],
    pub(in crate::parse::matcher) has_lists: bool,
}

#[cold]
pub(in crate::parse::matcher) fn operands(unmatched: &UnmatchedOperands<'_>, catalog: Catalog) -> Box<Diagnostic> {
    // The nearest form is the first candidate that takes the most operands.
    let attempts =
        unmatched.candidates.iter().map(|candidate| (unmatched.written.bind(candidate, true).0.stuck, candidate));
    let nearest = attempts.min_by_key(|((argument, _), _)| Reverse(*argument));
    let ((at, slot), candidate) = nearest.expect("the modifiers fit a form");
    let (error, plain_fix) = unmatched.error(candidate, at, slot);
    let help = unmatched.other_operands(at).or_else(|| {
        let advice = unmatched.other_modifiers(catalog)?;
        Some(format!("{} {advice}", plain_fix.unwrap_or("for these operands,")))
    });
    with_nearest_form(with_any_help(error, help), candidate.syntax)
}

impl UnmatchedOperands<'_> {
    fn text(&self, span: Span) -> &str {
        &self.written.text[span.range()]
    }

    /// The error for the argument `at`, which was last tried in `slot`. If the number of operands is wrong, also
    /// returns the start of the help.
    fn error(&self, candidate: &Candidate, at: usize, slot: usize) -> (Diagnostic, Option<&'static str>) {
        let arguments = self.written.arguments;
        let opcode = quoted(self.text(self.mnemonic));
        let Some(argument) = arguments.get(at) else {
            let semicolon = Span::new(self.statement.end - 1, self.statement.end);
            let name = candidate.expected.get(slot).map_or("", |expected| expected.slot.name);
            let message = format!("too few operands for {opcode}: `{name}` is missing");
            return (Diagnostic::new(Code::Operands, semicolon, message), Some("add it, or else"));
        };
        let has_room =
            |expected: &ExpectedOperand| expected.is_wanted.unwrap_or(arguments.len() <= written_slots(candidate));
        match candidate.expected.get(slot) {
            Some(expected) if has_room(expected) => {
                let subject = subject(expected, &arguments[..at], argument);
                (wrong_shape(self.written.text, &subject, argument, expected, candidate), None)
            }
            _ => {
                let error = Diagnostic::new(Code::Operands, argument.span, format!("too many operands for {opcode}"));
                (error, Some("remove it, or else"))
            }
        }
    }

    /// Advice on the change of one modifier that makes these operands fit.
    fn other_modifiers(&self, catalog: Catalog) -> Option<String> {
        let mnemonic = Mnemonic::read(self.written.text, self.mnemonic);
        let mut fixes = mnemonic.fixes(catalog);
        // Whether the registers would fit another type is not known here.
        fixes.retain(|fix| !mnemonic.changes_meaning(fix.edit) && self.written.fit(fix.syntax, fix.values));
        mnemonic.advice(&mnemonic.likeliest(&fixes, catalog), None)
    }

    /// Advice on the change of order, brackets or braces that makes the operands fit. `at` is the operand that does not
    /// fit.
    fn other_operands(&self, at: usize) -> Option<String> {
        let arguments = self.written.arguments;
        let argument = arguments.get(at)?;
        if arguments.len() > 2 * LONGEST_VECTOR || !argument.selector.is_empty() {
            return None;
        }
        let written = self.text(argument.span);
        // Among plain sources, another order would fit by chance.
        let stands_out = |it: &Argument| it.shape.has(Shapes::BRACKETS | Shapes::BRACES);
        for other in &arguments[at + 1..] {
            let other_text = self.text(other.span);
            if (at == 0 || stands_out(argument) || stands_out(other))
                && self.fits_with(&[(argument.span, other_text), (other.span, written)])
            {
                return Some(format!("swap {} and {}", quoted(written), quoted(other_text)));
            }
        }
        let bracketed = format!("[{written}]");
        if self.fits_with(&[(argument.span, &bracketed)]) {
            return Some(format!("write {}", quoted(&bracketed)));
        }
        let vectors = self.vectors(at);
        if vectors.is_empty() { None } else { Some(format!("a vector goes in braces: {}", vectors.join(" or "))) }
    }

    /// The runs of operands that would fit as one vector, in braces. A vector of one element is tried only for the
    /// operand `at`.
    fn vectors(&self, at: usize) -> Vec<String> {
        let mut vectors = Vec::new();
        for length in 1..=LONGEST_VECTOR {
            for (first, run) in self.written.arguments.windows(length).enumerate() {
                let elements: Vec<_> = run.iter().map(|argument| self.text(argument.span)).collect();
                let vector = format!("{{{}}}", elements.join(", "));
                if (length > 1 || first == at) && self.fits_with(&[(run[0].span.to(run[length - 1].span), &vector)]) {
                    vectors.push(quoted(&vector));
                }
            }
        }
        vectors
    }

    /// Whether a candidate takes the operands after each span in `changes` is replaced with its text. The spans are in
    /// ascending order.
    fn fits_with(&self, changes: &[(Span, &str)]) -> bool {
        let mut text = String::new();
        let mut done = self.mnemonic.end;
        for (span, new) in changes {
            text.extend([self.text(Span::new(done, span.start)), new]);
            done = span.end;
        }
        text.push_str(self.text(Span::new(done, self.statement.end)));
        let mut stream = PtxTokenStream::at(&text, 0);
        if stream.arguments(self.has_lists).is_err() {
            return false;
        }
        let changed = WrittenOperands { text: &text, arguments: &stream.matcher.arguments };
        self.candidates.iter().any(|candidate| changed.fit(candidate.syntax, candidate.values))
    }
}

/// The most operands that can be written.
fn written_slots(candidate: &Candidate) -> usize {
    candidate.expected.iter().filter(|it| it.is_wanted != Some(false) && it.slot.place != Place::VectorNext).count()
}

/// How a message refers to an operand: by its name in the manual, or by its position if the manual has only `_` or a
/// number.
fn subject(expected: &ExpectedOperand, before: &[Argument], argument: &Argument) -> String {
    const ORDINALS: [&str; 8] = ["first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth"];
    if !expected.slot.field.is_empty() {
        return format!("`{}`", expected.slot.name);
    }
    let begins_an_operand = |it: &Argument| matches!(it.place, Place::Next | Place::TupleFirst | Place::VectorFirst);
    let position = before.iter().filter(|it| begins_an_operand(it)).count();
    match ORDINALS.get(position) {
        Some(ordinal) if argument.place == Place::Next => format!("the {ordinal} operand"),
        _ => "this operand".into(),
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
    let error = |span, message| Diagnostic::new(Code::Operands, span, message);
    let must_be = |wanted: &str| error(argument.span, format!("{subject} must be {wanted}"));
    if slot.place == Place::VectorFirst {
        return error(argument.span, format!("expected the vector that begins with `{}`", slot.name));
    }
    if slot.place != argument.place {
        return match (slot.place, argument.place) {
            (Place::AfterPipe, _) => must_be("there, after a `|`"),
            (_, Place::AfterPipe) => error(argument.span, "no second result can follow a `|` here".into()),
            (Place::TupleFirst, _) => must_be("the first of several members in brackets"),
            (Place::TupleNext, _) => must_be("inside the brackets"),
            _ => error(argument.span, "the brackets hold more members than the form has".into()),
        };
    }
    if !slot.values.is_empty() {
        let values: Vec<String> = slot.values.iter().map(i64::to_string).collect();
        return must_be(&format!("{}, not {}", one_of(&values), quoted(&text[argument.span.range()])));
    }
    if !expected.shapes.has(argument.shape) {
        if argument.shape == Shapes::VECTOR_WITH_SINK && expected.shapes.has(Shapes::VECTOR) {
            return error(argument.span, format!("{subject} cannot have `_` among its elements"));
        }
        return must_be(&format!("{}, not {}", describe(expected.shapes), describe(argument.shape)));
    }
    if argument.minus && slot.minus.is_none() {
        return error(argument.span, format!("{subject} cannot have a minus sign"));
    }
    let Some(selector) = slot.selector else {
        return error(argument.selector, format!("{subject} takes no {}", quoted(&text[argument.selector.range()])));
    };
    match &candidate.syntax.modifiers[usize::from(selector)].choices {
        Choices::Words(words) => must_be(&format!("followed by {}", one_of(words))),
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
        (Shapes::NOT, "a name with `!`"),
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
