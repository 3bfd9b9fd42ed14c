//! Lists the functions and variables of a module, and pairs them with those of the other module.

use std::collections::BTreeMap;
use std::sync::OnceLock;

use foldhash::{HashMap, HashSet};
use ptx_instr_runtime::__internal::Places;

use super::ItemKind;
use super::listing::Listing;
use super::names::Keys;
use super::writer::Writer;
use crate::InstructionSet;
use crate::ast::{Declaration, Function, Item, Linkage, Module, Name, Variable};
use crate::visit::Visit;

/// One of the two modules.
pub(super) struct Side<'m, I> {
    module: &'m Module<I>,
    pub(super) places: Places<'m>,
    keys: Keys<'m>,
    entries: Vec<Entry<'m, I>>,
    shared_bytes: OnceLock<HashMap<&'m str, u64>>,
}

/// An item that is compared as a whole: the header, a function, or a variable.
pub(super) struct Entry<'m, I> {
    pub(super) kind: ItemKind,
    pub(super) name: &'m str,
    content: Content<'m, I>,
}

enum Content<'m, I> {
    Header,
    Function(&'m Function<I>),
    Variable(&'m Declaration, &'m Variable),
}

impl<'m, I> Entry<'m, I> {
    pub(super) fn function(&self) -> Option<&'m Function<I>> {
        if let Content::Function(function) = self.content { Some(function) } else { None }
    }

    fn is_definition(&self) -> bool {
        match self.content {
            Content::Header => true,
            Content::Function(function) => function.body.is_some(),
            Content::Variable(declaration, _) => declaration.linkage != Some(Linkage::Extern),
        }
    }
}

impl<I: InstructionSet> Entry<'_, I> {
    /// Whether both are equal functions that use none of the `renamed` names. That needs no listing.
    pub(super) fn is_copy_of(&self, other: &Self, renamed: &HashSet<&str>) -> bool {
        let Some((one, other)) = self.function().zip(other.function()) else { return false };
        let mut finder = NameFinder { wanted: renamed, is_found: false };
        if one != other {
            return false;
        }
        if !renamed.is_empty() {
            finder.visit_function(one);
        }
        !finder.is_found
    }
}

struct NameFinder<'a> {
    wanted: &'a HashSet<&'a str>,
    is_found: bool,
}

impl<'t, I: InstructionSet> Visit<'t, I> for NameFinder<'_> {
    fn visit_name(&mut self, name: &'t Name) {
        self.is_found |= self.wanted.contains(name.as_str());
    }
}

impl<'m, I: InstructionSet> Side<'m, I> {
    /// The names that stand for different things in the two modules, such as `$str` for another literal.
    pub(super) fn names_with_other_keys(&self, other: &Self) -> HashSet<&'m str> {
        let names = self.entries.iter().chain(&other.entries).map(|entry| entry.name);
        names.filter(|name| self.keys.get(name) != other.keys.get(name)).collect()
    }

    pub(super) fn new(module: &'m Module<I>) -> Self {
        let mut entries = vec![Entry { kind: ItemKind::Header, name: "", content: Content::Header }];
        for function in module.functions() {
            let kind = if function.is_kernel() { ItemKind::Kernel } else { ItemKind::Function };
            entries.push(Entry { kind, name: &function.name, content: Content::Function(function) });
        }
        for (declaration, variable) in module.variables() {
            let content = Content::Variable(declaration, variable);
            entries.push(Entry { kind: ItemKind::Variable, name: &variable.name, content });
        }
        // Which prototypes a module needs depends on the order of its functions, so a prototype counts only if nothing
        // defines its name.
        let mut known: HashSet<_> =
            entries.iter().filter(|entry| entry.is_definition()).map(|entry| entry.name).collect();
        entries.retain(|entry| entry.is_definition() || known.insert(entry.name));
        Self { module, places: Places::new(module), keys: Keys::of(module), entries, shared_bytes: OnceLock::new() }
    }

    /// The listing of `entry`. It is empty for an item that this module lacks.
    pub(super) fn listing(&self, entry: Option<&Entry<'m, I>>) -> Listing {
        let mut writer = Writer::new(&self.keys);
        match entry.map(|entry| &entry.content) {
            None => {}
            Some(Content::Function(function)) => writer.function(function, self.places.locs(function)),
            Some(Content::Variable(declaration, variable)) => writer.variable(declaration, variable, None),
            Some(Content::Header) => {
                let others =
                    self.module.items.iter().filter(|it| !matches!(it, Item::Function(_) | Item::Declaration(_)));
                writer.header(others);
            }
        }
        writer.finish()
    }

    /// The static shared memory of a kernel. `None` for any other entry.
    pub(super) fn shared_bytes(&self, entry: &Entry<'m, I>) -> Option<u64> {
        self.shared_bytes_by_kernel().get(entry.name).copied()
    }

    pub(super) fn shared_bytes_by_kernel(&self) -> &HashMap<&'m str, u64> {
        self.shared_bytes.get_or_init(|| {
            let layouts = self.module.kernel_layouts().into_iter();
            layouts.filter_map(|layout| Some((layout.kernel.name.as_str(), layout.shared_bytes?))).collect()
        })
    }

    fn only_kernel(&self) -> Option<&Entry<'m, I>> {
        let mut kernels = self.entries.iter().filter(|entry| entry.kind == ItemKind::Kernel);
        kernels.next().filter(|_| kernels.next().is_none())
    }
}

pub(super) type Pair<'a, 'm, I> = (Option<&'a Entry<'m, I>>, Option<&'a Entry<'m, I>>);

/// Each entry of either module, with its counterpart if it has one.
pub(super) fn pair<'a, 'm, I: InstructionSet>(old: &'a Side<'m, I>, new: &'a Side<'m, I>) -> Vec<Pair<'a, 'm, I>> {
    // Whoever compares two modules of one kernel each means these, whatever their names.
    let has_one_kernel = old.only_kernel().is_some() && new.only_kernel().is_some();
    let mut by_key = BTreeMap::<_, [Vec<_>; 2]>::new();
    for (index, side) in [old, new].into_iter().enumerate() {
        for entry in &side.entries {
            let key = if has_one_kernel && entry.kind == ItemKind::Kernel { "" } else { side.keys.get(entry.name) };
            by_key.entry((entry.kind, key)).or_default()[index].push(entry);
        }
    }
    let mut pairs = Vec::new();
    for [olds, news] in by_key.into_values() {
        pairs.extend((0..olds.len().max(news.len())).map(|index| (olds.get(index).copied(), news.get(index).copied())));
    }
    pairs
}
