//! The names at a module's scope, as a linker sees them.

use foldhash::{HashMap, HashSet};

use crate::ast::{
    Address, Attribute, Declaration, Function, Item, Linkage, Module, Name, Operand, Parameter, Statement, Variable,
};
use crate::diagnostic::quoted;
use crate::table::{InstructionSet, OperandRef, TypeClass};
use crate::text::{Span, split_index};

/// How firmly a module holds a name. Of two public ones, the higher stays.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Strength {
    Declared,
    Weak,
    Common,
    Defined,
}

pub(super) enum Kind<'m, I> {
    Function(&'m Function<I>),
    Variable(&'m Declaration, &'m Variable),
}

/// All that one module says of a name.
pub(super) struct Global<'m, I> {
    pub(super) name: &'m Name,
    /// Its definition, or else its first declaration.
    pub(super) kind: Kind<'m, I>,
    pub(super) linkage: Option<Linkage>,
    is_defined: bool,
    /// Whether an instruction selects an element of it, as `table[2]` does, and so depends on the element's size.
    is_indexed: bool,
    /// The name in each of its declarations.
    pub(super) declared: Vec<&'m Name>,
}

impl<I> Global<'_, I> {
    pub(super) fn count(&self) -> Option<u32> {
        if let Kind::Variable(_, variable) = self.kind { variable.count } else { None }
    }

    pub(super) fn span(&self) -> Span {
        match self.kind {
            Kind::Function(function) => function.span,
            Kind::Variable(_, variable) => variable.span,
        }
    }

    pub(super) fn strength(&self) -> Strength {
        match self.linkage {
            _ if !self.is_defined => Strength::Declared,
            Some(Linkage::Weak) => Strength::Weak,
            Some(Linkage::Common) => Strength::Common,
            _ => Strength::Defined,
        }
    }

    /// The size of a variable, unless its length is open.
    pub(super) fn bytes(&self) -> Option<u64> {
        let Kind::Variable(declaration, variable) = self.kind else { return None };
        Some(declaration.layout(variable)?.size)
    }
}

/// A module's names, in the order of the text.
pub(super) struct Globals<'m, I> {
    pub(super) all: Vec<Global<'m, I>>,
    /// By the name, and whether it is a range's stem.
    indices: HashMap<(&'m str, bool), usize>,
    /// The names that a range with this stem might declare again, each with its number.
    numbered: HashMap<&'m str, Vec<(u32, usize)>>,
}

impl<'m, I: InstructionSet> Globals<'m, I> {
    pub(super) fn of(module: &'m Module<I>) -> Self {
        let mut globals = Self { all: Vec::new(), indices: HashMap::default(), numbered: HashMap::default() };
        for item in &module.items {
            match item {
                Item::Declaration(declaration) => {
                    let is_defined = declaration.linkage != Some(Linkage::Extern);
                    for variable in &declaration.variables {
                        globals.add(
                            &variable.name,
                            Kind::Variable(declaration, variable),
                            declaration.linkage,
                            is_defined,
                        );
                    }
                }
                Item::Function(function) => globals.add_function(function),
                Item::Alias(alias) => globals.add_alias(&alias.name),
                _ => {}
            }
        }
        let indexed = indexed_names(module);
        for global in &mut globals.all {
            global.is_indexed = indexed.contains(global.name.as_str());
        }
        globals
    }

    fn add_function(&mut self, function: &'m Function<I>) {
        self.add(&function.name, Kind::Function(function), function.linkage, function.body.is_some());
        for statement in function.statements() {
            match statement {
                Statement::Prototype(prototype) => self.add_function(prototype),
                Statement::Alias(alias) => self.add_alias(&alias.name),
                _ => {}
            }
        }
    }

    fn add_alias(&mut self, name: &'m Name) {
        if let Some(&index) = self.indices.get(&(name.as_str(), false)) {
            self.all[index].is_defined = true;
        }
    }

    fn add(&mut self, name: &'m Name, kind: Kind<'m, I>, linkage: Option<Linkage>, is_defined: bool) {
        let new = Global { name, kind, linkage, is_defined, is_indexed: false, declared: vec![name] };
        let index = *self.indices.entry((name, new.count().is_some())).or_insert(self.all.len());
        let Some(known) = self.all.get_mut(index) else {
            if let Some((stem, number)) = split_index(name) {
                self.numbered.entry(stem).or_default().push((number, index));
            }
            return self.all.push(new);
        };
        known.declared.push(name);
        if is_defined {
            known.kind = new.kind;
            known.is_defined = true;
            // A definition may leave out the linkage of its prototype.
            known.linkage = linkage.or(known.linkage);
        }
    }

