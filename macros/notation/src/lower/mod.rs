//! The last stage: applies each fact to each form, and builds the tables and the model.
//!
//! A fact may name a word or an operand that only some of its forms have, but a name that no form has is an error. So
//! each look-up records the reference that it found, and a fact is lowered in full even where it does not apply.

mod effects;
mod facts;
mod operands;
mod roles;
mod semantics;
mod terms;

use std::collections::HashSet;

use crate::diagnostic::Diagnostics;
use crate::model::{Form, Instruction, Members, Set, Template};
use crate::table::{Choices, Modifier, Presence, Syntax, leak, leak_all, leak_str};
use crate::{read, resolve};

pub fn lower(
    block: &read::Block,
    resolved: resolve::Instruction<'_>,
    diagnostics: &mut Diagnostics,
) -> Option<Instruction> {
    let resolve::Instruction { name, forms, sets, mut found } = resolved;
    let first = forms.first()?;
    let title = if first.opcode.is_empty() { first.source.opcode.value.clone() } else { first.opcode.clone() };

    let mut opcodes: Vec<_> = forms.iter().flat_map(|form| form.modifiers[0].choices.clone()).collect();
    opcodes.sort();
    opcodes.dedup();

    let set_choices: Vec<_> = sets.iter().map(|set| (set, choices(set))).collect();
    let forms = forms.iter().map(|form| Lowering { form, found: &mut found }.lower(&name, &set_choices)).collect();
    // After another mistake, a word may be missing only because its form or set is.
    if !diagnostics.has_errors() {
        report_unknown_references(block, &found, diagnostics);
    }
    Some(Instruction { name, title, docs: block.sections[0].docs.clone(), opcodes, forms, sets })
}

fn report_unknown_references(block: &read::Block, found: &HashSet<usize>, diagnostics: &mut Diagnostics) {
    for read::Reference { id, text, location } in &block.references {
        if !found.contains(id) && !block.lacks_subject(*id, found) {
            let what = if text.starts_with('.') { "word or set" } else { "operand" };
            diagnostics.add(*location, format!("no form that this attribute is about has the {what} `{text}`"));
        }
    }
}

/// Lowers one form.
struct Lowering<'a> {
    form: &'a resolve::Form<'a>,
    /// The ids of the references that this or an earlier form has resolved.
    found: &'a mut HashSet<usize>,
}

impl Lowering<'_> {
    fn lower(mut self, instruction: &str, sets: &[(&Set, Choices)]) -> Form {
        let form = self.form;
        let operands = leak_all((0..form.operands.len()).map(|index| self.operand(index)));
        let indirect_accesses = self.indirect_accesses().leak();
        let effects = self.effects(operands, indirect_accesses).map(leak_all);
        let syntax = leak(Syntax {
            name: format!("{instruction}{}", form.variant).leak(),
            module: "",
            is_builtin: false,
            opcode: leak_str(&form.opcode),
            line: leak_str(&form.source.line),
            is_boxed: form.attributes.iter().any(|attributes| attributes.is_boxed),
            modifiers: leak_all(form.modifiers.iter().map(|it| modifier(it, sets))),
            operands,
            requirements: self.requirements().leak(),
            rules: self.rules().leak(),
            uniform: self.uniform().leak(),
            registers: self.registers().leak(),
            effects,
            indirect_accesses,
            computations: self.computations().leak(),
            orders: self.orders().map(leak_all),
            vocabulary: form.vocabulary,
        });
        let docs = form.source.attributes.docs.clone();
        Form { syntax, variant: form.variant.clone(), location: form.source.opcode.location, docs }
    }

    fn note_found(&mut self, reference: &read::Reference) {
        self.found.insert(reference.id);
    }
}

fn choices(set: &Set) -> Choices {
    match set.members {
        Members::Listed(ref members) => Choices::Words(leak_all(members.iter().map(|it| leak_str(&it.words)))),
        Members::Template(Template { prefix, digits, radix }) => Choices::Lanes { prefix, digits, radix },
    }
}

fn modifier(modifier: &resolve::Modifier<'_>, sets: &[(&Set, Choices)]) -> Modifier {
    let resolve::Modifier { presence, position, .. } = *modifier;
    let field = leak_str(&modifier.field);
    let only_choice = || leak_all([leak_str(&modifier.choices[0])]);
    let (rust_type, placeholder, choices) = match modifier.kind {
        resolve::ModifierKind::Fixed => return Modifier::fixed(only_choice(), position),
        resolve::ModifierKind::Flag => ("bool", "", Choices::Words(only_choice())),
        resolve::ModifierKind::Set => {
            let (Set { name, .. }, choices) = sets[modifier.set];
            let rust_type = if presence == Presence::Required { name.clone() } else { format!("Option<{name}>") };
            (leak_str(&rust_type), leak_str(&modifier.name), choices)
        }
    };
    Modifier { field, rust_type, placeholder, choices, presence, position }
}

/// The index of a modifier or an operand, as a table holds it.
fn narrow(index: usize) -> u8 {
    u8::try_from(index).expect("a form beyond `MAX_MODIFIERS` or `MAX_OPERANDS` was refused")
}
