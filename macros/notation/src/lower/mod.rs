//! Builds the model: works out what each fact says about each form.
//!
//! A fact may name a word that only some of its forms have, but not one that none has. So each look-up notes the
//! reference that it found, and a fact is lowered whole even where it is then left out.

mod effects;
mod facts;
mod operands;
mod roles;
mod terms;

use std::collections::HashSet;

use crate::diagnostic::Diagnostics;
use crate::model::{Form, Instruction, Modifier, ModifierKind};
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

    let forms = forms.iter().map(|form| Lowering { form, found: &mut found }.lower(&name)).collect();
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
    /// The references that this or an earlier form has.
    found: &'a mut HashSet<usize>,
}

impl Lowering<'_> {
    fn lower(mut self, instruction: &str) -> Form {
        let form = self.form;
        let operands: Vec<_> = (0..form.operands.len()).map(|index| self.operand(index)).collect();
        let indirect_accesses = self.indirect_accesses();
        let effects = self.effects(&operands, &indirect_accesses);
        Form {
            name: format!("{instruction}{}", form.variant),
            variant: form.variant.clone(),
            location: form.source.opcode.location,
            docs: form.source.attributes.docs.clone(),
            line: form.source.line.clone(),
            opcode: form.opcode.clone(),
            is_boxed: form.attributes.iter().any(|attributes| attributes.is_boxed),
            modifiers: form.modifiers.iter().map(modifier).collect(),
            operands,
            requirements: self.requirements(),
            rules: self.rules(),
            uniform: self.uniform(),
            registers: self.registers(),
            effects,
            indirect_accesses,
        }
    }

    fn note_found(&mut self, reference: &read::Reference) {
        self.found.insert(reference.id);
    }
}

fn modifier(modifier: &resolve::Modifier<'_>) -> Modifier {
    let field = modifier.field.clone();
    let kind = match modifier.kind {
        resolve::ModifierKind::Fixed => ModifierKind::Fixed(modifier.choices[0].clone()),
        resolve::ModifierKind::Flag => ModifierKind::Flag { field, words: modifier.choices[0].clone() },
        resolve::ModifierKind::Set => {
            ModifierKind::Set { field, placeholder: modifier.name.clone(), set: modifier.set }
        }
    };
    Modifier { kind, presence: modifier.presence, position: modifier.position }
}

/// The index of a modifier or an operand, as the model holds it.
fn narrow(index: usize) -> u8 {
    u8::try_from(index).expect("a form beyond `MAX_MODIFIERS` or `MAX_OPERANDS` was refused")
}
