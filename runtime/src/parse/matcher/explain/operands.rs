//! The words for operands that fit none of the forms that the modifiers allow.

use std::cmp::Reverse;

use super::{Written, with_any_help, with_nearest_form};
use crate::diagnostic::{Code, Diagnostic, one_of, quoted};
use crate::parse::PtxTokenStream;
use crate::parse::matcher::Mnemonic;
use crate::parse::matcher::bind::{Candidate, ExpectedOperand};
use crate::table::{Argument, Catalog, Choices, Place, Shapes};
use crate::text::Span;

/// Braces are tried around at most so many operands.
const LONGEST_VECTOR: usize = 8;

/// A statement whose operands do not fit.
pub(in crate::parse::matcher) struct Misfit<'a> {
    pub(in crate::parse::matcher) written: Written<'a>,
    pub(in crate::parse::matcher) mnemonic: Span,
    pub(in crate::parse::matcher) statement: Span,
    pub(in crate::parse::matcher) candidates: &'a [Candidate],
    pub(in crate::parse::matcher) has_lists: bool,
}

#[cold]
pub(in crate::parse::matcher) fn operands(misfit: &Misfit<'_>, catalog: Catalog) -> Box<Diagnostic> {
    // The nearest form is the first of those that take the most operands.
    let attempts = misfit.candidates.iter().map(|candidate| (misfit.written.bind(candidate, true).0.stuck, candidate));
    let nearest = attempts.min_by_key(|((argument, _), _)| Reverse(*argument));
    let ((at, slot), candidate) = nearest.expect("the modifiers fit a form");
    let (fault, plain_fix) = misfit.fault(candidate, at, slot);
    let help = misfit.other_operands(at).or_else(|| {
        let advice = misfit.other_modifiers(catalog)?;
        Some(format!("{} {advice}", plain_fix.unwrap_or("for these operands,")))
    });
    with_nearest_form(with_any_help(fault, help), candidate.syntax)
}

impl Misfit<'_> {
    fn text(&self, span: Span) -> &str {
        &self.written.text[span.range()]
    }

    /// The error for the argument `at`, which was last tried in `slot`. If the count is wrong, also its plain fix.
    fn fault(&self, candidate: &Candidate, at: usize, slot: usize) -> (Diagnostic, Option<&'static str>) {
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
                let fault = Diagnostic::new(Code::Operands, argument.span, format!("too many operands for {opcode}"));
                (fault, Some("remove it, or else"))
            }
        }
    }

    /// The change of one modifier that makes these operands fit.
    fn other_modifiers(&self, catalog: Catalog) -> Option<String> {
        let mnemonic = Mnemonic::read(self.written.text, self.mnemonic);
        let mut fixes = mnemonic.fixes(catalog);
        // Whether the registers would fit another type is not known here.
        fixes.retain(|fix| !mnemonic.is_drastic(fix.edit) && self.written.fit(fix.syntax, fix.values));
        mnemonic.advice(&mnemonic.likeliest(&fixes, catalog), None)
    }

    /// The change of order, brackets or braces that makes the operands fit. The one `at` does not.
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

    /// The runs of operands that fit as one vector. A run of one is tried only for the operand `at`.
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

    /// Whether a form takes the operands once these spans, in ascending order, have another text.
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
        let changed = Written { text: &text, arguments: &stream.matcher.arguments };
        self.candidates.iter().any(|candidate| changed.fit(candidate.syntax, candidate.values))
    }
}

/// The most operands that can be written.
fn written_slots(candidate: &Candidate) -> usize {
    candidate.expected.iter().filter(|it| it.is_wanted != Some(false) && it.slot.place != Place::VectorNext).count()
}

/// How a message names an operand: as the manual does, or, where that has only `_` or a number, by its position.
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
        return must_be(&format!("{}, not {}", one_of(&values), quoted(&text[argument.span.range()])));
    }
    if !expected.shapes.has(argument.shape) {
        if argument.shape == Shapes::VECTOR_WITH_SINK && expected.shapes.has(Shapes::VECTOR) {
            return fault(argument.span, format!("{subject} cannot have `_` among its elements"));
        }
        return must_be(&format!("{}, not {}", describe(expected.shapes), describe(argument.shape)));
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
