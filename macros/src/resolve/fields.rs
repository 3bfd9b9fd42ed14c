//! Names fields, and the enums of sets.

use super::spelling::{camel, snake, stem};
use super::{Form, Modifier, ModifierKind, SetEnum};
use crate::errors::Errors;
use crate::vocabulary;

pub fn name_fields(form: &mut Form<'_>, errors: &mut Errors) {
    let mut taken: Vec<String> = Vec::new();
    for operand in form.operands.iter_mut().filter(|operand| operand.has_field()) {
        operand.field = snake(&operand.source.name);
        if taken.contains(&operand.field) {
            errors.add(
                operand.source.span,
                format!("the form has two operands named `{}`; rename one", operand.source.name),
            );
        }
        operand.field = unique(operand.field.clone(), "_", &mut taken);
    }
    let names: Vec<_> = form.modifiers.iter().map(|it| (it.kind, it.name.clone())).collect();
    for (index, modifier) in form.modifiers.iter_mut().enumerate().filter(|(_, it)| it.kind != ModifierKind::Fixed) {
        let sets = |range: &[(ModifierKind, String)], is_like: &dyn Fn(&str) -> bool| {
            range.iter().filter(|(kind, name)| *kind == ModifierKind::Set && is_like(name)).count()
        };
        let twins = |range| sets(range, &|name| name == modifier.name);
        let shares_stem = sets(&names, &|name| stem(name) == stem(&modifier.name)) > twins(&names);
        let mut field = snake(if modifier.kind == ModifierKind::Flag || shares_stem {
            &modifier.name
        } else {
            stem(&modifier.name)
        });
        if twins(&names) > 1 {
            // As in `mma`, where the first is matrix A's and the second is B's.
            field = format!("{}_{}", field.trim_end_matches('_'), char::from(b'a' + twins(&names[..index]) as u8 % 26));
        }
        let is_space = modifier.choices.iter().all(|choice| vocabulary::is_space(&choice[1..]));
        modifier.field = unique(field, if is_space { "_space" } else { "_modifier" }, &mut taken);
    }
}

fn unique(mut name: String, suffix: &str, taken: &mut Vec<String>) -> String {
    while taken.contains(&name) {
        name += suffix;
    }
    taken.push(name.clone());
    name
}

/// One enum for each distinct list of members. Sets that a `#[name]` tells apart stay apart.
pub fn name_enums<'a>(instruction: &str, forms: &mut [Form<'a>], errors: &mut Errors) -> Vec<SetEnum> {
    let chosen = |modifier: &Modifier<'a>| modifier.set.and_then(|set| set.attributes.name.as_ref());
    let mut taken: Vec<_> = forms.iter().map(|form| format!("{instruction}{}", form.variant)).collect();
    taken.extend([instruction, "Box", "Option", "Result", "String"].map(String::from));
    let mut enums: Vec<SetEnum> = Vec::new();
    for by_attribute in [true, false] {
        for Form { modifiers, variant, .. } in forms.iter_mut() {
            for modifier in
                modifiers.iter_mut().filter(|it| it.kind == ModifierKind::Set && chosen(it).is_some() == by_attribute)
            {
                let is_it = |known: &SetEnum| {
                    known.has_members_of(modifier) && chosen(modifier).is_none_or(|(name, _)| *name == known.name)
                };
                let index = enums.iter().position(is_it).unwrap_or_else(|| {
                    let name = match chosen(modifier) {
                        Some((name, span)) if taken.contains(name) => {
                            errors.add(*span, format!("another type of this block is already named `{name}`"));
                            name.clone()
                        }
                        Some((name, _)) => name.clone(),
                        // Not `Vec`, which a glob import would hide.
                        None if stem(&modifier.name) == "vec" && !taken.iter().any(|it| it == "Vector") => {
                            "Vector".into()
                        }
                        None => {
                            let name = camel(stem(&modifier.name));
                            if taken.contains(&name) || name == "Vec" { format!("{variant}{name}") } else { name }
                        }
                    };
                    enums.push(SetEnum::new(unique(name, "Set", &mut taken), modifier));
                    enums.len() - 1
                });
                modifier.rust_type = enums[index].name.clone();
                modifier.choices = enums[index].members.iter().map(|(_, spelling)| spelling.clone()).collect();
            }
        }
    }
    enums
}

impl SetEnum {
    fn new(name: String, modifier: &Modifier<'_>) -> Self {
        let mut taken = Vec::new();
        let member = |choice: &String| {
            // `.kind::f16` in `.kind` is `F16`. It depends on no other member, so a new one renames nothing.
            let repeats_name =
                |(prefix, _): &(&str, &str)| modifier.name.starts_with(prefix) && !vocabulary::is_space(&prefix[1..]);
            let short = choice
                .split_once("::")
                .filter(|(prefix, _)| prefix.len() > 1)
                .filter(repeats_name)
                .map_or(&**choice, |(_, rest)| rest);
            (unique(camel(short), "_", &mut taken), choice.clone())
        };
        let docs = modifier.set.map(|set| set.attributes.docs.clone()).unwrap_or_default();
        let members = modifier.choices.iter().map(member).collect();
        Self { name, placeholder: modifier.name.clone(), docs, members, template: modifier.template }
    }

    fn has_members_of(&self, modifier: &Modifier<'_>) -> bool {
        self.template == modifier.template
            && self.members.len() == modifier.choices.len()
            && self.members.iter().all(|(_, spelling)| modifier.choices.contains(spelling))
    }
}
