//! What a function refers to, and what those refer to in turn.

use foldhash::{HashMap, HashSet};

use super::scope::{Observer, Scope, Symbol};
use crate::ast::{Function, Invalid, Item, Module, Name, Statement};
use crate::table::InstructionSet;
use crate::text::split_index;

/// For each name at module scope, what its items use.
pub(crate) struct Dependencies<'m> {
    uses: HashMap<&'m str, Uses<'m>>,
    /// The first name of the item that is being walked.
    owner: Option<&'m str>,
    numbered_functions: NumberedFunctions<'m>,
}

/// The functions that a range such as `f<3>` can name: for each stem, by ascending index.
pub(super) type NumberedFunctions<'m> = HashMap<&'m str, Vec<(u32, &'m str)>>;

pub(super) fn numbered_functions<'m, I: 'm>(functions: impl Iterator<Item = &'m Function<I>>) -> NumberedFunctions<'m> {
    let mut numbered = NumberedFunctions::default();
    for function in functions {
        if let Some((stem, index)) = split_index(&function.name) {
            numbered.entry(stem).or_default().push((index, function.name.as_str()));
        }
    }
    for functions in numbered.values_mut() {
        functions.sort_unstable();
    }
    numbered
}

#[derive(Default)]
struct Uses<'m> {
    globals: HashSet<&'m str>,
    /// The stems and counts of the ranges in its `.calltargets` lists.
    function_ranges: Vec<(&'m str, u32)>,
}

impl<'m> Dependencies<'m> {
    /// Stands for all items that could not be parsed, as if they were one function.
    pub(crate) const UNPARSED: &'static str = "";

    pub(crate) fn of<I: InstructionSet>(module: &'m Module<I>) -> Self {
        let numbered_functions = numbered_functions(module.functions());
        let mut dependencies = Self { uses: HashMap::default(), owner: None, numbered_functions };
        module.observe(&mut dependencies);
        dependencies
    }

    /// `root` and all that it needs.
    pub(crate) fn reachable(&self, root: &'m str) -> HashSet<&'m str> {
        self.reachable_from(vec![root])
    }

    /// The names in `open` and all that they need.
    pub(crate) fn reachable_from(&self, mut open: Vec<&'m str>) -> HashSet<&'m str> {
        let mut reached = HashSet::default();
        // For each stem, how many of its functions a range has reached.
        let mut listed = HashMap::<_, usize>::default();
        while let Some(name) = open.pop() {
            if !reached.insert(name) {
                continue;
            }
            let Some(uses) = self.uses.get(name) else { continue };
            open.extend(&uses.globals);
            for (stem, count) in &uses.function_ranges {
                let Some(functions) = self.numbered_functions.get(stem) else { continue };
                let listed = listed.entry(stem).or_default();
                while let Some((index, function)) = functions.get(*listed)
                    && index < count
                {
                    open.push(function);
                    *listed += 1;
                }
            }
        }
        reached
    }

    fn add(&mut self, user: &'m str, used: &'m str) {
        self.uses.entry(user).or_default().globals.insert(used);
    }

    fn record<I>(&mut self, name: &'m str, scope: &Scope<'m, I>) {
        let Some(owner) = self.owner else { return };
        match scope.resolve(name) {
            // Without a declaration in sight, it may have one further down, or an unparsed one.
            None | Some(Symbol::Function(_)) => self.add(owner, name),
            Some(Symbol::Variable { variable, .. }) if scope.is_global(name) => self.add(owner, &variable.name),
            Some(_) => {}
        }
    }

    fn record_unparsed<I>(&mut self, invalid: &'m Invalid, scope: &Scope<'m, I>) {
        for name in invalid.possible_names() {
            self.record(name, scope);
        }
    }
}

impl<'m, I: InstructionSet> Observer<'m, I> for Dependencies<'m> {
    fn item(&mut self, item: &'m Item<I>, scope: &Scope<'m, I>) {
        if let Item::Invalid(invalid) = item {
            self.owner = Some(Self::UNPARSED);
            return self.record_unparsed(invalid, scope);
        }
        self.owner = item.declared_names().next().map(Name::as_str);
        let Some(first) = self.owner else { return };
        // The variables of one declaration stay together: each needs the first, and the first needs what any does.
        for name in item.declared_names() {
            self.add(name, first);
        }
        item.each_own_name(|name| self.record(name, scope));
    }

    fn statement(&mut self, statement: &'m Statement<I>, scope: &Scope<'m, I>) {
        statement.each_own_name(|name| self.record(name, scope));
        match (statement, self.owner) {
            (Statement::CallTargets(list), Some(owner)) => {
                let ranges = list.targets.iter().filter_map(|target| Some((target.name.as_str(), target.count?)));
                self.uses.entry(owner).or_default().function_ranges.extend(ranges);
            }
            (Statement::Alias(alias), _) => self.add(&alias.name, &alias.target),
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
