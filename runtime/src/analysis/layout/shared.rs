//! How much static shared memory ptxas gives each kernel. `docs/layout.md` states the rules.

use std::cmp::Reverse;

use foldhash::HashSet;

use super::Layout;
use super::extent::Extent;
use crate::analysis::graph::Graph;
use crate::analysis::references::{EntityId, References, Shared};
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

/// The sum of some `.shared` variables that a kernel reaches.
#[derive(Clone, Copy)]
struct Reached {
    /// The static variables that are placed for this kernel. `None` on overflow.
    own: Option<Extent>,
    /// Whether any of the variables may be *common*: placed at one address for all kernels, as with `.target debug`.
    has_common: bool,
    has_dynamic: bool,
}

impl Default for Reached {
    fn default() -> Self {
        Self { own: Some(Extent::EMPTY), has_common: false, has_dynamic: false }
    }
}

impl Reached {
    fn variable(references: &References, id: EntityId) -> Self {
        match references.entities[id].shared {
            Some(Shared::Static(layout)) => Self { own: layout.map(Extent::of), ..Self::default() },
            _ => Self { has_dynamic: true, ..Self::default() },
        }
    }

    /// For each kernel, the sum of what `of` gives for the `variables` that it reaches, in their order.
    fn by_kernels(
        graph: &Graph,
        kernels: &[EntityId],
        variables: &[EntityId],
        of: impl Fn(EntityId) -> Self,
    ) -> Vec<Self> {
        graph.sums_reached(kernels, variables, |sum: &mut Self, id| sum.append(&of(id)), Self::append)
    }

    fn append(&mut self, later: &Self) {
        self.own = self.own.zip(later.own).and_then(|(own, later)| own.followed_by(later));
        self.has_common |= later.has_common;
        self.has_dynamic |= later.has_dynamic;
    }
}

