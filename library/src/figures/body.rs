//! Measures the body of one function, without its callees. `kernels` adds the results up, and `diff` compares them.

use std::collections::{BTreeMap, BTreeSet};
use std::mem;

use foldhash::HashMap;
use ptx_instr_runtime::__private::Values;

use super::counts::Counts;
use super::loops::FlowFigures;
use super::mnemonics::{PATTERNS, has_constant_or_sink};
use super::{Options, Places};
use crate::ast::{Declaration, Function, Instruction, Name, Statement};
use crate::view::{Control, Form};
use crate::{InstructionSet, StateSpace};

/// The figures of one function's own body. The fields are as in [`KernelFigures`](super::KernelFigures).
#[derive(Default)]
pub(crate) struct BodyFigures {
    pub(crate) registers: BTreeMap<String, u64>,
    pub(crate) local_bytes: u64,
    pub(crate) allocates: bool,
    pub(crate) mix: BTreeMap<&'static str, usize>,
    pub(crate) calls: BTreeSet<Name>,
    pub(crate) counts: Counts,
    pub(crate) flow: Option<FlowFigures>,
}

/// Measures one function after another. A module repeats a few hundred mnemonics, so each is classified only once.
pub(crate) struct Measurer<'a> {
    places: &'a Places<'a>,
    options: Options,
    /// The mnemonics that have been classified.
    known: HashMap<MnemonicKey, KnownMnemonic>,
    /// Memory instructions are counted per access size, so each size has its own index into `mnemonics`.
    by_size: HashMap<SizedMnemonic, usize>,
    mnemonics: Vec<Mnemonic>,
    /// The mnemonics that the current function or loop uses, as indices into `mnemonics`.
    used: Vec<usize>,
}

/// Identifies a mnemonic without building its text.
#[derive(PartialEq, Eq, Hash)]
struct MnemonicKey {
    form: Form,
    modifiers: Values,
}

#[derive(Clone, Copy)]
struct KnownMnemonic {
    /// An index into [`Measurer::mnemonics`].
    index: usize,
    accesses_memory: bool,
}

/// A mnemonic that accesses memory, by its [`KnownMnemonic::index`], with the size of the access.
#[derive(PartialEq, Eq, Hash)]
struct SizedMnemonic {
    index: usize,
    size: AccessSize,
}

/// What decides how many bytes an instruction accesses.
#[derive(PartialEq, Eq, Hash)]
enum AccessSize {
    FromMnemonic,
    /// An operand may decide the size, as a copy's constant does. This is the resulting size, if it is known.
    FromOperands(Option<u64>),
}

/// The classification of a mnemonic.
struct Mnemonic {
    opcode: &'static str,
    /// The counts of one instruction with this mnemonic.
    counts: Counts,
    allocates: bool,
    /// How many instructions of the current function or loop have this mnemonic.
    uses: usize,
}

impl<'a> Measurer<'a> {
    pub(crate) fn new(places: &'a Places<'a>, options: Options) -> Self {
        Self {
            places,
            options,
            known: HashMap::default(),
            by_size: HashMap::default(),
            mnemonics: Vec::new(),
            used: Vec::new(),
        }
    }

    pub(crate) fn measure<I: InstructionSet>(&mut self, function: &Function<I>) -> BodyFigures {
        let mut body = self.measure_without_flow(function);
        if !self.options.skip_flow {
            body.flow = Some(FlowFigures::of(&function.control_flow(), self.places, self));
        }
        body
    }

    pub(super) fn measure_without_flow<I: InstructionSet>(&mut self, function: &Function<I>) -> BodyFigures {
        let mut body = BodyFigures::default();
        for statement in function.statements() {
            match statement {
                Statement::Instruction(instruction) => {
                    let is_call = self.count(instruction).counts.calls > 0;
                    if is_call {
                        body.calls.extend(instruction.direct_callee().cloned());
                    }
                }
                Statement::Declaration(declaration) => body.declare(declaration),
                _ => {}
            }
        }
        self.take_uses(|mnemonic, uses| {
            *body.mix.entry(mnemonic.opcode).or_default() += uses;
            body.allocates |= mnemonic.allocates;
            body.counts.add(&mnemonic.counts, uses);
        });
        body
    }

    /// The counts of some instructions, such as those of a loop.
    pub(super) fn counts_of<'i, I: InstructionSet + 'i>(
        &mut self,
        instructions: impl Iterator<Item = &'i Instruction<I>>,
    ) -> Counts {
        for instruction in instructions {
            self.count(instruction);
        }
        let mut counts = Counts::default();
        self.take_uses(|mnemonic, uses| counts.add(&mnemonic.counts, uses));
        counts
    }

    /// Visits each mnemonic that was counted since the last call, with its number of instructions.
    fn take_uses(&mut self, mut visit: impl FnMut(&Mnemonic, usize)) {
        for index in self.used.drain(..) {
            let uses = mem::take(&mut self.mnemonics[index].uses);
            visit(&self.mnemonics[index], uses);
        }
    }

    fn count<I: InstructionSet>(&mut self, instruction: &Instruction<I>) -> &Mnemonic {
        let mut classify = || {
            self.mnemonics.push(Mnemonic::of(instruction));
            self.mnemonics.len() - 1
        };
        let key = MnemonicKey { form: instruction.form(), modifiers: instruction.op.fields().values() };
        let first_seen = || KnownMnemonic { index: classify(), accesses_memory: instruction.data_access().is_some() };
        let KnownMnemonic { mut index, accesses_memory } = *self.known.entry(key).or_insert_with(first_seen);
        if accesses_memory {
            let size = match has_constant_or_sink(instruction).then(|| instruction.data_access()).flatten() {
                Some(access) => AccessSize::FromOperands(access.bytes),
                None => AccessSize::FromMnemonic,
            };
            index = *self.by_size.entry(SizedMnemonic { index, size }).or_insert_with(classify);
        }

        let mnemonic = &mut self.mnemonics[index];
        if mnemonic.uses == 0 {
            self.used.push(index);
        }
        mnemonic.uses += 1;
        mnemonic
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

impl BodyFigures {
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
