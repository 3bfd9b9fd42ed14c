//! What the editor has learned about the names and places of the tree. Each part is computed when it is first needed.
//!
//! `Module::edit` uses a cache for one batch of edits. An `IncrementalEditor` keeps its cache from call to call.

use foldhash::HashMap;

use super::index::{Declarations, Places, ScopeNames};
use crate::ast::{Function, Item, Module, Name, NodeId};
use crate::edit::taken::TakenNames;
use crate::table::InstructionSet;
use crate::visit::Visit;

#[derive(Default)]
pub(super) struct Cache {
    /// By the id of the function.
    pub(super) functions: HashMap<NodeId, FunctionCache>,
    /// The names that the items declare, for the check that new text hides none.
    pub(super) module_scope: Option<ScopeNames>,
    /// The variables that the editor has declared at module scope.
    pub(super) new_globals: TakenNames,
    /// The names outside function bodies. A new name in a function must not hide one, since new code may use it.
    global_names: Option<TakenNames>,
    /// Every name in the module. A new variable at module scope must not be hidden in any function.
    pub(super) all_names: Option<TakenNames>,
    /// The names that the editor has handed out in any function.
    new_local_names: TakenNames,
}

#[derive(Default)]
pub(super) struct FunctionCache {
    /// The names of new code, and once `has_tree_names` is set, those in the function too.
    pub(super) taken: TakenNames,
    has_tree_names: bool,
    /// The registers, variables and parameters that the editor has declared in the function.
    pub(super) new_declarations: TakenNames,
    pub(super) places: Option<Places>,
    pub(super) declarations: Option<Declarations>,
}

impl FunctionCache {
    pub(super) fn places<I>(&mut self, function: &Function<I>) -> &Places {
        self.places.get_or_insert_with(|| Places::of(function))
    }

    /// Both indexes of `function`.
    pub(super) fn indexes<I>(&mut self, function: &Function<I>) -> (&Places, &mut Declarations) {
        let places = self.places.get_or_insert_with(|| Places::of(function));
        (places, self.declarations.get_or_insert_with(|| Declarations::of(function)))
    }
}

impl Cache {
    pub(super) fn function<I>(&mut self, function: &Function<I>) -> &mut FunctionCache {
        self.functions.entry(function.id()).or_default()
    }

    /// Keeps the cache up to date for an item that is appended to the module.
    pub(super) fn note_new_item<I: InstructionSet>(&mut self, item: &Item<I>) {
        for names in self.global_names.iter_mut().chain([&mut self.new_globals]) {
            add_global_names(names, item);
        }
        self.all_names = None;
    }

    /// Takes a name for `function` that clashes with none of its own, and hides none of `module`.
    pub(super) fn take_local_name<I: InstructionSet>(
        &mut self,
        module: Option<&Module<I>>,
        function: &Function<I>,
        wish: &str,
        is_range: bool,
    ) -> Name {
        let local = self.functions.entry(function.id()).or_default();
        if !std::mem::replace(&mut local.has_tree_names, true) {
            local.taken.visit_function(function);
        }
        let global = self.global_names.get_or_insert_with(|| module.map(global_names).unwrap_or_default());
        let name = local.taken.take_avoiding(wish, is_range, global);
        self.new_local_names.add(&name, is_range);
        name
    }

    /// Takes a name for a variable at module scope that occurs nowhere in `module`.
    pub(super) fn take_global_name<I: InstructionSet>(
        &mut self,
        module: &Module<I>,
        wish: &str,
        is_range: bool,
    ) -> Name {
        let all = self.all_names.get_or_insert_with(|| {
            let mut names = TakenNames::default();
            names.visit_module(module);
            names
        });
        let name = all.take_avoiding(wish, is_range, &self.new_local_names);
        self.global_names.get_or_insert_with(|| global_names(module)).add(&name, is_range);
        self.new_globals.add(&name, is_range);
        name
    }
}

fn global_names<I: InstructionSet>(module: &Module<I>) -> TakenNames {
    let mut names = TakenNames::default();
    module.items.iter().for_each(|item| add_global_names(&mut names, item));
    names
}

fn add_global_names<I: InstructionSet>(names: &mut TakenNames, item: &Item<I>) {
    match item {
        Item::Function(function) => names.add(&function.name, false),
        _ => names.visit_item(item),
    }
}
