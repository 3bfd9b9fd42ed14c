//! The last step of linking, inlining, extracting and retargeting: the checker must find no new error in the result.
//!
//! A pass may hand on the errors of its input, so that a module with one invalid function can still be worked on. The
//! errors of the input are therefore counted, and each copy of an old error excuses one matching error of the result.

use foldhash::HashMap;

use super::{EditError, EditErrorKind};
use crate::ast::{Module, Name};
use crate::check::Options;
use crate::diagnostic::{Code, Diagnostic, Diagnostics, counted};
use crate::table::InstructionSet;
use crate::text::Spanned;

/// A module whose errors the result of a pass may inherit.
pub(super) struct Input<'a, I> {
    pub(super) module: &'a Module<I>,
    /// How many copies of a function's body the result has, where that is not 1.
    pub(super) copies: HashMap<&'a Name, usize>,
}

impl<'a, I: InstructionSet> Input<'a, I> {
    /// An input of which the result has every function once.
    pub(super) fn whole(module: &'a Module<I>) -> Self {
        Self { module, copies: HashMap::default() }
    }

    /// Adds to `allowed` how often each error of this input may occur in the result.
    fn count_errors(&self, options: Options, allowed: &mut HashMap<Fingerprint, usize>) {
        let mut instructions = Vec::new();
        for function in self.module.functions() {
            let copies = self.copies.get(&function.name).copied().unwrap_or(1);
            let places = function.instructions().map(|instruction| instruction.span.range());
            instructions.extend(places.filter(|place| !place.is_empty()).map(|place| (place, copies)));
        }
        instructions.sort_by_key(|(place, _)| place.start);
        // An error in a directive, or in code that an earlier edit made, cannot be traced to one function.
        let most_copies = self.copies.values().copied().fold(1, usize::max);
        for error in &self.module.check_with(options) {
            let offset = error.span().range().start;
            let copies = match instructions.get(instructions.partition_point(|(place, _)| place.end <= offset)) {
                Some((place, copies)) if place.contains(&offset) => *copies,
                _ => most_copies,
            };
            *allowed.entry(Fingerprint::of(error)).or_default() += copies;
        }
    }
}

/// What stays the same about an error when a pass moves its statement.
#[derive(PartialEq, Eq, Hash)]
struct Fingerprint {
    code: Code,
    /// The message without digits and underscores. A pass renames `x` to `x_1`, and changes the versions and the sums
    /// of bytes that messages quote.
    message: String,
}

impl Fingerprint {
    fn of(error: &Diagnostic) -> Self {
        Self { code: error.code(), message: error.message().replace(|it: char| it.is_ascii_digit() || it == '_', "") }
    }
}

/// Fails if the checker, run with `options`, finds an error in `result` that does not come from one of the `inputs`.
pub(super) fn refuse_new_errors<I: InstructionSet>(
    action: &str,
    result: &Module<I>,
    options: Options,
    inputs: &[Input<'_, I>],
) -> Result<(), EditError> {
    let options = Options { keep_all_faults: !inputs.is_empty(), ..options };
    let mut errors = result.check_with(options);
    if !errors.is_empty() && !inputs.is_empty() {
        let mut allowed = HashMap::default();
        inputs.iter().for_each(|input| input.count_errors(options, &mut allowed));
        errors = without_inherited(errors, allowed);
    }
    // A byte-order mark or a final NUL is a property of the file, which no pass changes.
    let Some(first) = errors.iter().find(|error| error.code() != Code::NotPtx) else { return Ok(()) };
    let note = first.note().map(|note| format!(" ({note})")).unwrap_or_default();
    let others = errors.iter().filter(|error| error.code() != Code::NotPtx).count() + errors.omitted() - 1;
    let more = if others > 0 { format!("; and {}", counted(others, "more error")) } else { String::new() };
    let message = format!("cannot {action}, since the result would not assemble: {}{note}{more}", first.message());
    Err(EditError::new(EditErrorKind::Unsupported, message).at(first).with_diagnostics(errors))
}

fn without_inherited(errors: Diagnostics, mut allowed: HashMap<Fingerprint, usize>) -> Diagnostics {
    let mut new = Diagnostics::default();
    for error in errors {
        match allowed.get_mut(&Fingerprint::of(&error)) {
            Some(count) if *count > 0 => *count -= 1,
            _ => new.push(error),
        }
    }
    new
}

#[cfg(test)]
mod tests {
    use super::*;

    fn error(message: &str) -> Diagnostic {
        Diagnostic::new(Code::Undeclared, Default::default(), message)
    }

    #[test]
    fn an_old_error_excuses_one_error_with_its_message_even_after_a_rename() {
        let mut errors = Diagnostics::default();
        ["`y` is wrong", "`x_1` is wrong", "`x` is wrong"].into_iter().for_each(|message| errors.push(error(message)));
        let new = without_inherited(errors, HashMap::from_iter([(Fingerprint::of(&error("`x` is wrong")), 1)]));
        assert_eq!(Vec::from_iter(new.iter().map(Diagnostic::message)), ["`y` is wrong", "`x` is wrong"]);
    }
}
