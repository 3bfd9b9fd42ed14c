//! Name resolution: which declaration a name refers to. The checker, the analyses and the edits all resolve names here.
//!
//! A name is seen from its declaration to the end of the block. A prototype in a body declares its function at module
//! scope, so it is seen to the end of the module.
//!
//! A label is also visible above its definition, with two exceptions, because ptxas reads in one pass. Above its
//! definition, a label hides no variable or function. And in a nested block above its definition, it hides no label
//! that stands earlier in the text.

// `walk` fills a `Scope` while it goes through a module, and `module` while it skips some items. `recent` caches ranges
// of registers, and `uses` lists names.
mod module;
mod recent;
mod uses;
mod walk;

use std::hash::{Hash, Hasher};
use std::{iter, mem};

use foldhash::HashMap;

use crate::ast::{CallPrototype, Declaration, Function, Label, Name, NodeId, Parameter, Storage, TargetList, Variable};
use crate::text::{Span, Spanned, find_words, split_index};
use crate::vocabulary::StateSpace;
pub(crate) use module::ModuleScope;
use recent::RecentRanges;
pub(crate) use walk::Observer;

/// The declaration of a name.
#[derive(Debug)]
#[non_exhaustive]
pub enum Symbol<'m, I> {
    /// A register or variable.
    #[non_exhaustive]
    Variable {
        /// The statement, with the state space and type.
        declaration: &'m Declaration,
        /// The variable of that declaration that has the name.
        variable: &'m Variable,
        /// The index in a range: 5 for the `%r5` that `%r<8>` declares.
        index: Option<u32>,
    },
    /// A parameter of the enclosing function.
    Parameter(&'m Parameter),
    /// A result of the enclosing function.
    Result(&'m Parameter),
    /// A kernel or function: its latest prototype or its definition.
    Function(&'m Function<I>),
    /// A place in the code.
    Label(&'m Label),
    /// A `.callprototype`.
    CallPrototype(&'m CallPrototype),
    /// A `.calltargets` list.
    CallTargets(&'m TargetList),
    /// A `.branchtargets` list.
    BranchTargets(&'m TargetList),
}

impl<I> Clone for Symbol<'_, I> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<I> Copy for Symbol<'_, I> {}

impl<I> PartialEq for Symbol<'_, I> {
    /// Whether both are the very same declaration, and not two that look alike.
    fn eq(&self, other: &Self) -> bool {
        self.id() == other.id() && self.index() == other.index()
    }
}

impl<I> Eq for Symbol<'_, I> {}

impl<I> Hash for Symbol<'_, I> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.id(), self.index()).hash(state);
    }
}

impl<'m, I> Symbol<'m, I> {
    /// The id of the node that declares the name. All members of a range share the id of its variable.
    pub fn id(self) -> NodeId {
        match self {
            Self::Variable { variable, .. } => variable.id(),
            Self::Parameter(parameter) | Self::Result(parameter) => parameter.id(),
            Self::Function(function) => function.id(),
            Self::Label(label) => label.id(),
            Self::CallPrototype(prototype) => prototype.id(),
            Self::CallTargets(list) | Self::BranchTargets(list) => list.id(),
        }
    }

    /// The name as it is declared: for a member of `%r<8>`, the stem `%r`.
    pub fn name(self) -> Option<&'m Name> {
        match self {
            Self::Variable { variable, .. } => Some(&variable.name),
            Self::Parameter(parameter) | Self::Result(parameter) => parameter.name.as_ref(),
            Self::Function(function) => Some(&function.name),
            Self::Label(label) => Some(&label.name),
            Self::CallPrototype(prototype) => Some(&prototype.name),
            Self::CallTargets(list) | Self::BranchTargets(list) => Some(&list.name),
        }
    }

    /// Where the declared name stands in `source`, the text of the module. `None` if the text there has another name.
    pub fn name_span(self, source: &str) -> Option<Span> {
        match self {
            Self::Function(function) => function.name_span(source),
            Self::Variable { variable, .. } => variable.name_span(source),
            _ => find_words(source, self.span(), self.name()?),
        }
    }

    /// The state space and type of a register, variable or parameter.
    #[inline]
    pub fn storage(self) -> Option<&'m Storage> {
        match self {
            Self::Variable { declaration, .. } => Some(&declaration.storage),
            Self::Parameter(parameter) | Self::Result(parameter) => Some(&parameter.storage),
            _ => None,
        }
    }

    /// Whether the symbol is in the `.reg` space.
    pub fn is_register(self) -> bool {
        self.storage().is_some_and(|storage| storage.space == StateSpace::Reg)
    }

    pub(crate) fn index(self) -> Option<u32> {
        if let Self::Variable { index, .. } = self { index } else { None }
    }

    /// For a range, how many names it declares.
    pub(crate) fn count(self) -> Option<u32> {
        if let Self::Variable { variable, .. } = self { variable.count } else { None }
    }
}

impl<I> Spanned for Symbol<'_, I> {
    fn span(&self) -> Span {
        match self {
            Self::Variable { variable, .. } => variable.span,
            Self::Parameter(parameter) | Self::Result(parameter) => parameter.span,
            Self::Function(function) => function.span,
            Self::Label(label) => label.span,
            Self::CallPrototype(prototype) => prototype.span,
            Self::CallTargets(list) | Self::BranchTargets(list) => list.span,
        }
    }
}

