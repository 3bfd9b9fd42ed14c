//! Names the fields of a form's struct.

use super::{Form, Modifier, ModifierKind, Names};
use crate::diagnostic::Diagnostics;
use crate::read::Shape;
use crate::spelling::{snake, stem};
use crate::vocabulary::StateSpace;

/// Names the operands' fields first, so that a modifier with the same name gets a suffix.
pub fn name_fields(form: &mut Form<'_>, diagnostics: &mut Diagnostics) {
    let mut names = Names::default();
    for operand in &mut form.operands {
        let source = operand.source;
        if matches!(source.shape, Shape::Sink | Shape::Number(_)) {
            continue;
        }
        let field = snake(&source.name);
        if names.is_taken(&field) {
            diagnostics.add(source.location, format!("the form has two operands named `{}`; rename one", source.name));
        }
        operand.field = Some(names.take(field, "_"));
    }
    for index in 0..form.modifiers.len() {
        if form.modifiers[index].kind == ModifierKind::Fixed {
            continue;
        }
        let field = modifier_field(&form.modifiers, index);
        let modifier = &mut form.modifiers[index];
        let is_space = modifier.choices.iter().all(|choice| StateSpace::from_word(choice).is_some());
        modifier.field = names.take(field, if is_space { "_space" } else { "_modifier" });
    }
}

fn modifier_field(modifiers: &[Modifier<'_>], index: usize) -> String {
    let own = &modifiers[index];
    let is_twin = |other: &&Modifier<'_>| other.kind == ModifierKind::Set && other.name == own.name;
    let shares_stem = |other: &Modifier<'_>| {
        other.kind == ModifierKind::Set && other.name != own.name && stem(&other.name) == stem(&own.name)
    };
    let keeps_counter = own.kind == ModifierKind::Flag || modifiers.iter().any(shares_stem);
    let field = snake(if keeps_counter { &own.name } else { stem(&own.name) });
    if modifiers.iter().filter(is_twin).count() < 2 {
        return field;
    }
    // As in `mma`, where the first is matrix A's and the second is B's.
    let earlier_twins = modifiers[..index].iter().filter(is_twin).count();
    let letter = char::from(b'a' + (earlier_twins % 26) as u8);
    format!("{}_{letter}", field.trim_end_matches('_'))
}
