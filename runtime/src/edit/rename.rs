//! Renames a declaration and exactly the uses that refer to it.
//!
//! One pass resolves names on the borrowed tree and notes where they are in memory. A second changes those.

use std::error::Error;
use std::fmt;

use foldhash::HashSet;

use crate::analysis::scope::{Observer, Scope, Symbol};
use crate::ast::{
    DebugName, Declaration, Dwarf, Function, Invalid, Item, Module, Name, SpecialRegister, Statement, TargetList,
    Variable,
};
use crate::diagnostic::quoted;
use crate::parse::PtxTokenStream;
use crate::table::InstructionSet;
use crate::text::{Spanned, is_in_range, split_index};
use crate::visit::{self, Names, Visit};
use crate::visit_mut::{self, VisitMut};

/// Why nothing was renamed.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum RenameError {
    /// Nothing of this name is declared there.
    NotFound(String),
    /// This is no PTX name, or a special register's. For a range: it ends in a digit, or a member's would be special.
    Invalid(String),
    /// Something there already has this name.
    Taken(String),
    /// A `.branchtargets` or `.calltargets` list has this name as a member of a range.
    Listed(String),
    /// A statement that lenient parsing could not read may declare or use this name.
    Unparsed(String),
}

impl fmt::Display for RenameError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NotFound(name) => write!(f, "{} is not declared there", quoted(name)),
            Self::Invalid(name) => write!(f, "{} cannot be the old or new name", quoted(name)),
            Self::Taken(name) => write!(f, "{} is already taken", quoted(name)),
            Self::Listed(name) => {
                write!(f, "a list of targets has {} in a range; spell that list out first", quoted(name))
            }
            Self::Unparsed(name) => write!(f, "{} occurs in a statement that could not be parsed", quoted(name)),
        }
    }
}

impl Error for RenameError {}

impl<I: InstructionSet> Module<I> {
    /// Renames a kernel, function or variable at module scope, with its prototypes and its uses.
    ///
    /// # Errors
    /// If `old` is not there, `new` is invalid or occurs anywhere in the module, or an unparsed statement has either.
    /// Then nothing is changed.
    pub fn rename(&mut self, old: &str, new: &str) -> Result<(), RenameError> {
        self.rename_within(None, old, new)
    }

    /// Renames a register, label, parameter or variable of `function`, with its uses.
    ///
    /// `old` may be a member of a range (`%r5`), which gets a declaration of its own, or the stem (`%r`), which renames
    /// all members. Of several declarations it takes the function's own, or else the first in a nested block. Those that
    /// shadow it keep their name.
    ///
    /// # Errors
    /// If `old` is not there, `new` is invalid or occurs anywhere in the function, or an unparsed statement has either.
    /// Then nothing is changed.
    pub fn rename_in(&mut self, function: &str, old: &str, new: &str) -> Result<(), RenameError> {
        let function = self.function(function).ok_or_else(|| RenameError::NotFound(function.into()))?;
        self.rename_within(Some(std::ptr::from_ref(function)), old, new)
    }

    fn rename_within(&mut self, function: Option<*const Function<I>>, old: &str, new: &str) -> Result<(), RenameError> {
        let function = self.functions().find(|it| Some(std::ptr::from_ref(*it)) == function);
        let declared = match function {
            Some(function) => local(function, old),
            None => {
                self.variable(old).map(|(_, it)| (&it.name, it.count)).or_else(|| self.global_stem_or_function(old))
            }
        };
        let (declared, count) = declared.ok_or_else(|| RenameError::NotFound(old.into()))?;
        let whole_range = count.filter(|_| declared == old);
        let is_valid = |name: &Name| {
            SpecialRegister::named(name).is_none()
                && SpecialRegister::declared_by(name, whole_range).is_empty()
                && !(whole_range.is_some() && split_index(name).is_some())
        };
        let new: Name = new.parse().ok().filter(is_valid).ok_or_else(|| RenameError::Invalid(new.into()))?;
        let mut obstacle = Obstacle { old, new: &new, whole_range, found: None };
        match function {
            Some(function) => {
                obstacle.visit_function(function);
                self.unparsed_sections().for_each(|section| obstacle.unparsed(section));
            }
            None => obstacle.visit_module(self),
        }
        obstacle.found.map_or(Ok(()), Err)?;

        let is_member = count.is_some() && whole_range.is_none();
        let mut uses = Uses { function, declared, old, whole_range, found: HashSet::default() };
        self.observe(&mut uses);
        uses.found.extend((!is_member).then_some(std::ptr::from_ref(declared)));
        // Debug sections name a function's labels and variables without a scope, so only a unique name is followed there.
        let is_elsewhere = |other: &&Function<I>| {
            function.is_some_and(|own| !std::ptr::eq(own, *other) && local(other, old).is_some())
        };
        let in_debug =
            !self.functions().any(|other| is_elsewhere(&other)) && (function.is_none() || self.variable(old).is_none());
        let range = is_member.then_some(std::ptr::from_ref(declared));
        Apply { places: uses.found, old, new, whole_range, range, in_debug }.visit_module_mut(self);
        Ok(())
    }

