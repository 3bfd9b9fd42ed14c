//! [`Counts`], the figures that can be added up over a kernel and its callees.

use std::collections::BTreeMap;
use std::fmt;

use crate::view::Memory;

/// A kind of instruction that bears on speed. One instruction can be of several, as `div.rn.f64` is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum Kind {
    /// Matrix products on tensor cores. The mnemonic has the shape, unless a descriptor gives that.
    TensorCore,
    /// Copies from memory to memory that go on after the instruction.
    AsyncCopies,
    /// Barriers, and operations on an mbarrier.
    Barriers,
    /// Fences between accesses to memory.
    Fences,
    /// Atomic operations and reductions on memory.
    Atomics,
    /// Arithmetic, comparisons and conversions in double precision.
    F64,
    /// Divisions, remainders and reciprocals that are exact, and so become many machine instructions.
    SlowDivisions,
}

impl Kind {
    /// Every kind.
    pub const ALL: &'static [Self] = &[
        Self::TensorCore,
        Self::AsyncCopies,
        Self::Barriers,
        Self::Fences,
        Self::Atomics,
        Self::F64,
        Self::SlowDivisions,
    ];
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::TensorCore => "tensor core",
            Self::AsyncCopies => "async copies",
            Self::Barriers => "barriers",
            Self::Fences => "fences",
            Self::Atomics => "atomics",
            Self::F64 => "f64",
            Self::SlowDivisions => "slow divisions",
        })
    }
}

/// The loads, or the stores, of one width in one memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Accesses {
    /// The [name](Memory::name) of the memory, such as `global`.
    pub space: &'static str,
    /// What one thread asks for, if the instruction tells.
    pub bytes: Option<u64>,
    /// How many instructions there are.
    pub count: usize,
}

impl Accesses {
    pub(super) fn one(memory: Memory, bytes: Option<u64>) -> Self {
        Self { space: memory.name(), bytes, count: 1 }
    }
}

/// How many instructions of each sort some functions have, or a loop.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Counts {
    /// The number of all instructions.
    pub instructions: usize,
    /// The instructions that load into registers, by space and then width.
    pub loads: Vec<Accesses>,
    /// The instructions that store from registers, by space and then width.
    pub stores: Vec<Accesses>,
    /// For each kind, its instructions by mnemonic. A copy has its size after that: `cp.async.cg.shared.global (16 B)`.
    #[cfg_attr(feature = "serde", serde(flatten))]
    pub kinds: BTreeMap<Kind, BTreeMap<String, usize>>,
    /// Calls of any sort.
    pub calls: usize,
    /// Calls through a pointer.
    pub indirect_calls: usize,
}

impl Counts {
    /// How many instructions are of this kind.
    pub fn total(&self, kind: Kind) -> usize {
        self.kinds.get(&kind).map_or(0, |mnemonics| mnemonics.values().sum())
    }

    /// Gives each kind an entry, so that the serialized form always has the same keys.
    pub(super) fn list_all_kinds(&mut self) {
        for &kind in Kind::ALL {
            self.kinds.entry(kind).or_default();
        }
    }

    /// Adds the counts of `other`, multiplied by `times`.
    pub(super) fn add(&mut self, other: &Self, times: usize) {
        self.instructions += other.instructions * times;
        self.calls += other.calls * times;
        self.indirect_calls += other.indirect_calls * times;
        add_accesses(&mut self.loads, &other.loads, times);
        add_accesses(&mut self.stores, &other.stores, times);
        for (kind, added) in &other.kinds {
            let mnemonics = self.kinds.entry(*kind).or_default();
            for (mnemonic, count) in added {
                *mnemonics.entry(mnemonic.clone()).or_default() += count * times;
            }
        }
    }
}

fn add_accesses(sorted: &mut Vec<Accesses>, added: &[Accesses], times: usize) {
    for accesses in added {
        let count = accesses.count * times;
        match sorted.binary_search_by_key(&(accesses.space, accesses.bytes), |known| (known.space, known.bytes)) {
            Ok(index) => sorted[index].count += count,
            Err(index) => sorted.insert(index, Accesses { count, ..*accesses }),
        }
    }
}