fn shared_variables(references: &References) -> Vec<EntityId> {
    (0..references.entities.len()).filter(|&id| references.entities[id].shared.is_some()).collect()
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

/// The shared memory of each of `kernels` without `.target debug`, where ptxas lays out each kernel by itself.
pub(crate) fn for_whole_program(references: &References, kernels: &[EntityId]) -> Vec<SharedMemory> {
    // Any dynamic array in the module pads every kernel, even one that does not use it.
    let end_align = dynamic_align(references);
    let all_kernels = kernels.iter().copied().collect();
    let mut variables = shared_variables(references);
    variables.sort_unstable_by_key(|&id| rank(references, &all_kernels, id));
    let graph = references.graph_through_pointers();
    let reached = Reached::by_kernels(&graph, kernels, &variables, |id| Reached::variable(references, id));
    let memory = |reached: Reached| SharedMemory {
        bytes: reached.own.and_then(|own| own.end_after(0)?.checked_next_multiple_of(end_align)),
        has_dynamic: reached.has_dynamic,
    };
    reached.into_iter().map(memory).collect()
}

/// Which kernels reach an entity.
#[derive(Clone, Copy, PartialEq)]
enum Users {
    None,
    One(EntityId),
    Several,
}

impl Users {
    fn of_each_node(graph: &Graph, kernels: &[EntityId]) -> Vec<Self> {
        let mut users = vec![Self::None; graph.node_count()];
        for &kernel in kernels {
            users[kernel] = Self::One(kernel);
        }
        // Callers come first, so a component has all its users when it passes them on.
        for component in graph.components().iter().rev() {
            let all = component.iter().fold(Self::None, |all, &node| all.and(users[node]));
            for &node in component.iter().chain(component.iter().flat_map(|&node| graph.successors(node))) {
                users[node] = users[node].and(all);
            }
        }
        users
    }

    fn and(self, other: Self) -> Self {
        match (self, other) {
            (Self::None, only) | (only, Self::None) => only,
            _ if self == other => self,
            _ => Self::Several,
        }
    }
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

/// The key that sorts variables into ptxas's order. Within a group, module scope comes first, and then each function in
/// turn.
fn rank<'m>(
    references: &'m References,
    kernels: &HashSet<EntityId>,
    id: EntityId,
) -> (Group<'m>, Option<EntityId>, EntityId) {
    let variable = &references.entities[id];
    let outermost = &references.entities[variable.owner.unwrap_or(id)];
    let group = if variable.is_named {
        if outermost.has_linkage { Group::WithLinkage } else { Group::Internal }
    } else if variable.owner.is_some_and(|owner| kernels.contains(&owner)) {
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
fn for_debugger(references: &References, kernels: &[EntityId]) -> Vec<SharedMemory> {
    let graph = references.graph_through_pointers();
    let possible_users = Users::of_each_node(&graph, kernels);
    let certain_users = Users::of_each_node(&references.direct_graph(), kernels);
    // A variable that only unreachable functions use is common too.
    let may_be_common = |id: &EntityId| {
        possible_users[*id] == Users::Several
            || (certain_users[*id] == Users::None && references.entities[*id].is_named)
    };
    let mut variables = shared_variables(references);
    let all_common: Vec<_> = variables.iter().copied().filter(may_be_common).collect();
    let common_end = static_layouts(references, &all_common).and_then(|layouts| end_in_any_order(&layouts));

    variables.sort_unstable_by_key(|&id| match references.entities[id].shared {
        Some(Shared::Static(Some(layout))) => Some((Reverse(layout.align), layout.size)),
        _ => None,
    });
    let reached = Reached::by_kernels(&graph, kernels, &variables, |id| {
        let mut variable = Reached::variable(references, id);
        variable.has_common = !variable.has_dynamic && may_be_common(&id);
        if certain_users[id] == Users::Several {
            variable.own = Some(Extent::EMPTY);
        }
        variable
    });
    let memory = |reached: Reached| SharedMemory {
        bytes: reached.own.and_then(|own| own.end_after(if reached.has_common { common_end? } else { 0 })),
        has_dynamic: reached.has_dynamic,
    };
    let mut memories: Vec<_> = reached.into_iter().map(memory).collect();
    let dynamic_start = common_dynamic_start(references, &memories, &certain_users);
    for memory in &mut memories {
        if memory.has_dynamic {
            memory.bytes = dynamic_start;
        }
    }
    memories
}

/// With `.target debug`, the one address of dynamic shared memory. It follows the static memory of every kernel that
/// uses dynamic memory.
fn common_dynamic_start(references: &References, memories: &[SharedMemory], certain_users: &[Users]) -> Option<u64> {
    let mut highest_end = 0_u64;
    for memory in memories {
        if memory.has_dynamic {
            highest_end = highest_end.max(memory.bytes?);
        }
    }
    let mut align = dynamic_align(references);
    // A body's variable that gets no place, since it or its function is unused, can still pass its alignment on.
    for (node, users) in references.entities.iter().zip(certain_users) {
        if let Some(Shared::Static(Some(layout))) = node.shared
            && node.owner.is_some()
            && (!node.is_named || *users == Users::None)
        {
            align = align.max(layout.align);
        }
    }
    highest_end.checked_next_multiple_of(align)
}

/// The layouts of those `variables` that are static. `None` if one overflows.
fn static_layouts(references: &References, variables: &[EntityId]) -> Option<Vec<Layout>> {
    let mut layouts = Vec::new();
    for &id in variables {
        if let Some(Shared::Static(layout)) = references.entities[id].shared {
            layouts.push(layout?);
        }
    }
    Some(layouts)
}

/// The largest alignment of the module's dynamic arrays, or 1 if there are none.
fn dynamic_align(references: &References) -> u64 {
    let mut largest = 1;
    for node in &references.entities {
        if let Some(Shared::Dynamic { align }) = node.shared {
            largest = largest.max(align).max(MIN_DYNAMIC_ALIGN);
        }
    }
    largest
}

/// An upper bound on the size of the variables in any order: each but the first may need its full padding.
fn end_in_any_order(layouts: &[Layout]) -> Option<u64> {
    let mut end = 0_u64;
    for layout in layouts {
        end = end.checked_add(layout.size)?.checked_add(layout.align - 1)?;
    }
    Some(end - layouts.iter().map(|layout| layout.align - 1).min().unwrap_or(0))
}
