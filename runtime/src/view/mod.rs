//! Inspects and changes an instruction of any form: its opcode, modifiers, operands, effects and memory accesses.
//!
//! These methods of [`Instruction`] read the table of the instruction's form, so they need no match on its struct, and
//! they work for pasted instructions too.
//!
//! [`Change`] edits an instruction, [`Effects`] and [`MemoryAccess`] say what it does, [`Pattern`] finds instructions
//! by their mnemonic, and [`InstructionSpans`] locates their parts in the source.

mod change;
mod effects;
mod memory;
mod numbers;
mod operand_types;
mod pattern;
mod spans;

pub use change::{Change, NewOperand};
pub use effects::{Control, Effects};
pub use memory::{Memory, MemoryAccess};
#[doc(hidden)]
pub use numbers::fitted;
pub use pattern::Pattern;
pub use spans::InstructionSpans;

use crate::ast::{Instruction, Name, Operand};
use crate::print::PtxUnparser;
#[doc(inline)]
pub use crate::table::{AccessKind, Field, Form, OperandMut, OperandRef, Role};
use crate::table::{Declaration, Environment, Fields, InstructionSet, Syntax, Term, split_words};
use crate::vocabulary::{Common, Comparison, MemoryOrder, MemoryScope, Rounding, ScalarType, StateSpace, VectorSize};

/// An operand with its name and role.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct NamedOperand<'a> {
    /// The field's name: `d`, `a`, `cache_policy`.
    pub name: &'static str,
    /// Whether the operand is read or written.
    pub role: Role,
    /// The operand itself.
    pub value: OperandRef<'a>,
    /// Whether the operand is written, and yet some of its old value may survive.
    ///
    /// That is the case under a guard, for one component of a vector register, and where no fact states the role.
    pub is_partial: bool,
}

impl<I: InstructionSet> Instruction<I> {
    /// The instruction's form, which describes its Syntax line and fields.
    pub fn form(&self) -> Form {
        Form(self.op.fields().syntax())
    }

    /// The instruction's opcode: `ld`, `shfl.sync`, `cp.async.bulk`.
    pub fn opcode(&self) -> &'static str {
        self.op.fields().opcode()
    }

    /// The words after the [`opcode`](Self::opcode), with their dots, in the order of the Syntax line.
    pub fn modifiers(&self) -> impl Iterator<Item = &'static str> + use<I> {
        self.op.fields().modifiers()
    }

    /// The data types among the modifiers, in order: for `cvt`, the destination's and then the source's.
    pub fn types(&self) -> impl Iterator<Item = ScalarType> + use<I> {
        self.op.fields().common()
    }

    /// The state spaces among the modifiers, in order: for a copy, the destination's and then the source's.
    pub fn spaces(&self) -> impl Iterator<Item = StateSpace> + use<I> {
        self.op.fields().common()
    }

    /// The rounding modifier.
    pub fn rounding(&self) -> Option<Rounding> {
        self.op.fields().common().next()
    }

    /// The memory order that is written, such as `.acquire`. `None` where the instruction has its default.
    pub fn memory_order(&self) -> Option<MemoryOrder> {
        self.op.fields().common().next()
    }

    /// The scope that is written, such as `.gpu`. `None` where the instruction has its default.
    pub fn memory_scope(&self) -> Option<MemoryScope> {
        self.op.fields().common().next()
    }

    /// The number of elements that `.v2`, `.v4` or `.v8` gives.
    pub fn vector_len(&self) -> Option<u32> {
        self.op.fields().common().next().map(VectorSize::lanes)
    }

    /// The test of a comparing instruction, such as the `.lt` of `setp`. The `.lo` of `mul` is none.
    pub fn comparison(&self) -> Option<Comparison> {
        let fields = self.op.fields();
        let Syntax { modifiers, vocabulary, .. } = fields.syntax();
        let index = modifiers.iter().position(|modifier| Comparison::has_all(modifier.words(), vocabulary))?;
        Comparison::from_word(modifiers[index].word(fields.value(index)))
    }

    /// The [`modifiers`](Self::modifiers) that none of the methods above gives, such as `.ftz`, `.sat` and `.wide`.
    ///
    /// A translator can so refuse each that it does not handle, also one that a later release adds.
    ///
    /// ```
    /// let mul: ptx_instr::Instruction = "mul.rn.ftz.sat.f32 d, a, b;".parse()?;
    /// assert!(mul.other_modifiers().eq([".ftz", ".sat"]));
    /// # Ok::<(), ptx_instr::PtxParseError>(())
    /// ```
    pub fn other_modifiers(&self) -> impl Iterator<Item = &'static str> + use<I> {
        let kinds = [
            ScalarType::has_all,
            StateSpace::has_all,
            Rounding::has_all,
            MemoryOrder::has_all,
            MemoryScope::has_all,
            VectorSize::has_all,
        ];
        let (declared, comparison) = (self.op.fields().syntax().vocabulary, self.comparison().map(Comparison::as_str));
        self.modifiers()
            .filter(move |word| Some(*word) != comparison && !kinds.iter().any(|has| has(&[word], declared)))
    }

    /// The operands that are present, in order. Each member of a tuple counts as an operand, and so does each side of
    /// `d|p`.
    pub fn operands(&self) -> impl Iterator<Item = NamedOperand<'_>> {
        let fields = self.op.fields();
        let facts = self.facts_of(fields);
        let is_guarded = self.guard.is_some();
        (0..facts.operands.len()).filter_map(move |index| fields.named_operand(facts, index, is_guarded))
    }

    /// The value of a number or a condition in the instruction's [facts](Self::facts), if its text tells it.
    #[doc(hidden)]
    pub fn evaluate_fact(&self, term: &Term) -> Option<i64> {
        self.op.fields().with_environment(self.facts(), |environment| environment.number(term))
    }

    /// The operand in the field of this name.
    pub fn operand(&self, name: &str) -> Option<OperandRef<'_>> {
        self.op.fields().operand(self.op.fields().slot(name)?)
    }

    /// The operand in the field of this name, to change it.
    pub fn operand_mut(&mut self, name: &str) -> Option<OperandMut<'_>> {
        let slot = self.op.fields().slot(name)?;
        self.op.fields_mut().operand_mut(slot)
    }

    /// The modifier or operand in the field of this name, as PTX spells it. `None` if it is absent, or if there is no
    /// such field.
    pub fn field_text(&self, name: &str) -> Option<String> {
        let fields = self.op.fields();
        match fields.syntax().modifiers.iter().zip(fields.values()).find(|(it, _)| it.field == name && !name.is_empty())
        {
            Some((modifier, value)) => (value != 0).then(|| modifier.text(value)),
            None => self.operand(name).map(|operand| operand.to_ptx()),
        }
    }

    /// Every register, variable, label and function that the instruction names, with its role.
    ///
    /// That includes the guard, and the names inside addresses, vectors and lists.
    pub fn names(&self) -> impl Iterator<Item = (&Name, Role)> {
        let facts = self.facts();
        let fields = self.op.fields();
        let operands = (0..facts.operands.len()).filter_map(move |index| fields.named_operand(facts, index, false));
        let names = operands.flat_map(|operand| operand.value.names().map(move |name| (name, operand.role)));
        self.guard.iter().map(|guard| (&guard.predicate, Role::Read)).chain(names)
    }

    /// Visits the [`names`](Self::names) whose role `is_wanted`, in half the time that filtering them takes.
    #[doc(hidden)]
    pub fn for_each_name<'a>(&'a self, is_wanted: impl Fn(Role) -> bool, mut visit: impl FnMut(&'a Name)) {
        self.guard.iter().filter(|_| is_wanted(Role::Read)).for_each(|guard| visit(&guard.predicate));
        let fields = self.op.fields();
        let facts = self.facts_of(fields);
        for (index, operand) in fields.slots().enumerate() {
            match operand.filter(|_| is_wanted(fields.stated_role(facts, index).unwrap_or(facts.operands[index].role)))
            {
                Some(OperandRef::Value(Operand::Name(name))) => visit(name),
                Some(other) => other.each_name(&mut visit),
                None => {}
            }
        }
    }

    /// Whether facts state the role of each operand, and the memory that the instruction touches.
    ///
    /// That is true of every built-in form. Otherwise roles are inferred from the Syntax line, and the instruction may
    /// touch memory that [`memory_accesses`](Self::memory_accesses) does not list.
    pub fn has_operand_facts(&self) -> bool {
        let fields = self.op.fields();
        let facts = self.facts_of(fields);
        let mut given = (0..facts.operands.len()).filter(|index| fields.operand(*index).is_some()).peekable();
        facts.is_builtin || (given.peek().is_some() && given.all(|index| fields.declaration(facts, index).is_some()))
    }
}

