//! How much static shared memory ptxas gives each kernel. `docs/layout.md` states the rules.

use std::cmp::Reverse;

use super::Layout;
use super::references::{NodeId, References, Shared};
use crate::ast::{Module, TargetSpecifier};
use crate::table::InstructionSet;

/// Dynamic shared memory starts at a multiple of this, whatever its declaration says.
const MIN_DYNAMIC_ALIGN: u64 = 16;

/// One kernel's shared memory.
pub(super) struct SharedMemory {
    /// `None` on overflow.
    pub(super) bytes: Option<u64>,
    pub(super) has_dynamic: bool,
}

/// The shared memory of each of the module's kernels, in their order.
pub(super) fn of_kernels<I: InstructionSet>(module: &Module<I>) -> Vec<SharedMemory> {
    let references = References::of(module);
    let kernels: Vec<_> = module.kernels().filter_map(|kernel| references.id_of(&kernel.name)).collect();
    if module.has_target_option(TargetSpecifier::Debug) {
        for_debugger(&references, &kernels)
    } else {
        for_whole_program(&references, &kernels)
    }
}

/// Each kernel is laid out by itself.
fn for_whole_program(references: &References<'_>, kernels: &[NodeId]) -> Vec<SharedMemory> {
    // Any dynamic array in the module pads every kernel, even one that does not use it.
    let end_align = dynamic_align(references);
    let mut memories = Vec::new();
    for &kernel in kernels {
        let mut variables = references.shared_variables(kernel);
        variables.sort_unstable_by_key(|id| rank(references, kernel, *id));
        let end = static_layouts(references, &variables).and_then(|layouts| end_of(&layouts, 0));
        memories.push(SharedMemory {
            bytes: end.and_then(|end| end.checked_next_multiple_of(end_align)),
            has_dynamic: has_dynamic(references, &variables),
        });
    }
    memories
}

/// The groups in which variables are placed, first to last.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Group<'m> {
    WithLinkage,
    Internal,
    UnusedInKernel,
    /// One group for each function, in the order of their names.
    UnusedInCallee(&'m str),
}

/// Within a group, module scope comes first, and then each function in turn.
fn rank<'m>(references: &References<'m>, kernel: NodeId, id: NodeId) -> (Group<'m>, Option<NodeId>, NodeId) {
    let variable = &references.nodes[id];
    let outermost = &references.nodes[variable.owner.unwrap_or(id)];
    let group = if variable.is_named {
        if outermost.has_linkage { Group::WithLinkage } else { Group::Internal }
    } else if variable.owner == Some(kernel) {
        Group::UnusedInKernel
    } else {
        Group::UnusedInCallee(outermost.name)
    };
    (group, variable.owner, id)
}

/// With `.target debug`, a variable has one address in all kernels, and so one kernel can leave a gap in another.
///
/// This is an upper bound. ptxas overlaps such common variables where no kernel needs both, and follows fewer pointers
/// here. So a variable that may be either common or a kernel's own is counted as both.
fn for_debugger(references: &References<'_>, kernels: &[NodeId]) -> Vec<SharedMemory> {
    let mut possible_users = vec![0_usize; references.nodes.len()];
    let mut certain_users = possible_users.clone();
    for &kernel in kernels {
        for id in references.shared_variables(kernel) {
            possible_users[id] += 1;
        }
        for id in references.direct_shared_variables(kernel) {
            certain_users[id] += 1;
        }
    }
    // What only dead functions use is common too.
    let may_be_common =
        |id: &NodeId| possible_users[*id] > 1 || (certain_users[*id] == 0 && references.nodes[*id].is_named);
    let all_common: Vec<_> = (0..references.nodes.len()).filter(may_be_common).collect();
    let common_end = static_layouts(references, &all_common).and_then(|layouts| end_in_any_order(&layouts));

    let end_of_kernel = |variables: &[NodeId]| {
        let common: Vec<_> = variables.iter().copied().filter(may_be_common).collect();
        let own: Vec<_> = variables.iter().copied().filter(|id| certain_users[*id] <= 1).collect();
        let start = if static_layouts(references, &common)?.is_empty() { 0 } else { common_end? };
        let mut layouts = static_layouts(references, &own)?;
        layouts.sort_unstable_by_key(|layout| (Reverse(layout.align), layout.size));
        end_of(&layouts, start)
    };
    let mut memories = Vec::new();
    for &kernel in kernels {
        let variables = references.shared_variables(kernel);
        memories
            .push(SharedMemory { bytes: end_of_kernel(&variables), has_dynamic: has_dynamic(references, &variables) });
    }
    let dynamic_start = common_dynamic_start(references, &memories, &certain_users);
    for memory in &mut memories {
        if memory.has_dynamic {
            memory.bytes = dynamic_start;
        }
    }
    memories
}

/// For a debugger, dynamic memory has one address too, after the static memory of every kernel that uses it.
fn common_dynamic_start(
    references: &References<'_>,
    memories: &[SharedMemory],
    certain_users: &[usize],
) -> Option<u64> {
    let mut highest_end = 0_u64;
    for memory in memories {
        if memory.has_dynamic {
            highest_end = highest_end.max(memory.bytes?);
        }
    }
    let mut align = dynamic_align(references);
    // A body's variable that gets no place, since it or its function is unused, can still pass its alignment on.
    for (node, users) in references.nodes.iter().zip(certain_users) {
        if let Some(Shared::Static(Some(layout))) = node.shared
            && node.owner.is_some()
            && (!node.is_named || *users == 0)
        {
            align = align.max(layout.align);
        }
    }
    highest_end.checked_next_multiple_of(align)
}

/// The layouts of those `variables` that are static. `None` if one overflows.
fn static_layouts(references: &References<'_>, variables: &[NodeId]) -> Option<Vec<Layout>> {
    let mut layouts = Vec::new();
    for &id in variables {
        if let Some(Shared::Static(layout)) = references.nodes[id].shared {
            layouts.push(layout?);
        }
    }
    Some(layouts)
}

fn has_dynamic(references: &References<'_>, variables: &[NodeId]) -> bool {
    variables.iter().any(|id| matches!(references.nodes[*id].shared, Some(Shared::Dynamic { .. })))
}

/// The alignment that serves all of the module's dynamic arrays. 1 if it has none.
fn dynamic_align(references: &References<'_>) -> u64 {
    let mut largest = 1;
    for node in &references.nodes {
        if let Some(Shared::Dynamic { align }) = node.shared {
            largest = largest.max(align).max(MIN_DYNAMIC_ALIGN);
        }
    }
    largest
}

fn end_of(layouts: &[Layout], start: u64) -> Option<u64> {
    layouts.iter().try_fold(start, |end, layout| layout.end_after(end))
}

/// An end that no order exceeds: each variable but the first may need all of its padding.
fn end_in_any_order(layouts: &[Layout]) -> Option<u64> {
    let mut end = 0_u64;
    for layout in layouts {
        end = end.checked_add(layout.size)?.checked_add(layout.align - 1)?;
    }
    Some(end - layouts.iter().map(|layout| layout.align - 1).min().unwrap_or(0))
}
