//! The last test of a pass: the checker must find nothing new in its result.

use foldhash::HashSet;

use super::{EditError, EditErrorKind};
use crate::ast::Module;
use crate::check::Options;
use crate::table::InstructionSet;

/// Refuses a `result` with a kind of fault that none of its `inputs` has, such as an instruction that its target lacks.
pub(super) fn refuse_new_faults<I: InstructionSet>(
    action: &str,
    result: &Module<I>,
    inputs: &[&Module<I>],
) -> Result<(), EditError> {
    let options = Options { keep_all_faults: true, ..Options::default() };
    let faults = result.check_with(options);
    if faults.is_empty() {
        return Ok(());
    }
    let mut old_codes = HashSet::default();
    for input in inputs {
        old_codes.extend(input.check_with(options).iter().map(|fault| fault.code()));
    }
    let Some(fault) = faults.iter().find(|fault| !old_codes.contains(&fault.code())) else { return Ok(()) };
    let mut message = format!("cannot {action}, since the result would not assemble: {}", fault.message());
    if let Some(note) = fault.note() {
        message.push_str(&format!(" ({note})"));
    }
    Err(EditError::new(EditErrorKind::Unsupported, message).at(fault))
}
