//! Infers from a Syntax line which operands are results, for operands that no fact describes.
//!
//! PTX puts results first. So the first operand is one, unless its name says otherwise or it stands alone. Where an
//! address follows, so are all the operands before it: `ld.red r, redval, [taddr]`.

use crate::read::Shape;
use crate::resolve::{Form, Operand};
use crate::table::{Place, Role};
use crate::vocabulary::conventions;

/// The role of an operand that no declaration is about.
pub fn conventional_role(form: &Form<'_>, index: usize) -> Role {
    let operand = &form.operands[index];
    let is_result = operand.source.place == Place::AfterPipe || index < leading_results(form);
    if is_result { Role::Written } else { Role::Read }
}

/// How many operands at the start of the line are results.
fn leading_results(form: &Form<'_>) -> usize {
    let [first, rest @ ..] = &form.operands[..] else { return 0 };
    let has_result_name = is_plain(first) && conventions::RESULT_NAMES.contains(&first.source.name.as_str());
    // A block that names its results has named them all.
    if declares_a_result(form) {
        return has_result_name.into();
    }
    if !has_result_name && !is_in_place_of_a_result(first, rest) {
        return 0;
    }
    let before_address = form.operands.iter().position(begins_an_address);
    if let Some(count) = before_address
        && form.operands[..count].iter().all(can_be_result)
    {
        return count;
    }
    1 + rest.iter().take_while(|operand| operand.source.place == Place::VectorNext).count()
}

fn declares_a_result(form: &Form<'_>) -> bool {
    let mut declarations = form.attributes.iter().flat_map(|attributes| &attributes.declarations);
    declarations.any(|declaration| {
        let is_own = |name: &str| form.operands.iter().any(|operand| operand.source.name == name);
        declaration.role != Role::Read && declaration.names.iter().any(|name| is_own(&name.text))
    })
}

fn is_in_place_of_a_result(first: &Operand<'_>, rest: &[Operand<'_>]) -> bool {
    // What stands before a list of arguments is called.
    let has_sources = rest.first().is_some_and(|second| second.source.shape != Shape::List);
    has_sources && can_be_result(first)
}

fn can_be_result(operand: &Operand<'_>) -> bool {
    let source = operand.source;
    let can_hold_one = matches!(source.shape, Shape::Value | Shape::Braces | Shape::List | Shape::Sink);
    can_hold_one
        && operand.values.is_empty()
        && !begins_an_address(operand)
        && !conventions::names_a_source(&source.name)
}

fn is_plain(operand: &Operand<'_>) -> bool {
    operand.source.shape == Shape::Value && operand.source.place == Place::Next
}

fn begins_an_address(operand: &Operand<'_>) -> bool {
    operand.source.shape == Shape::Address || operand.source.place == Place::TupleFirst
}
