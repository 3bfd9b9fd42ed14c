//! Copies the facts of a built-in form to a pasted one.
//!
//! Facts name modifiers and operands by their indices, which differ between the two forms, so each index is mapped.

use crate::table::{
    Access, Declaration, IndirectAccess, Kind, Modifier, Presence, RegisterCount, Requirement, Rule, Slot, Space,
    StatedEffect, Syntax, Term, TypeOf, Values, leak, leak_all,
};

/// How a built-in form's parts correspond to a pasted form's, for one mnemonic.
pub(super) struct FactMapping<'a> {
    pasted: &'static Syntax,
    values: &'a Values,
    /// The pasted form's modifiers, with siblings for the new words.
    stand_in: &'a Values,
    builtin: &'static Syntax,
    builtin_values: Values,
    /// For each modifier of the built-in form, the index of its counterpart in the pasted form.
    modifiers: Vec<Option<u8>>,
    /// For each operand of the built-in form, the index of its counterpart in the pasted form.
    operands: Vec<Option<u8>>,
}

impl<'a> FactMapping<'a> {
    /// Pairs the parts of the two forms. `None` if their operands differ, or if a sibling is a fixed word of `builtin`,
    /// whose facts then hold for that word only.
    pub(super) fn new(
        pasted: &'static Syntax,
        values: &'a Values,
        stand_in: &'a Values,
        builtin: &'static Syntax,
        builtin_values: Values,
    ) -> Option<Self> {
        let operands = pair_operands(builtin.operands, pasted.operands)?;
        let mut mapping = Self { pasted, values, stand_in, builtin, builtin_values, modifiers: Vec::new(), operands };
        mapping.pair_modifiers();
        for index in 0..pasted.mnemonic().len() {
            let is_replaced = stand_in[index] != values[index] && stand_in[index] != 0;
            let partner = mapping.modifiers.iter().position(|it| *it == Some(index as u8));
            if is_replaced && builtin.modifiers[partner?].field.is_empty() {
                return None;
            }
        }
        Some(mapping)
    }

    /// Pairs the modifiers of the mnemonic by their spelling, and selectors and signs by their operands.
    fn pair_modifiers(&mut self) {
        for (modifier, value) in self.builtin.modifiers.iter().zip(self.builtin_values) {
            let is_partner = |index: &u8| {
                let word = self.pasted.modifiers[usize::from(*index)].word(self.stand_in[usize::from(*index)]);
                value != 0 && word == modifier.word(value) && !self.modifiers.contains(&Some(*index))
            };
            let partner = (0..self.pasted.mnemonic().len() as u8).find(is_partner);
            self.modifiers.push(partner);
        }
        for (slot, partner) in self.builtin.operands.iter().zip(&self.operands) {
            let Some(partner) = partner.map(|index| &self.pasted.operands[usize::from(index)]) else { continue };
            for (own, other) in [(slot.selector, partner.selector), (slot.minus, partner.minus)] {
                if let Some(own) = own {
                    self.modifiers[usize::from(own)] = other;
                }
            }
        }
    }