    /// These can name the labels and variables of any function.
    fn unparsed_sections(&self) -> impl Iterator<Item = &Invalid> {
        self.items.iter().filter_map(|item| match item {
            Item::Invalid(invalid) if invalid.text().starts_with(".section") => Some(invalid),
            _ => None,
        })
    }

    fn global_stem_or_function(&self, name: &str) -> Option<(&Name, Option<u32>)> {
        let stem = self.variables().find(|(_, it)| it.name == name).map(|(_, it)| (&it.name, it.count));
        stem.or(self.function(name).map(|function| (&function.name, None)))
    }
}

/// The declared name that `name` means in `function`, with its count if that is a range.
fn local<'m, I>(function: &'m Function<I>, name: &str) -> Option<(&'m Name, Option<u32>)> {
    let declared = |statement: &'m Statement<I>| {
        let plain = match statement {
            Statement::Declaration(declaration) => {
                let mut variables = declaration.variables.iter();
                return variables.find(|it| it.declares(name) || it.name == name).map(|it| (&it.name, it.count));
            }
            Statement::Label(label) => &label.name,
            Statement::CallPrototype(prototype) => &prototype.name,
            Statement::CallTargets(list) | Statement::BranchTargets(list) => &list.name,
            _ => return None,
        };
        (plain == name).then_some((plain, None))
    };
    let parameter = function.results.iter().chain(&function.parameters).flat_map(|it| &it.name).find(|it| *it == name);
    let own = function.body.iter().flat_map(|body| &body.statements);
    parameter.map(|name| (name, None)).or_else(|| own.chain(function.statements()).find_map(declared))
}

/// Looks for what forbids the rename.
struct Obstacle<'a> {
    old: &'a str,
    new: &'a Name,
    whole_range: Option<u32>,
    found: Option<RenameError>,
}

impl Obstacle<'_> {
    fn unparsed(&mut self, invalid: &Invalid) {
        for word in invalid.possible_names() {
            for name in [self.old, self.new.as_str()] {
                // The word may be a member of the renamed range, the stem of a range that has the name, or `%r05`.
                let is_alike =
                    split_index(name).is_some_and(|split| split.0 == word || Some(split) == split_index(word));
                if word == name || is_alike || is_in_range(word, name, self.whole_range) {
                    self.found = Some(RenameError::Unparsed(name.into()));
                }
            }
        }
    }
}

impl<'m, I: InstructionSet> Visit<'m, I> for Obstacle<'_> {
    fn visit_item(&mut self, item: &'m Item<I>) {
        match item {
            Item::Invalid(invalid) => self.unparsed(invalid),
            _ => visit::visit_item(self, item),
        }
    }

    fn visit_statement(&mut self, statement: &'m Statement<I>) {
        match statement {
            Statement::Invalid(invalid) => self.unparsed(invalid),
            _ => visit::visit_statement(self, statement),
        }
    }

    fn visit_name(&mut self, name: &Name) {
        if name == self.new || is_in_range(name, self.new, self.whole_range) {
            self.found = Some(RenameError::Taken(name.to_string()));
        }
    }

    fn visit_variable(&mut self, variable: &'m Variable) {
        if variable.declares(self.new) {
            self.found = Some(RenameError::Taken(self.new.to_string()));
        }
        visit::visit_variable::<I, _>(self, variable);
    }

    fn visit_target_list(&mut self, list: &'m TargetList) {
        for range in list.targets.iter().filter(|target| target.count.is_some()) {
            if is_in_range(self.old, &range.name, range.count) {
                self.found = Some(RenameError::Listed(self.old.into()));
            }
        }
        visit::visit_target_list::<I, _>(self, list);
    }
}

