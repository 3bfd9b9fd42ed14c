//! Removes the functions and variables of a module that are not reachable from anything that must stay.

use foldhash::HashSet;

use super::mentions::Mentions;
use crate::analysis::References;
use crate::ast::{Declaration, Function, Item, Linkage, Module, Name, Statement};
use crate::edit::extract::needed_items;
use crate::table::InstructionSet;
use crate::text::split_index;
use crate::vocabulary::StateSpace;

impl<I: InstructionSet> Module<I> {
    pub(super) fn remove_unused_items(&mut self, mentions: &Mentions, keep: &mut dyn FnMut(&str) -> bool) {
        let unparsed = self.unparsed_items().chain(self.unparsed_statements());
        let unparsed: HashSet<_> = unparsed.flat_map(|invalid| invalid.possible_names()).collect();
        let mut roots = Vec::new();
        for item in &self.items {
            let is_root = match item {
                Item::Function(function) => {
                    // Unparsed text may list the function as a member of a range.
                    let stem = split_index(&function.name).map(|(stem, _)| stem);
                    is_used_from_outside(function, mentions) || stem.is_some_and(|stem| unparsed.contains(stem))
                }
                Item::Declaration(declaration) => {
                    is_exported(declaration) || declaration.variables.iter().any(|it| mentions.has_variable(it))
                }
                _ => false,
            };
            roots.extend(item.declared_names().map(Name::as_str).filter(|name| is_root || keep(name)));
        }
        for statement in self.functions().flat_map(Function::statements) {
            if let Statement::Prototype(prototype) = statement
                && is_used_from_outside(prototype, mentions)
            {
                roots.push(&prototype.name);
            }
        }
        let references = References::of(self);
        let needed = references.needed_by(roots, &references.needs());
        if !self.items.iter().flat_map(Item::declared_names).all(|name| needed.contains(name.as_str())) {
            self.items = needed_items(self.items.iter(), needed, None);
        }
    }
}

/// Whether the host or another module is meant to see the variables of `declaration`.
pub(super) fn is_exported(declaration: &Declaration) -> bool {
    exports(declaration.linkage) || !declaration.attributes.is_empty()
}

/// Whether the host can look up the variables of this module-scope declaration by name. That needs no linkage.
pub(super) fn is_host_visible(declaration: &Declaration) -> bool {
    declaration.linkage != Some(Linkage::Extern)
        && matches!(declaration.storage.space, StateSpace::Global | StateSpace::Const | StateSpace::Tex)
}

fn exports(linkage: Option<Linkage>) -> bool {
    linkage.is_some_and(|linkage| linkage != Linkage::Extern)
}

/// Whether the host, another module or a debug section may refer to `function`, or to a name inside it.
fn is_used_from_outside<I>(function: &Function<I>, mentions: &Mentions) -> bool {
    let is_launched = function.is_kernel() && function.body.is_some();
    if is_launched || exports(function.linkage) || !function.attributes.is_empty() || mentions.has(&function.name) {
        return true;
    }
    if mentions.is_empty() {
        return false;
    }
    let mut parameters = function.results.iter().chain(&function.parameters).filter_map(|it| it.name.as_ref());
    let is_mentioned = |statement: &Statement<I>| match statement {
        Statement::Label(label) => mentions.has(&label.name),
        Statement::Declaration(declaration) => declaration.variables.iter().any(|it| mentions.has_variable(it)),
        _ => false,
    };
    parameters.any(|name| mentions.has(name)) || function.statements().any(is_mentioned)
}