    /// The pasted form, with its own facts and the built-in form's.
    pub(super) fn syntax(&self) -> &'static Syntax {
        let (pasted, builtin) = (self.pasted, self.builtin);
        let mut operands = pasted.operands.to_vec();
        for (slot, partner) in builtin.operands.iter().zip(&self.operands) {
            let Some(partner) = partner.map(|index| &mut operands[usize::from(index)]) else { continue };
            partner.declarations = leak_all(slot.declarations.iter().map(|declared| self.declaration(declared)));
            if partner.presence == Presence::Optional {
                partner.present = self.condition(slot.present).or(partner.present);
            }
        }
        // Targets that the pasted block names replace the inherited ones: new words may be for another family.
        let names_targets = pasted.requirements.iter().any(|it| !it.targets.is_empty() && it.when.is_none());
        let requirements = builtin.requirements.iter().map(|requirement| Requirement {
            when: self.condition(requirement.when),
            version: requirement.version,
            targets: if names_targets { &[] } else { requirement.targets },
        });
        let rules = builtin.rules.iter().map(|rule| Rule {
            when: self.condition(rule.when),
            then: leak(self.term(rule.then)),
            message: rule.message,
        });
        let uniform = builtin.uniform.iter().filter_map(|index| self.modifier(*index));
        let registers = builtin.registers.iter().map(|stated| RegisterCount {
            when: self.condition(stated.when),
            usage: stated.usage,
            count: leak(self.term(stated.count)),
        });
        // Every field is named, so that a new kind of fact does not compile until it is inherited too.
        let Syntax { name, module, is_builtin, opcode, line, is_boxed, modifiers, vocabulary, .. } = *pasted;
        leak(Syntax {
            name,
            module,
            is_builtin,
            opcode,
            line,
            is_boxed,
            modifiers,
            vocabulary,
            operands: operands.leak(),
            requirements: leak_all(pasted.requirements.iter().copied().chain(requirements)),
            rules: leak_all(pasted.rules.iter().copied().chain(rules)),
            uniform: leak_all(pasted.uniform.iter().copied().chain(uniform)),
            registers: leak_all(pasted.registers.iter().copied().chain(registers)),
            effects: self.effects(),
            indirect_accesses: self.indirect_accesses(),
            // A new word may change what an instruction computes or orders, so these two are never inherited.
            computations: pasted.computations,
            orders: pasted.orders,
        })
    }

    fn effects(&self) -> Option<&'static [StatedEffect]> {
        let Some(inherited) = self.builtin.effects else { return self.pasted.effects };
        let mut effects = self.pasted.effects.unwrap_or_default().to_vec();
        for stated in inherited {
            effects.push(StatedEffect { when: self.condition(stated.when), effect: stated.effect });
        }
        Some(effects.leak())
    }

    /// An indirect access that the pasted block states replaces the inherited ones through the same operand.
    fn indirect_accesses(&self) -> &'static [IndirectAccess] {
        let own = self.pasted.indirect_accesses;
        let mut accesses = own.to_vec();
        for stated in self.builtin.indirect_accesses {
            let Some(operand) = self.operands[usize::from(stated.operand)] else { continue };
            if own.iter().all(|other| other.operand != operand) {
                let when = self.condition(stated.when);
                accesses.push(IndirectAccess { when, operand, access: self.access(stated.access) });
            }
        }
        accesses.leak()
    }

    fn modifier(&self, index: u8) -> Option<u8> {
        self.modifiers[usize::from(index)]
    }

    fn declaration(&self, declared: &Declaration) -> Declaration {
        Declaration { when: self.condition(declared.when), role: declared.role, kinds: self.kinds(declared.kinds) }
    }

    fn kinds(&self, kinds: &[Kind]) -> &'static [Kind] {
        leak_all(kinds.iter().map(|kind| match *kind {
            Kind::Typed { ty, wider, register, constant } => match self.type_of(ty) {
                Some(ty) => Kind::Typed { ty, wider, register, constant },
                None => Kind::Any,
            },
            Kind::Vector(elements, count) => Kind::Vector(self.kinds(elements), self.condition(count)),
            Kind::Memory(access) => Kind::Memory(self.access(access)),
            other => other,
        }))
    }

    fn access(&self, access: Access) -> Access {
        Access { space: self.space(access.space), bytes: self.condition(access.bytes), ..access }
    }

    fn type_of(&self, ty: TypeOf) -> Option<TypeOf> {
        match ty {
            TypeOf::Modifier(index) => self.modifier(index).map(TypeOf::Modifier),
            TypeOf::Wide(narrow) => Some(TypeOf::Wide(leak(self.type_of(*narrow)?))),
            fixed => Some(fixed),
        }
    }

    fn space(&self, space: Space) -> Space {
        match space {
            Space::Modifier(index) => self.modifier(index).map_or(Space::Generic, Space::Modifier),
            other => other,
        }
    }

    fn condition(&self, term: Option<&Term>) -> Option<&'static Term> {
        term.map(|term| leak(self.term(term)))
    }

    fn term(&self, term: &Term) -> Term {
        const FALSE: Term = Term::Number(0);
        let operand = |index: u8| self.operands[usize::from(index)];
        match *term {
            Term::Is(index, values) => self.is_among(index, values),
            Term::Same(a, b) => match (self.modifier(a), self.modifier(b)) {
                (Some(a), Some(b)) => Term::Same(a, b),
                _ => Term::Number((self.builtin_word(a) == self.builtin_word(b)).into()),
            },
            Term::Count(index) => self.modifier(index).map_or(Term::Number(1), Term::Count),
            Term::Bits(ty) => self.type_of(ty).map_or(Term::Unknown, Term::Bits),
            Term::IsFloat(ty) => self.type_of(ty).map_or(FALSE, Term::IsFloat),
            Term::IsSigned(ty) => self.type_of(ty).map_or(FALSE, Term::IsSigned),
            Term::Given(index) => operand(index).map_or(FALSE, Term::Given),
            Term::HasShape(index, shapes) => operand(index).map_or(FALSE, |index| Term::HasShape(index, shapes)),
            Term::IsRegister(index) => operand(index).map_or(FALSE, Term::IsRegister),
            Term::IsPredicate(index) => operand(index).map_or(FALSE, Term::IsPredicate),
            Term::Value(index) => operand(index).map_or(Term::Unknown, Term::Value),
            Term::Length(index) => operand(index).map_or(Term::Unknown, Term::Length),
            Term::Sinks(index) => operand(index).map_or(Term::Number(0), Term::Sinks),
            Term::Not(inner) => Term::Not(leak(self.term(inner))),
            Term::Binary(op, left, right) => Term::Binary(op, leak(self.term(left)), leak(self.term(right))),
            Term::Number(_) | Term::Unknown | Term::Extent(_) => *term,
            Term::Version | Term::Target(_) | Term::AddressSize | Term::TexmodeIndependent => *term,
        }
    }

    fn builtin_word(&self, index: u8) -> &'static str {
        self.builtin.modifiers[usize::from(index)].word(self.builtin_values[usize::from(index)])
    }

    /// Maps `Term::Is`. The term holds for a new member of a set if it holds for all siblings, and is unknown if it
    /// holds only for some.
    fn is_among(&self, index: u8, wanted: &[u16]) -> Term {
        let Some(partner) = self.modifier(index) else {
            return Term::Number(wanted.contains(&self.builtin_values[usize::from(index)]).into());
        };
        let (own, other) = (&self.builtin.modifiers[usize::from(index)], &self.pasted.modifiers[usize::from(partner)]);
        let value = self.values[usize::from(partner)];
        let is_wanted = |value: &u16| match *value {
            0 => wanted.contains(&0),
            _ => own.find(other.word(*value)).is_some_and(|value| wanted.contains(&value)),
        };
        let mut members: Vec<u16> = (0..=other.words().len() as u16).filter(is_wanted).collect();
        if self.stand_in[usize::from(partner)] != value {
            if shared_members(own, other).all(|sibling| members.contains(&sibling)) {
                members.push(value);
            } else if members.iter().any(|member| *member != 0 && *member != value) {
                return Term::Unknown;
            }
        }
        Term::Is(partner, members.leak())
    }
}