    /// Those that declare a name which `other` declares too.
    pub(super) fn overlapping(&self, other: &Global<'_, I>) -> Vec<&Global<'m, I>> {
        let find = |name: &str, is_range| Some(&self.all[*self.indices.get(&(name, is_range))?]);
        let mut found = Vec::from_iter(find(other.name, other.count().is_some()));
        if let Some(count) = other.count() {
            let members = self.numbered.get(other.name.as_str()).into_iter().flatten();
            found.extend(members.filter(|(number, _)| *number < count).map(|(_, index)| &self.all[*index]));
        } else if let Some((stem, number)) = split_index(other.name) {
            found.extend(find(stem, true).filter(|range| range.count() > Some(number)));
        }
        found
    }
}

/// The arrays and vectors of which an instruction selects an element. For a member of a range, also the stem.
fn indexed_names<I: InstructionSet>(module: &Module<I>) -> HashSet<&str> {
    let mut names = HashSet::default();
    for operand in module.instructions().flat_map(|instruction| instruction.operands()) {
        if let OperandRef::Address(Address::Element(element)) = operand.value {
            names.insert(element.array.as_str());
        }
        let selections = operand.value.elements().iter();
        let selections = selections.filter(|it| matches!(it, Operand::Element(_) | Operand::Component(..)));
        names.extend(selections.filter_map(Operand::name).map(Name::as_str));
    }
    let stems: Vec<_> = names.iter().filter_map(|name| Some(split_index(name)?.0)).collect();
    names.extend(stems);
    names
}

/// Why code that was written against `dropped` cannot use `kept`.
///
/// As for nvlink, a variable's size must agree and its type need not: nvcc declares as bytes what it defines as pointers.
pub(super) fn difference<I>(kept: &Global<'_, I>, dropped: &Global<'_, I>) -> Option<String> {
    match (&kept.kind, &dropped.kind) {
        (Kind::Function(kept), Kind::Function(dropped)) => function_difference(kept, dropped),
        (Kind::Variable(declaration, variable), Kind::Variable(other_declaration, other)) => {
            let (storage, other_storage) = (declaration.storage, other_declaration.storage);
            let is_opaque = storage.ty.class() == TypeClass::Opaque || other_storage.ty.class() == TypeClass::Opaque;
            let is_managed = |it: &Declaration| it.attributes.contains(&Attribute::Managed);
            let may_be_larger = dropped.strength() == Strength::Common;
            if (storage.space, storage.bank) != (other_storage.space, other_storage.bank) {
                Some(format!("is `{}` in one module and `{}` in the other", storage.space, other_storage.space))
            } else if kept.name != dropped.name || variable.count != other.count {
                Some("is declared by a range in one module, and not by the same in the other".into())
            } else if is_opaque && storage.ty != other_storage.ty {
                Some(format!("is a `{storage}` in one module and a `{other_storage}` in the other"))
            } else if dropped.is_indexed && storage.element_bytes() != other_storage.element_bytes() {
                Some(format!("is a `{storage}` in one module, and is indexed as a `{other_storage}` in the other"))
            } else if is_managed(declaration) != is_managed(other_declaration) {
                Some("is `.managed` in only one of the modules".into())
            } else if let (Some(size), Some(other_size)) = (kept.bytes(), dropped.bytes())
                && (size < other_size || (size > other_size && !may_be_larger))
            {
                Some(format!("has {size} bytes in one module and {other_size} in the other"))
            } else {
                None
            }
        }
        _ => Some("is a function in one module and a variable in the other".into()),
    }
}

fn function_difference<I>(kept: &Function<I>, dropped: &Function<I>) -> Option<String> {
    if kept.kind != dropped.kind {
        return Some("is a kernel in only one of the modules".into());
    }
    let lists = [("results", &kept.results, &dropped.results), ("parameters", &kept.parameters, &dropped.parameters)];
    for (noun, list, other_list) in lists {
        if list.len() != other_list.len() {
            return Some(format!("has {} {noun} in one module and {} in the other", list.len(), other_list.len()));
        }
        if let Some((one, other)) = list.iter().zip(other_list).find(|(one, other)| !is_passed_alike(one, other)) {
            let (one, other) = (quoted(&one.to_string()), quoted(&other.to_string()));
            return Some(format!("has {one} in one module and {other} in the other"));
        }
    }
    None
}

/// A compiler declares `.b32` for what a person defines as `.u32` or `.f32`.
fn is_passed_alike(one: &Parameter, other: &Parameter) -> bool {
    let types = [one.storage.ty, other.storage.ty];
    let has_bits = types.iter().any(|ty| ty.class() == TypeClass::Bits);
    (has_bits || types[0].is_float() == types[1].is_float())
        && one.storage.space == other.storage.space
        && one.storage.element_bytes() == other.storage.element_bytes()
        && one.dimensions.is_empty() == other.dimensions.is_empty()
        && one.layout() == other.layout()
}