impl<'a> Fields<'a> {
    fn modifiers(self) -> impl Iterator<Item = &'static str> + use<> {
        let words =
            self.syntax().mnemonic().iter().zip(self.values()).flat_map(|(it, value)| split_words(it.word(value)));
        let mut name = split_words(self.opcode()).peekable();
        words.filter(move |word| name.next_if_eq(word).is_none())
    }

    /// The modifiers that are words of the common vocabulary `C`.
    fn common<C: Common>(self) -> impl Iterator<Item = C> + use<C> {
        let declared = self.syntax().vocabulary;
        self.modifiers().filter_map(move |word| C::of_word(word, declared))
    }

    fn slot(self, name: &str) -> Option<usize> {
        self.syntax().operands.iter().position(|slot| slot.field == name)
    }

    fn with_environment<T>(self, facts: &'static Syntax, use_it: impl FnOnce(Environment<'_>) -> T) -> T {
        use_it(Environment { operands: Some(&self), ..Environment::new(facts, &self.values()) })
    }

    /// Whether a fact with this condition applies. `None` if that is not known.
    fn applies(self, facts: &'static Syntax, when: Option<&Term>) -> Option<bool> {
        let Some(term) = when else { return Some(true) };
        self.with_environment(facts, |environment| environment.holds(term))
    }

    /// The first entry of the `operands(..)` fact for the operand at `index` whose condition may hold.
    fn declaration(self, facts: &'static Syntax, index: usize) -> Option<&'static Declaration> {
        facts.operands[index].declarations.iter().find(|declared| self.applies(facts, declared.when) != Some(false))
    }

    #[inline]
    fn stated_role(self, facts: &'static Syntax, index: usize) -> Option<Role> {
        let (last, earlier) = facts.operands[index].declarations.split_last()?;
        // Nearly all conditions choose only a type, and so need not be evaluated.
        if last.when.is_none() && earlier.iter().all(|declared| declared.role == last.role) {
            return Some(last.role);
        }
        Some(self.declaration(facts, index)?.role)
    }

    fn named_operand(self, facts: &'static Syntax, index: usize, is_guarded: bool) -> Option<NamedOperand<'a>> {
        let value = self.operand(index)?;
        let slot = &facts.operands[index];
        let stated_role = self.stated_role(facts, index);
        let role = stated_role.unwrap_or(slot.role);
        let is_partial = role.is_written() && (is_guarded || stated_role.is_none() || names_a_part(value));
        Some(NamedOperand { name: slot.field, role, value, is_partial })
    }
}

fn names_a_part(operand: OperandRef<'_>) -> bool {
    operand.elements().iter().any(|element| matches!(element, Operand::Component(..) | Operand::Element(_)))
}