/// Collects the names that refer to `declared`.
struct Uses<'a, 'm, I> {
    function: Option<&'m Function<I>>,
    declared: &'m Name,
    old: &'a str,
    whole_range: Option<u32>,
    found: HashSet<*const Name>,
}

impl<'m, I> Uses<'_, 'm, I> {
    fn note(&mut self, name: &'m Name, scope: &Scope<'m, I>) {
        // `%r05` is `%r5` too.
        let is_alike = name == self.old
            || self.whole_range.is_some()
            || split_index(name).is_some_and(|it| Some(it) == split_index(self.old));
        let Some(symbol) = is_alike.then(|| scope.resolve(name)).flatten() else { return };
        let is_it = match self.function {
            Some(_) => symbol.name().is_some_and(|declared| std::ptr::eq(declared, self.declared)),
            // A function or an `.extern` variable can be declared several times.
            None => {
                symbol.name() == Some(self.declared) && (matches!(symbol, Symbol::Function(_)) || scope.is_global(name))
            }
        };
        self.found.extend(is_it.then_some(std::ptr::from_ref(name)));
    }
}

impl<'m, I: InstructionSet> Observer<'m, I> for Uses<'_, 'm, I> {
    fn item(&mut self, item: &'m Item<I>, scope: &Scope<'m, I>) {
        item.each_own_name(|name| self.note(name, scope));
    }

    fn statement(&mut self, statement: &'m Statement<I>, scope: &Scope<'m, I>) {
        statement.each_own_name(|name| self.note(name, scope));
    }
}

struct Apply<'a> {
    places: HashSet<*const Name>,
    old: &'a str,
    new: Name,
    whole_range: Option<u32>,
    /// The range that the name leaves, and beside which it is declared.
    range: Option<*const Name>,
    in_debug: bool,
}

impl Apply<'_> {
    /// The new name of the range's stem, or of one of its members.
    fn member(&self, name: &str) -> Name {
        Name::trusted(&format!("{}{}", self.new, &name[self.old.len()..]))
    }

    fn dwarf(&self, line: &mut Dwarf) {
        let uses: Vec<_> = PtxTokenStream::new(&line.text).filter(|token| token.as_str() == self.old).collect();
        for token in uses.iter().rev() {
            line.text.replace_range(token.span().range(), &self.new);
        }
    }
}

impl<I: InstructionSet> VisitMut<I> for Apply<'_> {
    fn visit_item_mut(&mut self, item: &mut Item<I>) {
        match item {
            Item::Dwarf(line) if self.in_debug => self.dwarf(line),
            _ => visit_mut::visit_item_mut(self, item),
        }
    }

    fn visit_name_mut(&mut self, name: &mut Name) {
        if self.places.remove(&std::ptr::from_ref(name)) {
            *name = if self.whole_range.is_some() { self.member(name) } else { self.new.clone() };
        }
    }

    fn visit_declaration_mut(&mut self, declaration: &mut Declaration) {
        visit_mut::visit_declaration_mut::<I, _>(self, declaration);
        if self.range.take_if(|range| declaration.variables.iter().any(|it| std::ptr::eq(&it.name, *range))).is_some() {
            declaration.variables.push(Variable::new(self.new.clone()));
        }
    }

    fn visit_section_mut(&mut self, section: &mut crate::ast::Section) {
        if self.in_debug {
            let mut note = |name: &Name| self.places.extend((name == self.old).then_some(std::ptr::from_ref(name)));
            Visit::<I>::visit_section(&mut Names(&mut note), section);
            visit_mut::visit_section_mut::<I, _>(self, section);
        }
    }

    fn visit_debug_name_mut(&mut self, name: &mut DebugName) {
        if !self.in_debug {
            return;
        }
        if self.whole_range.is_none() && name == self.old {
            *name = self.new.clone().into();
        } else if self.whole_range.is_some() && is_in_range(name, self.old, self.whole_range) {
            *name = self.member(name).into();
        }
    }
}
