//! What a function refers to, and what those refer to in turn.

use foldhash::{HashMap, HashSet};

use crate::ast::{Declaration, Invalid, Item, Module, Name, Statement, Variable};
use crate::scope::{Observer, Scope, Symbol, split_index};
use crate::{InstructionSet, StateSpace};

/// For each name at module scope, what its items use.
pub(crate) struct Dependencies<'m> {
    uses: HashMap<&'m str, Uses<'m>>,
    /// The item that is being walked.
    owners: Vec<&'m str>,
    /// The functions that a range such as `f<3>` can name: for each stem, by ascending index.
    numbered_functions: HashMap<&'m str, Vec<(u32, &'m str)>>,
}

#[derive(Default)]
pub(crate) struct Uses<'m> {
    globals: HashSet<&'m str>,
    /// The stems and counts of the ranges in its `.calltargets` lists.
    function_ranges: Vec<(&'m str, u32)>,
    /// The variables in memory that it names, its own too, each with its index in a range.
    pub(crate) variables: HashMap<(*const Variable, Option<u32>), (&'m Declaration, &'m Variable)>,
}

impl<'m> Dependencies<'m> {
    /// Stands for all items that could not be parsed, as if they were one function.
    pub(crate) const UNPARSED: &'static str = "";

    pub(crate) fn of<I: InstructionSet>(module: &'m Module<I>) -> Self {
        let mut numbered_functions = HashMap::<_, Vec<_>>::default();
        for name in module.functions().map(|function| function.name.as_str()) {
            split_index(name)
                .inspect(|(stem, index)| numbered_functions.entry(*stem).or_default().push((*index, name)));
        }
        numbered_functions.values_mut().for_each(|functions| functions.sort_unstable());
        let mut dependencies = Self { uses: HashMap::default(), owners: Vec::new(), numbered_functions };
        module.observe(&mut dependencies);
        dependencies
    }

    /// `root` and all that it needs.
    pub(crate) fn reachable(&self, root: &'m str) -> HashSet<&'m str> {
        let (mut reached, mut open) = (HashSet::from_iter([root]), vec![root]);
        // For each stem, how many of its functions are reached by a range.
        let mut listed = HashMap::<_, usize>::default();
        while let Some(name) = open.pop() {
            let Some(uses) = self.uses(name) else { continue };
            open.extend(uses.globals.iter().filter(|name| reached.insert(name)));
            for (stem, count) in &uses.function_ranges {
                let (functions, listed) = (self.numbered_functions.get(stem), listed.entry(stem).or_default());
                let members =
                    functions.map_or(&[][..], |all| &all[*listed..]).iter().take_while(|(index, _)| index < count);
                open.extend(
                    members.inspect(|_| *listed += 1).map(|(_, name)| name).filter(|name| reached.insert(name)),
                );
            }
        }
        reached
    }

    pub(crate) fn uses(&self, name: &str) -> Option<&Uses<'m>> {
        self.uses.get(name)
    }

    fn record<I>(&mut self, name: &'m Name, scope: &Scope<'m, I>) {
        match scope.resolve(name) {
            // The declaration itself.
            Some(Symbol::Variable { variable, .. }) if std::ptr::eq(name, &variable.name) => {
                if scope.is_global(name) {
                    self.record_global(name);
                }
            }
            symbol => self.record_use(name, symbol, scope),
        }
    }

    fn record_unparsed<I>(&mut self, invalid: &'m Invalid, scope: &Scope<'m, I>) {
        for name in invalid.possible_names() {
            self.record_use(name, scope.resolve(name), scope);
        }
    }

    fn record_use<I>(&mut self, name: &'m str, symbol: Option<Symbol<'m, I>>, scope: &Scope<'m, I>) {
        match (symbol, self.owners.first()) {
            // Its declaration may be further down, or unparsed.
            (None | Some(Symbol::Function(_)), _) => self.record_global(name),
            (Some(Symbol::Variable { declaration, variable, index }), Some(owner))
                if declaration.storage.space != StateSpace::Reg =>
            {
                self.uses.entry(owner).or_default().variables.insert((variable, index), (declaration, variable));
                if scope.is_global(name) {
                    self.record_global(&variable.name);
                }
            }
            _ => {}
        }
    }

    fn record_global(&mut self, name: &'m str) {
        if let Some(owner) = self.owners.first() {
            self.uses.entry(owner).or_default().globals.insert(name);
        }
    }
}

impl<'m, I: InstructionSet> Observer<'m, I> for Dependencies<'m> {
    fn item(&mut self, item: &'m Item<I>, scope: &Scope<'m, I>) {
        self.owners = item.declared_names().map(Name::as_str).collect();
        // The variables of one declaration stay together: each needs the first, and the first needs what any does.
        if let [first, rest @ ..] = &self.owners[..] {
            rest.iter().for_each(|name| _ = self.uses.entry(name).or_default().globals.insert(first));
        }
        if let Item::Invalid(invalid) = item {
            self.owners.push(Self::UNPARSED);
            self.record_unparsed(invalid, scope);
        }
        item.each_own_name(|name| self.record(name, scope));
    }

    fn statement(&mut self, statement: &'m Statement<I>, scope: &Scope<'m, I>) {
        statement.each_own_name(|name| self.record(name, scope));
        match (statement, self.owners.first()) {
            (Statement::CallTargets(list), Some(owner)) => {
                let ranges = list.targets.iter().filter_map(|target| Some((target.name.as_str(), target.count?)));
                self.uses.entry(owner).or_default().function_ranges.extend(ranges);
            }
            (Statement::Alias(alias), _) => {
                self.uses.entry(&alias.name).or_default().globals.insert(&alias.target);
            }
            (Statement::Invalid(invalid), _) => self.record_unparsed(invalid, scope),
            _ => {}
        }
    }
}

impl<I> Item<I> {
    /// The names that it declares or defines: for a range, the stem.
    pub(crate) fn declared_names(&self) -> impl Iterator<Item = &Name> {
        let (one, several) = match self {
            Self::Function(function) => (Some(&function.name), &[][..]),
            Self::Alias(alias) => (Some(&alias.name), &[][..]),
            Self::Declaration(declaration) => (None, &declaration.variables[..]),
            _ => (None, &[][..]),
        };
        one.into_iter().chain(several.iter().map(|variable| &variable.name))
    }
}
