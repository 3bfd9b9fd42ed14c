//! The facts that say what an instruction computes, and how it is ordered against other threads and asynchronous work.
//!
//! The lints execute these facts. `docs/facts.md` says how `computes(..)` and `orders(..)` are written.

use super::Term;

/// One entry of `computes(..)`: `d = a + b if !.sat`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Computation {
    /// The condition after `if`.
    pub when: Option<&'static Term>,
    /// The index of the operand that gets the value. If that is an address, the value is stored there.
    pub result: u8,
    /// The value.
    pub value: Formula,
}

/// An integer that a thread computes from the operands of an instruction.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Formula {
    /// A number that the statement's text gives: `31`, `bits(.type)`.
    Constant(Term),
    /// The value of the operand at this index. For an address, the address itself.
    Operand(u8),
    /// What memory holds at the address with this index: `[a]`.
    Loaded(u8),
    /// An operator or a function, and its arguments.
    Apply(Operation, &'static [Formula]),
}

/// An operator or a function in a [`Formula`]. True is -1 and false is 0, so the bit operators serve predicates too.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "the operators are Rust's")]
pub enum Operation {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    And,
    Or,
    Xor,
    ShiftLeft,
    ShiftRight,
    Equal,
    NotEqual,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
    Min,
    Max,
    /// `compare(a, b)`: the test that the statement's modifier names, such as `.lt`.
    Compare,
    /// `select(condition, a, b)`
    Select,
    /// `low(a, count)`: that many low bits of `a`.
    Low,
    /// `extend(a, count)`: that many low bits of `a`, as a signed number.
    Extend,
    /// `ones(a)`: the number of one-bits.
    Ones,
    /// `width(a)`: the position of the highest one-bit, from 1.
    Width,
    /// `lane()`: the thread's place in its warp.
    Lane,
    /// `from_lane(a, lane)`: the value that `a` has in another lane.
    FromLane,
    /// `ballot(a)`: the mask of the executing lanes in which `a` is not 0.
    Ballot,
    /// `to_generic(a)`: the generic address for one in the statement's state space.
    ToGeneric,
    /// `from_generic(a)`: the address in the statement's state space for a generic one.
    FromGeneric,
    /// `is_in_space(a)`: whether a generic address points into the statement's state space.
    IsInSpace,
    /// `in_block(a, rank)`: the same place of shared memory in a block of the cluster.
    InBlock,
}

/// One entry of `orders(..)`: `waits("cp.async.wait_group", N)`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Order {
    /// The condition after `if`.
    pub when: Option<&'static Term>,
    /// What happens.
    pub event: Event,
    /// The kind of asynchronous work, named after the instruction that waits for it. Empty for an event without one.
    pub queue: &'static str,
    /// The other arguments.
    pub arguments: &'static [Formula],
}

/// What an instruction does that bears on the order of accesses to memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    /// All lanes of the warp must execute it together.
    Aligned,
    /// `members(mask)`: it waits for these lanes of the warp.
    Members,
    /// `rows(count)`: only that many lanes, from the first, give an address.
    Rows,
    /// Its access is volatile, or has a memory order, so it may meet another such access.
    Strong,
    /// It loads through a cache that stores do not update.
    Noncoherent,
    /// `arrives_at_barrier(number, threads)`: without a count, the barrier expects the whole block.
    ArrivesAtBarrier,
    /// `awaits_barrier(number)`
    AwaitsBarrier,
    /// It arrives at the cluster's barrier.
    ArrivesAtCluster,
    /// It waits at the cluster's barrier.
    AwaitsCluster,
    /// It waits for the other warps of its warpgroup.
    SyncsWarpgroup,
    /// It waits for the grids that this one depends on.
    AwaitsGrid,
    /// `joins(queue)`: it starts asynchronous work in this queue.
    Joins,
    /// `commits(queue)`: it closes a group of the queue's work.
    Commits,
    /// `waits(queue, pending)`: it waits until at most that many groups are pending.
    Waits,
    /// `forwards(queue, mbarrier)`: the mbarrier's phase ends only after the work that is now in the queue.
    Forwards,
    /// `signals(mbarrier)`: it starts asynchronous work, whose bytes the mbarrier counts.
    Signals,
    /// It accesses memory through the async proxy.
    AsyncProxy,
    /// It orders earlier ordinary accesses to shared memory before later ones through the async proxy.
    ProxyFence,
    /// It uses its registers until a wait, and needs a register fence before it.
    HoldsRegisters,
    /// It is that fence.
    RegisterFence,
    /// `initializes(mbarrier, count)`
    Initializes,
    /// `invalidates(mbarrier)`
    Invalidates,
    /// `arrives(mbarrier, count)`: its result, if it has one, names the phase.
    Arrives,
    /// `drops(mbarrier, count)`: later phases expect that many arrivals fewer.
    Drops,
    /// `expects(mbarrier, bytes)`
    Expects,
    /// `tests(mbarrier, phase)`: its first result says whether the phase of this parity has ended.
    Tests,
    /// `allocates(address, columns)`: it allocates tensor memory, and stores the start at the address.
    Allocates,
    /// `frees(start)`: it frees tensor memory.
    Frees,
    /// It gives up the right to allocate tensor memory.
    Relinquishes,
}
