//! The symbol table of a module for linking: each module-scope name with its linkage, and whether two declarations fit.

use foldhash::{HashMap, HashSet};

use crate::ast::{
    Address, Attribute, Declaration, Function, Item, Linkage, Module, Name, NodeId, Operand, Parameter, Statement,
    Variable,
};
use crate::diagnostic::quoted;
use crate::table::{InstructionSet, OperandRef, TypeClass};
use crate::text::{Span, split_index};

/// The precedence of a symbol. If both modules have a public name, the symbol with the higher strength stays.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Strength {
    Declared,
    Weak,
    Common,
    Defined,
}

/// The node that defines or declares a symbol.
pub(super) enum Kind<'m, I> {
    Function(&'m Function<I>),
    Variable(&'m Declaration, &'m Variable),
}

/// A module-scope symbol: what all declarations of one name in a module say together.
pub(super) struct Global<'m, I> {
    pub(super) name: &'m Name,
    /// Its definition, or else its first declaration.
    pub(super) kind: Kind<'m, I>,
    pub(super) linkage: Option<Linkage>,
    is_defined: bool,
    /// Whether an instruction selects an element of the variable, as `table[2]` does, and so depends on the element's
    /// size.
    is_indexed: bool,
    /// The id of each function or variable node that declares the name.
    pub(super) declarations: Vec<NodeId>,
}

impl<I> Global<'_, I> {
    /// The number of members, if the symbol is a range.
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

/// A module's symbols, in the order of the text.
pub(super) struct Globals<'m, I> {
    pub(super) all: Vec<Global<'m, I>>,
    /// The index in `all`, by the name and by whether that is the stem of a range.
    indices: HashMap<(&'m str, bool), usize>,
    /// By the stem `x`, the number and the index in `all` of each symbol such as `x5`. A range `x<8>` would overlap
    /// those.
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
        let id = match kind {
            Kind::Function(function) => function.id(),
            Kind::Variable(_, variable) => variable.id(),
        };
        let new = Global { name, kind, linkage, is_defined, is_indexed: false, declarations: vec![id] };
        let index = *self.indices.entry((name, new.count().is_some())).or_insert(self.all.len());
        let Some(known) = self.all.get_mut(index) else {
            if let Some((stem, number)) = split_index(name) {
                self.numbered.entry(stem).or_default().push((number, index));
            }
            return self.all.push(new);
        };
        known.declarations.push(id);
        if is_defined {
            known.kind = new.kind;
            known.is_defined = true;
            // A definition may leave out the linkage of its prototype.
            known.linkage = linkage.or(known.linkage);
        }
    }

    /// The symbols that declare a name which `other` declares too. Through ranges there can be several.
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

/// Why code that was written against `dropped` cannot use `kept`. `None` if it can.
///
/// As for nvlink, a variable's size must agree and its type need not: nvcc declares as bytes what it defines as
/// pointers.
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
            } else if dropped.is_indexed && storage.index_stride() != other_storage.index_stride() {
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

/// Whether two parameters are passed in the same way. A compiler declares as `.b32` what a person defines as `.f32`.
fn is_passed_alike(one: &Parameter, other: &Parameter) -> bool {
    let types = [one.storage.ty, other.storage.ty];
    let has_bits = types.iter().any(|ty| ty.class() == TypeClass::Bits);
    (has_bits || types[0].is_float() == types[1].is_float())
        && one.storage.space == other.storage.space
        && one.storage.element_bytes() == other.storage.element_bytes()
        && one.dimensions.is_empty() == other.dimensions.is_empty()
        && one.layout() == other.layout()
}
