//! Classifies one instruction for the figures: as a load, a barrier, a call and so on. Facts decide most of that, and
//! patterns the rest.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use super::counts::{Accesses, Counts, Kind};
use crate::ast::{Instruction, Operand};
use crate::view::{AccessKind, Control, Pattern};
use crate::{InstructionSet, ScalarType};

/// The patterns of the instructions that no fact marks.
pub(super) struct Patterns {
    tensor_core: Vec<Pattern>,
    barriers: Vec<Pattern>,
    fences: Vec<Pattern>,
    divisions: Vec<Pattern>,
    /// The divisions that are not slow.
    approximations: Vec<Pattern>,
    /// The instructions that have a type, but only copy bits.
    moves: Vec<Pattern>,
}

pub(super) static PATTERNS: LazyLock<Patterns> = LazyLock::new(|| Patterns {
    tensor_core: patterns(&["mma", ".mma", ".mma_async"]),
    barriers: patterns(&["bar", "barrier", "mbarrier", "cp.async.mbarrier.arrive", "tcgen05.commit"]),
    fences: patterns(&["fence", "membar"]),
    divisions: patterns(&["div", "rem", "rcp"]),
    approximations: patterns(&[".approx", ".full"]),
    moves: patterns(&["mov", "selp", "slct"]),
});

fn patterns(texts: &[&str]) -> Vec<Pattern> {
    texts.iter().map(|text| text.parse().expect("it is a pattern")).collect()
}

impl Patterns {
    pub(super) fn counts_of<I: InstructionSet>(&self, instruction: &Instruction<I>) -> Counts {
        let mut counts = Counts { instructions: 1, ..Counts::default() };
        let is = |patterns: &[Pattern]| patterns.iter().any(|pattern| pattern.matches(instruction));
        let mut note = |kind, name| _ = counts.kinds.insert(kind, BTreeMap::from([(name, 1)]));

        if is(&self.tensor_core) {
            note(Kind::TensorCore, instruction.mnemonic());
        } else if is(&self.barriers) {
            note(Kind::Barriers, instruction.mnemonic());
        } else if is(&self.fences) {
            note(Kind::Fences, instruction.mnemonic());
        } else if is_async_copy(instruction) {
            match instruction.data_access().and_then(|access| access.bytes) {
                Some(bytes) => note(Kind::AsyncCopies, format!("{} ({bytes} B)", instruction.mnemonic())),
                None => note(Kind::AsyncCopies, instruction.mnemonic()),
            }
        } else if let Some(access) = instruction.data_access() {
            // Only the first access counts. A later one just signals that the first is done.
            match access.kind {
                AccessKind::Load => counts.loads.push(Accesses::one(access.memory, access.bytes)),
                AccessKind::Store => counts.stores.push(Accesses::one(access.memory, access.bytes)),
                AccessKind::Atomic => note(Kind::Atomics, instruction.mnemonic()),
                _ => {}
            }
        } else if instruction.effects().control == Control::Call {
            counts.calls = 1;
            counts.indirect_calls = usize::from(instruction.direct_callee().is_none());
        } else {
            if instruction.types().any(|ty| ty == ScalarType::F64) && !is(&self.moves) {
                note(Kind::F64, instruction.mnemonic());
            }
            if is(&self.divisions) && !is(&self.approximations) {
                note(Kind::SlowDivisions, instruction.mnemonic());
            }
        }
        counts
    }
}

fn is_async_copy<I: InstructionSet>(instruction: &Instruction<I>) -> bool {
    let has = |kind| instruction.memory_accesses().any(|access| access.kind == kind);
    let effects = instruction.effects();
    effects.is_asynchronous
        && effects.control != Control::Unknown
        && has(AccessKind::Load)
        && (has(AccessKind::Store) || has(AccessKind::Atomic))
}

/// Whether the instruction's operands may decide how many bytes it accesses, as a size does, or a `_` in a vector.
pub(super) fn has_constant_or_sink<I: InstructionSet>(instruction: &Instruction<I>) -> bool {
    instruction.op.fields().elements().any(|element| matches!(element, Operand::Immediate(_) | Operand::Sink))
}
