//! How much static shared memory ptxas gives each kernel. `docs/layout.md` states the rules.

use std::cmp::Reverse;

use foldhash::HashMap;

use super::Layout;
use super::reach::Reach;
use super::references::{Node, NodeId, References, Shared};
use crate::ast::{Module, TargetSpecifier};

/// Dynamic shared memory starts at a multiple of this, whatever its declaration says.
const MIN_DYNAMIC_ALIGN: u64 = 16;

/// One kernel's shared memory.
#[derive(Clone, Copy)]
pub(crate) struct SharedMemory {
    /// `None` on overflow.
    pub(crate) bytes: Option<u64>,
    pub(crate) has_dynamic: bool,
}

fn is_shared(node: &Node) -> bool {
    node.shared.is_some()
}

/// The shared memory of each of the module's kernels, in their order.
pub(super) fn of_kernels<I>(module: &Module<I>, references: &References) -> Vec<SharedMemory> {
    let kernels: Vec<_> = module.kernels().filter_map(|kernel| references.id_of(&kernel.name)).collect();
    if module.has_target_option(TargetSpecifier::Debug) {
        for_debugger(references, &kernels)
    } else {
        for_whole_program(references, &kernels)
    }
}

/// Each kernel is laid out by itself.
pub(crate) fn for_whole_program(references: &References, kernels: &[NodeId]) -> Vec<SharedMemory> {
    // Any dynamic array in the module pads every kernel, even one that does not use it.
    let end_align = dynamic_align(references);
    let reach = Reach::new(references, &references.graph_through_pointers(), is_shared);
    of_each_set(&reach, kernels, |kernel, mut variables| {
        variables.sort_unstable_by_key(|id| rank(references, kernel, *id));
        let end = static_layouts(references, &variables).and_then(|layouts| end_of(&layouts, 0));
        SharedMemory {
            bytes: end.and_then(|end| end.checked_next_multiple_of(end_align)),
            has_dynamic: has_dynamic(references, &variables),
        }
    })
}

/// The memory of each kernel, laid out once for all that reach the same variables. One with any of its own is alone.
fn of_each_set(
    reach: &Reach,
    kernels: &[NodeId],
    lay_out: impl Fn(NodeId, Vec<NodeId>) -> SharedMemory,
) -> Vec<SharedMemory> {
    let mut known = HashMap::default();
    let mut memories = Vec::new();
    for &kernel in kernels {
        let set = reach.set_of(kernel);
        memories.push(*known.entry(set).or_insert_with(|| lay_out(kernel, reach.variables(set))));
    }
    memories
}

/// For each node, how many kernels reach it if it is a variable.
fn count_users(references: &References, reach: &Reach, kernels: &[NodeId]) -> Vec<usize> {
    let mut kernels_of_set = HashMap::<_, usize>::default();
    for &kernel in kernels {
        *kernels_of_set.entry(reach.set_of(kernel)).or_default() += 1;
    }
    let mut users = vec![0; references.nodes.len()];
    for (set, count) in kernels_of_set {
        for id in reach.variables(set) {
            users[id] += count;
        }
    }
    users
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
fn rank<'m>(references: &'m References, kernel: NodeId, id: NodeId) -> (Group<'m>, Option<NodeId>, NodeId) {
    let variable = &references.nodes[id];
    let outermost = &references.nodes[variable.owner.unwrap_or(id)];
    let group = if variable.is_named {
        if outermost.has_linkage { Group::WithLinkage } else { Group::Internal }
    } else if variable.owner == Some(kernel) {
        Group::UnusedInKernel
    } else {
        Group::UnusedInCallee(outermost.name())
    };
    (group, variable.owner, id)
}

/// With `.target debug`, a variable has one address in all kernels, and so one kernel can leave a gap in another.
///
/// This is an upper bound. ptxas overlaps such common variables where no kernel needs both, and follows fewer pointers
/// here. So a variable that may be either common or a kernel's own is counted as both.
fn for_debugger(references: &References, kernels: &[NodeId]) -> Vec<SharedMemory> {
    let reach = Reach::new(references, &references.graph_through_pointers(), is_shared);
    let possible_users = count_users(references, &reach, kernels);
    let certain_users =
        count_users(references, &Reach::new(references, &references.direct_graph(), is_shared), kernels);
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
    let mut memories = of_each_set(&reach, kernels, |_, variables| SharedMemory {
        bytes: end_of_kernel(&variables),
        has_dynamic: has_dynamic(references, &variables),
    });
    let dynamic_start = common_dynamic_start(references, &memories, &certain_users);
    for memory in &mut memories {
        if memory.has_dynamic {
            memory.bytes = dynamic_start;
        }
    }
    memories
}

/// For a debugger, dynamic memory has one address too, after the static memory of every kernel that uses it.
fn common_dynamic_start(references: &References, memories: &[SharedMemory], certain_users: &[usize]) -> Option<u64> {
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
fn static_layouts(references: &References, variables: &[NodeId]) -> Option<Vec<Layout>> {
    let mut layouts = Vec::new();
    for &id in variables {
        if let Some(Shared::Static(layout)) = references.nodes[id].shared {
            layouts.push(layout?);
        }
    }
    Some(layouts)
}

fn has_dynamic(references: &References, variables: &[NodeId]) -> bool {
    variables.iter().any(|id| matches!(references.nodes[*id].shared, Some(Shared::Dynamic { .. })))
}

/// The alignment that serves all of the module's dynamic arrays. 1 if it has none.
fn dynamic_align(references: &References) -> u64 {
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