/// The values of `pasted` whose words `builtin` has too.
fn shared_members(builtin: &Modifier, pasted: &Modifier) -> impl Iterator<Item = u16> {
    (1..=pasted.words().len() as u16).filter(|value| builtin.find(pasted.word(*value)).is_some())
}

/// For each built-in operand, the index of the pasted operand with its name, or at its position if the manual has
/// renamed them.
///
/// `None` unless each required operand of either form has a partner that is written alike.
fn pair_operands(builtin: &[Slot], pasted: &[Slot]) -> Option<Vec<Option<u8>>> {
    let are_alike = |own: &Slot, other: &Slot| own.shapes == other.shapes && own.place == other.place;
    let mut by_name = Vec::new();
    for slot in builtin {
        let is_partner = |index: &u8| {
            let other = &pasted[usize::from(*index)];
            other.name == slot.name && are_alike(slot, other) && !by_name.contains(&Some(*index))
        };
        let partner = (0..pasted.len() as u8).find(is_partner);
        by_name.push(partner);
    }
    let has_required =
        builtin.iter().zip(&by_name).all(|(slot, partner)| partner.is_some() || slot.presence != Presence::Required);
    let has_pasted =
        (0..).zip(pasted).all(|(index, slot)| by_name.contains(&Some(index)) || slot.presence != Presence::Required);
    if has_required && has_pasted {
        return Some(by_name);
    }
    let is_renamed =
        builtin.len() == pasted.len() && builtin.iter().zip(pasted).all(|(own, other)| are_alike(own, other));
    is_renamed.then(|| (0..pasted.len() as u8).map(Some).collect())
}