/// The names that are visible at one statement. [`Module::walk`](crate::ast::Module::walk) passes it to its visitor.
#[derive(Debug)]
pub struct Scope<'m, I> {
    /// The visible declarations in the order of the text, so that a later entry is in the same or an inner block.
    entries: Vec<Entry<'m, I>>,
    /// The latest entry of each *plain* name, which is a name that is not declared as a range.
    plain: HashMap<&'m str, usize>,
    /// The latest entry of each range's stem.
    ranges: HashMap<&'m str, usize>,
    /// A filter with the [`initials`] of every visible plain name. Most names are members of ranges, and the filter
    /// saves their look-up in `plain`.
    plain_initials: u128,
    /// Such filters for the stems of ranges, and for all names but labels. These two keep names whose block has ended.
    range_initials: u128,
    non_label_initials: u128,
    recent_ranges: RecentRanges<'m>,
    /// The first entry of the innermost block.
    block_start: usize,
    /// The enclosing function, and the index of its first entry.
    function: Option<(&'m Function<I>, usize)>,
    /// The prototypes in the enclosing function so far. They become entries of module scope when the function ends.
    body_prototypes: HashMap<&'m str, &'m Function<I>>,
    /// The module's scope, if this scope is for one function that does not live as long as the module's names.
    outer: Option<&'m Scope<'m, I>>,
}

#[derive(Debug)]
struct Entry<'m, I> {
    symbol: Symbol<'m, I>,
    /// The entry of the same name in an outer block.
    hidden: Option<usize>,
    /// For a range, whether a later plain name hides one of its members. Such a range must stay out of `recent_ranges`.
    has_hidden_member: bool,
    /// For a label, whether the walk has yet to reach its definition.
    is_ahead: bool,
}

/// One bit for a name's first character, or for its first two if the first is `%`, `$` or `_`. A range's members have
/// the bit of its stem.
#[inline]
fn initials(name: &str) -> u128 {
    match name.as_bytes() {
        [first @ (b'%' | b'$' | b'_'), second, ..] => 1 << (64 + second.wrapping_add(first.wrapping_mul(21)) % 64),
        bytes => 1 << (bytes.first().unwrap_or(&0) % 64),
    }
}

