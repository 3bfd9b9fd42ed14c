//! Recognises a spin-wait: a loop that polls something which another thread changes, and does no other work.

use foldhash::HashSet;

use super::{Counts, Kind};
use crate::ast::Instruction;
use crate::flow::{ControlFlow, Loop, Register};
use crate::{InstructionSet, StateSpace};

/// A loop with more instructions than this is worth a look, whatever it does.
const MAX_INSTRUCTIONS: usize = 32;

/// Whether the loop, which has no inner loop and these `counts`, repeats until a poll gives the right answer.
pub(super) fn is_spin_wait<I: InstructionSet>(flow: &ControlFlow<'_, I>, found: Loop<'_>, counts: &Counts) -> bool {
    if counts.instructions > MAX_INSTRUCTIONS || counts.calls > 0 || counts.total(Kind::TensorCore) > 0 {
        return false;
    }
    let instructions = found.blocks().flat_map(|block| flow.instructions(block));
    let (polls, others): (Vec<_>, Vec<_>) = instructions.partition(|it| is_poll(flow, it));
    if polls.is_empty() || others.iter().any(|it| moves_data(it)) {
        return false;
    }

    // The registers whose values come from a poll.
    let mut answers: HashSet<_> = polls.iter().flat_map(|poll| flow.writes(poll)).collect();
    let reads_any = |it, registers: &HashSet<Register<'_>>| flow.reads(it).iter().any(|read| registers.contains(read));
    loop {
        let known = answers.len();
        for other in &others {
            if reads_any(*other, &answers) {
                answers.extend(flow.writes(other));
            }
        }
        if answers.len() == known {
            break;
        }
    }
    found.exits().filter_map(|(from, _)| flow.instructions(from).next_back()).any(|exit| reads_any(exit, &answers))
}

/// Whether the instruction may give another result each time, as a test of an mbarrier, a volatile or ordered load, an
/// atomic operation or a read of a clock does.
fn is_poll<I: InstructionSet>(flow: &ControlFlow<'_, I>, instruction: &Instruction<I>) -> bool {
    let effects = instruction.effects();
    let sees_other_threads = effects.has_side_effect && !effects.is_convergent && instruction.data_access().is_some();
    (effects.is_volatile || sees_other_threads) && !flow.writes(instruction).is_empty()
}

fn moves_data<I: InstructionSet>(instruction: &Instruction<I>) -> bool {
    instruction.memory_accesses().any(|access| !matches!(access.space(), Some(StateSpace::Param | StateSpace::Const)))
}
