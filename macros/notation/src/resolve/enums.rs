//! Makes one enum for each distinct list of members. Sets that a `#[name]` tells apart stay apart.

use std::collections::HashSet;

use super::{Form, Modifier, ModifierKind, Names};
use crate::diagnostic::Diagnostics;
use crate::model::{Member, Members, Set};
use crate::spelling::{camel, stem};
use crate::token::Text;
use crate::vocabulary::StateSpace;

/// Types of Rust's prelude, which an enum would hide.
const PRELUDE: [&str; 4] = ["Box", "Option", "Result", "String"];

/// Returns the enums. Each modifier that uses one gets its index, and has its choices put into that enum's order.
pub fn name_enums(instruction: &str, forms: &mut [Form<'_>], diagnostics: &mut Diagnostics) -> Vec<Set> {
    let mut enums = Enums { sets: Vec::new(), names: Names::default(), diagnostics };
    enums.names.taken.insert(instruction.to_owned());
    enums.names.taken.extend(forms.iter().map(|form| format!("{instruction}{}", form.variant)));
    enums.names.taken.extend(PRELUDE.map(String::from));

    // Chosen names first, so that a set without one shares their enums.
    for has_chosen_name in [true, false] {
        for form in forms.iter_mut() {
            for modifier in &mut form.modifiers {
                if modifier.kind == ModifierKind::Set && chosen_name(modifier).is_some() == has_chosen_name {
                    enums.assign(modifier, &form.variant);
                }
            }
        }
    }
    enums.sets
}

struct Enums<'d> {
    sets: Vec<Set>,
    names: Names,
    diagnostics: &'d mut Diagnostics,
}

impl Enums<'_> {
    fn assign(&mut self, modifier: &mut Modifier<'_>, form_variant: &str) {
        let choices = modifier.choices.iter().collect();
        modifier.set = match self.sets.iter().position(|set| serves(set, modifier, &choices)) {
            Some(index) => index,
            None => self.add(modifier, form_variant),
        };
        if let Members::Listed(members) = &self.sets[modifier.set].members {
            modifier.choices = members.iter().map(|member| member.words.clone()).collect();
        }
    }

    fn add(&mut self, modifier: &Modifier<'_>, form_variant: &str) -> usize {
        let name = self.preferred_name(modifier, form_variant);
        self.sets.push(Set {
            name: self.names.take(name, "Set"),
            placeholder: modifier.name.clone(),
            docs: modifier.definition.map(|set| set.attributes.docs.clone()).unwrap_or_default(),
            members: members(modifier),
        });
        self.sets.len() - 1
    }

    fn preferred_name(&mut self, modifier: &Modifier<'_>, form_variant: &str) -> String {
        if let Some(Text { value: name, location }) = chosen_name(modifier) {
            if self.names.is_taken(name) {
                self.diagnostics.add(*location, format!("another type of this block is already named `{name}`"));
            }
            return name.clone();
        }
        // Never `Vec`, which a glob import would hide.
        let stem = stem(&modifier.name);
        if stem == "vec" && !self.names.is_taken("Vector") {
            return "Vector".into();
        }
        let name = camel(stem);
        if self.names.is_taken(&name) || name == "Vec" { format!("{form_variant}{name}") } else { name }
    }
}

fn chosen_name<'a>(modifier: &Modifier<'a>) -> Option<&'a Text> {
    modifier.definition?.attributes.name.as_ref()
}

/// Whether `set` can be the type of `modifier`, which has these `choices`.
fn serves(set: &Set, modifier: &Modifier<'_>, choices: &HashSet<&String>) -> bool {
    if chosen_name(modifier).is_some_and(|chosen| chosen.value != set.name) {
        return false;
    }
    match &set.members {
        Members::Template(template) => modifier.template == Some(*template),
        Members::Listed(members) => {
            members.len() == modifier.choices.len() && members.iter().all(|it| choices.contains(&it.words))
        }
    }
}

fn members(modifier: &Modifier<'_>) -> Members {
    if let Some(template) = modifier.template {
        return Members::Template(template);
    }
    let mut variants = Names::default();
    let mut members = Vec::new();
    for choice in &modifier.choices {
        let variant = variants.take(camel(without_set_name(choice, &modifier.name)), "_");
        members.push(Member { variant, words: choice.clone() });
    }
    Members::Listed(members)
}

/// `.kind::f16` in `.kind` is `f16`. It depends on no other member, so a new one renames nothing.
fn without_set_name<'c>(choice: &'c str, set_name: &str) -> &'c str {
    let Some((prefix, rest)) = choice.split_once("::") else { return choice };
    let repeats_name = prefix.len() > 1 && set_name.starts_with(prefix);
    if repeats_name && StateSpace::from_word(prefix).is_none() { rest } else { choice }
}