impl<'m, I> Scope<'m, I> {
    /// The declaration that `name` refers to here. `None` for an undeclared name, and for a special register.
    #[inline]
    pub fn resolve(&self, name: &str) -> Option<Symbol<'m, I>> {
        self.recent_ranges.symbol_of(name).or_else(|| self.resolve_in_full(name))
    }

    fn resolve_in_full(&self, name: &str) -> Option<Symbol<'m, I>> {
        let found = self.find(name);
        if !self.body_prototypes.is_empty()
            && found.is_none_or(|(entry, _)| self.is_global_entry(entry))
            && let Some(prototype) = self.body_prototypes.get(name)
        {
            return Some(Symbol::Function(prototype));
        }
        match found {
            Some((_, symbol)) => Some(symbol),
            None => self.outer?.resolve(name),
        }
    }

    /// The enclosing function. `None` at module scope.
    pub fn function(&self) -> Option<&'m Function<I>> {
        self.function.map(|(function, _)| function)
    }

    /// Whether `name` refers to a declaration at module scope.
    pub fn is_global(&self, name: &str) -> bool {
        if self.recent_ranges.symbol_of::<I>(name).is_some() {
            return false;
        }
        match self.find(name) {
            Some((entry, _)) => self.is_global_entry(entry),
            None => self.resolve(name).is_some(),
        }
    }

    fn is_global_entry(&self, entry: usize) -> bool {
        self.function.is_none_or(|(_, first_local)| entry < first_local)
    }

    /// A fast path for a member of a range that the enclosing function declares, as nearly every register is.
    ///
    /// `None` does not mean that the name is undeclared: ask [`resolve`](Self::resolve) then.
    #[inline(always)]
    pub(crate) fn member_range(&self, name: &Name) -> Option<&recent::Range<'m>> {
        self.recent_ranges.range_of(name)
    }

    /// The storage of the [`member_range`](Self::member_range).
    #[inline(always)]
    pub(crate) fn member_storage(&self, name: &Name) -> Option<&'m Storage> {
        Some(&self.member_range(name)?.declaration.storage)
    }

    /// Whether `name` refers to anything but a label.
    #[inline]
    fn is_non_label(&self, name: &str) -> bool {
        let declared = self.non_label_initials | self.outer.map_or(0, |outer| outer.non_label_initials);
        declared & initials(name) != 0 && !matches!(self.resolve(name), None | Some(Symbol::Label(_)))
    }

    #[inline]
    fn may_be_plain(&self, name: &str) -> bool {
        self.plain_initials & initials(name) != 0
    }

    /// The innermost declaration of `name`, with the index of its entry.
    #[inline]
    fn find(&self, name: &str) -> Option<(usize, Symbol<'m, I>)> {
        let member = self.find_in_range(name);
        if self.may_be_plain(name)
            && let Some(&entry) = self.plain.get(name)
            && member.is_none_or(|(range_entry, _)| entry > range_entry)
        {
            let entry = self.earlier_label(entry).unwrap_or(entry);
            return Some((entry, self.entries[entry].symbol));
        }
        member
    }

    /// If `entry` is a label further down in an enclosing block, the innermost label of that name that stands above.
    #[inline]
    fn earlier_label(&self, entry: usize) -> Option<usize> {
        if entry >= self.block_start || !self.entries[entry].is_ahead {
            return None;
        }
        iter::successors(Some(entry), |entry| self.entries[*entry].hidden).find(|entry| !self.entries[*entry].is_ahead)
    }

    #[inline]
    fn find_in_range(&self, name: &str) -> Option<(usize, Symbol<'m, I>)> {
        if self.range_initials & initials(name) == 0 {
            return None;
        }
        let (stem, index) = split_index(name)?;
        let mut entry = *self.ranges.get(stem)?;
        loop {
            if let Symbol::Variable { declaration, variable, .. } = self.entries[entry].symbol
                && variable.count > Some(index)
            {
                return Some((entry, Symbol::Variable { declaration, variable, index: Some(index) }));
            }
            entry = self.entries[entry].hidden?;
        }
    }

    /// The innermost range with this stem.
    pub(crate) fn range(&self, stem: &str) -> Option<Symbol<'m, I>> {
        match self.ranges.get(stem) {
            Some(entry) => Some(self.entries[*entry].symbol),
            None => self.outer?.range(stem),
        }
    }

    /// The visible names that are not members of ranges, in no order. They serve to suggest a spelling.
    #[doc(hidden)]
    pub fn plain_names(&self) -> impl Iterator<Item = &'m str> {
        let outer = self.outer.into_iter().flat_map(|outer| outer.plain.keys());
        self.plain.keys().chain(self.body_prototypes.keys()).chain(outer).copied()
    }

    pub(crate) fn new() -> Self {
        Self {
            entries: Vec::new(),
            plain: HashMap::default(),
            ranges: HashMap::default(),
            plain_initials: 0,
            range_initials: 0,
            non_label_initials: 0,
            recent_ranges: RecentRanges::default(),
            block_start: 0,
            function: None,
            body_prototypes: HashMap::default(),
            outer: None,
        }
    }

    /// Adds `symbol`. Returns the symbol that already has this name in the current block, if there is one.
    fn declare(&mut self, symbol: Symbol<'m, I>) -> Option<Symbol<'m, I>> {
        let name = symbol.name()?.as_str();
        let is_range = symbol.count().is_some();
        let member = if is_range { None } else { self.find_in_range(name) };
        if is_range && self.function.is_some() {
            self.recent_ranges.remember(symbol);
        } else if let Some((entry, range)) = member
            && let Some(stem) = range.name()
        {
            self.entries[entry].has_hidden_member = true;
            self.recent_ranges.forget(stem);
        }
        let latest = if is_range { &mut self.ranges } else { &mut self.plain };
        let is_label = matches!(symbol, Symbol::Label(_));
        self.non_label_initials |= if is_label { 0 } else { initials(name) };
        let latest = latest.entry(name).or_insert(self.entries.len());
        let hidden = Some(*latest).filter(|entry| *entry < self.entries.len());
        if let Some(entry) = hidden.filter(|entry| *entry >= self.block_start) {
            return Some(mem::replace(&mut self.entries[entry].symbol, symbol));
        }
        *latest = self.entries.len();
        if is_range {
            self.range_initials |= initials(name);
        } else {
            self.plain_initials |= initials(name);
        }
        self.entries.push(Entry { symbol, hidden, has_hidden_member: false, is_ahead: is_label });
        match member {
            Some((entry, range)) if entry >= self.block_start => Some(range),
            _ => None,
        }
    }

    /// Runs `body` in a new block, and then removes the names that it declared.
    fn nested(&mut self, body: impl FnOnce(&mut Self)) {
        let outer_start = self.block_start;
        let outer_initials = self.plain_initials;
        self.block_start = self.entries.len();
        body(self);
        while self.entries.len() > self.block_start {
            self.forget_last();
        }
        self.block_start = outer_start;
        self.plain_initials = outer_initials;
    }

    fn forget_last(&mut self) {
        let Some(Entry { symbol, hidden, .. }) = self.entries.pop() else { return };
        let Some(name) = symbol.name() else { return };
        let is_range = symbol.count().is_some();
        let latest = if is_range { &mut self.ranges } else { &mut self.plain };
        match hidden {
            Some(entry) => latest.insert(name, entry),
            None => latest.remove(name.as_str()),
        };
        if !is_range {
            return;
        }
        match hidden.filter(|&entry| !self.is_global_entry(entry)).map(|entry| &self.entries[entry]) {
            Some(outer) if !outer.has_hidden_member => self.recent_ranges.remember(outer.symbol),
            _ => self.recent_ranges.forget(name),
        }
    }
}
