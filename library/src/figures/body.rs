//! The figures of one function, without those that it calls.

use std::collections::{BTreeMap, BTreeSet};
use std::{mem, ptr};

use foldhash::HashMap;

use super::counts::Counts;
use super::loops::FlowFigures;
use super::mnemonics::{PATTERNS, has_constant_or_sink};
use super::{Options, Places};
use crate::InstructionSet;
use crate::StateSpace;
use crate::ast::{Declaration, Function, Instruction, Name, Statement};
use crate::view::Control;
use ptx_instr_runtime::__private::Values;

/// The fields are as in [`KernelFigures`](super::KernelFigures).
#[derive(Default)]
pub(crate) struct Body {
    pub(crate) registers: BTreeMap<String, u64>,
    pub(crate) local_bytes: u64,
    pub(crate) allocates: bool,
    pub(crate) mix: BTreeMap<&'static str, usize>,
    pub(crate) calls: BTreeSet<Name>,
    pub(crate) counts: Counts,
    pub(crate) flow: Option<FlowFigures>,
}

/// Measures one function after another. A module repeats a few hundred mnemonics, so each is classified only once.
pub(crate) struct Meter<'a> {
    places: &'a Places<'a>,
    options: Options,
    /// By the address of a form and its modifiers: an index into `mnemonics`, and whether it accesses memory.
    indices: HashMap<(usize, Values), (usize, bool)>,
    /// For one that does, the index that counts. It goes by the first, and by the bytes where operands have a say.
    sized_indices: HashMap<(usize, Option<Option<u64>>), usize>,
    mnemonics: Vec<Mnemonic>,
    /// The indices of those in the current function.
    used: Vec<usize>,
}

struct Mnemonic {
    opcode: &'static str,
    /// Of one instruction.
    counts: Counts,
    allocates: bool,
    /// In the current function.
    uses: usize,
}

impl<'a> Meter<'a> {
    pub(crate) fn new(places: &'a Places<'a>, options: Options) -> Self {
        Self {
            places,
            options,
            indices: HashMap::default(),
            sized_indices: HashMap::default(),
            mnemonics: Vec::new(),
            used: Vec::new(),
        }
    }

    pub(crate) fn measure<I: InstructionSet>(&mut self, function: &Function<I>) -> Body {
        let mut body = Body::default();
        for statement in function.statements() {
            match statement {
                Statement::Instruction(instruction) => self.count(instruction, &mut body),
                Statement::Declaration(declaration) => body.declare(declaration),
                _ => {}
            }
        }
        for index in self.used.drain(..) {
            let mnemonic = &mut self.mnemonics[index];
            let uses = mem::take(&mut mnemonic.uses);
            *body.mix.entry(mnemonic.opcode).or_default() += uses;
            body.allocates |= mnemonic.allocates;
            body.counts.add(&mnemonic.counts, uses);
        }
        if !self.options.skip_flow {
            body.flow = Some(FlowFigures::of(&function.control_flow(), self.places));
        }
        body
    }

    fn count<I: InstructionSet>(&mut self, instruction: &Instruction<I>, body: &mut Body) {
        let mut classify = || {
            self.mnemonics.push(Mnemonic::of(instruction));
            self.mnemonics.len() - 1
        };
        let fields = instruction.op.fields();
        let key = (ptr::from_ref(fields.syntax()).addr(), fields.values());
        let first_access = || instruction.data_access();
        let &mut (mut index, has_access) =
            self.indices.entry(key).or_insert_with(|| (classify(), first_access().is_some()));
        if has_access {
            let stated = if has_constant_or_sink(instruction) { first_access().map(|it| it.bytes) } else { None };
            index = *self.sized_indices.entry((index, stated)).or_insert_with(classify);
        }

        let mnemonic = &mut self.mnemonics[index];
        if mnemonic.uses == 0 {
            self.used.push(index);
        }
        mnemonic.uses += 1;
        if mnemonic.counts.calls > 0 {
            body.calls.extend(instruction.direct_callee().cloned());
        }
    }
}

impl Mnemonic {
    #[cold]
    fn of<I: InstructionSet>(instruction: &Instruction<I>) -> Self {
        let effects = instruction.effects();
        Self {
            opcode: instruction.opcode(),
            counts: PATTERNS.counts_of(instruction),
            allocates: effects.allocates && effects.control != Control::Unknown,
            uses: 0,
        }
    }
}

impl Body {
    fn declare(&mut self, declaration: &Declaration) {
        let storage = declaration.storage;
        for variable in &declaration.variables {
            let count = u64::from(variable.count.unwrap_or(1));
            if storage.space == StateSpace::Reg {
                let vector = storage.vector.map_or("", |vector| vector.as_str());
                *self.registers.entry([vector, storage.ty.as_str()].concat()).or_default() += count;
            } else if storage.space == StateSpace::Local
                && let Some(layout) = declaration.layout(variable)
            {
                let start = self.local_bytes.checked_next_multiple_of(layout.align).unwrap_or(u64::MAX);
                self.local_bytes = start.saturating_add(layout.size.saturating_mul(count));
            }
        }
    }
}
