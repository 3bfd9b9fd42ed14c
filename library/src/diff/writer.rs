//! Turns one function, variable or header into its [`Listing`].

use std::mem;

use foldhash::{HashMap, HashSet};
use ptx_instr_runtime::__internal::{Locs, Token, TypeClass, tokens};

use super::listing::{Class, Line, Listing, PLACEHOLDER, Symbol};
use super::names::Keys;
use super::types::{type_without_effect, with_constants_as_bits};
use crate::ast::{
    Address, Declaration, Expr, Function, Initializer, Instruction, Invalid, Item, Name, Parameter, Statement,
    TargetList, Value, Variable,
};
use crate::scope::Scope;
use crate::visit_mut::{self, VisitMut};
use crate::{InstructionSet, PtxUnparser, ScalarType, Span, Spanned, StateSpace, scope};

/// A longer initialiser is cut into lines, so that a change shows where it is.
const VALUES_PER_LINE: usize = 16;

/// Identifies a symbol: by its declaration if the function has that, and otherwise by its name.
type SymbolKey<'m, I> = (Option<scope::Symbol<'m, I>>, Option<Name>);

pub(super) struct Writer<'a, 'm, I> {
    keys: &'a Keys<'m>,
    listing: Listing,
    /// The index of each symbol in the listing.
    numbers: HashMap<SymbolKey<'m, I>, usize>,
    /// The indices of the lines that define a label.
    labels: HashSet<usize>,
    /// Reused for each line.
    eraser: NameEraser,
    printed: String,
}

impl<'a, 'm, I: InstructionSet> Writer<'a, 'm, I> {
    pub(super) fn new(keys: &'a Keys<'m>) -> Self {
        let (numbers, labels) = (HashMap::default(), HashSet::default());
        Self {
            keys,
            listing: Listing::default(),
            numbers,
            labels,
            eraser: NameEraser::default(),
            printed: String::new(),
        }
    }

    /// Drops the labels that nothing names, such as those of debug information, and numbers the symbols that are left.
    pub(super) fn finish(self) -> Listing {
        let Listing { lines, symbols } = self.listing;
        let mut is_named = vec![false; symbols.len()];
        for (_, line) in lines.iter().enumerate().filter(|(index, _)| !self.labels.contains(index)) {
            line.symbols.iter().for_each(|&symbol| is_named[symbol] = true);
        }
        let mut listing =
            Listing { lines: Vec::with_capacity(lines.len()), symbols: Vec::with_capacity(symbols.len()) };
        let mut numbers = vec![None; symbols.len()];
        for mut line in lines.into_iter().filter(|line| line.symbols.iter().all(|&symbol| is_named[symbol])) {
            for symbol in &mut line.symbols {
                *symbol = *numbers[*symbol].get_or_insert_with(|| {
                    listing.symbols.push(symbols[*symbol].clone());
                    listing.symbols.len() - 1
                });
            }
            listing.lines.push(line);
        }
        listing
    }

    pub(super) fn header(&mut self, items: impl Iterator<Item = &'m Item<I>>) {
        // Aliases follow the functions that they name, and so have no order of their own.
        let (mut aliases, others): (Vec<_>, Vec<_>) = items.partition(|item| matches!(item, Item::Alias(_)));
        aliases.sort_by_cached_key(|alias| alias.to_ptx());
        for item in others.into_iter().chain(aliases) {
            let mut stripped = item.clone();
            match item {
                Item::Invalid(invalid) => self.unparsed(invalid, None),
                Item::Alias(alias) => self.node(alias.clone(), None, alias.span, VisitMut::<I>::visit_alias_mut),
                _ if !stripped.strip_debug() => {}
                _ => stripped.to_ptx().lines().for_each(|line| self.push(line.into(), Vec::new(), item.span())),
            }
        }
    }

    pub(super) fn function(&mut self, function: &'m Function<I>, mut locs: Locs<'_>) {
        let linkage = function.linkage.map(|linkage| format!("{linkage} ")).unwrap_or_default();
        let attributes: String = function.attributes.iter().map(|it| format!(" .attribute({it})")).collect();
        let name = self.number(&function.name, None);
        let end = if function.body.is_some() { "" } else { ";" };
        self.push(format!("{linkage}{}{attributes} {PLACEHOLDER}{end}", function.kind), vec![name], function.span);
        for result in &function.results {
            self.parameter("returns ", result, scope::Symbol::Result(result));
        }
        for parameter in &function.parameters {
            self.parameter("", parameter, scope::Symbol::Parameter(parameter));
        }
        for directive in &function.directives {
            self.push(directive.to_ptx(), Vec::new(), function.span);
        }
        let length = function.body.as_ref().map_or(0, |body| body.statements.len());
        self.listing.lines.reserve(length);
        self.numbers.reserve(length);
        function.walk(|statement, scope| {
            locs.pass(statement);
            self.statement(statement, scope);
            if let Statement::Instruction(instruction) = statement {
                let line = self.listing.lines.last_mut().expect("the instruction has a line");
                line.origin = locs.current();
                if let Some(ty) = type_without_effect(instruction, scope)
                    && let Some(untyped) = untyped_shape(instruction, &line.shape, ty)
                {
                    line.written = Some(mem::replace(&mut line.shape, untyped));
                }
            }
        });
    }

    fn parameter(&mut self, role: &str, parameter: &Parameter, symbol: scope::Symbol<'m, I>) {
        let mut blank = parameter.clone();
        let name = blank.name.replace(Name::trusted(PLACEHOLDER)).unwrap_or_else(|| Name::trusted("_"));
        let symbol = self.number(&name, Some(symbol));
        self.push(format!("{role}{blank}"), vec![symbol], parameter.span);
    }

    fn statement(&mut self, statement: &'m Statement<I>, scope: &Scope<'m, I>) {
        match statement {
            Statement::Loc(_) => {}
            // Names are resolved, so braces say nothing more. A register's class has what its declaration says.
            Statement::Block(_) | Statement::LocIntermediate(_) | Statement::Comment(_) => {}
            Statement::Declaration(declaration) if declaration.storage.space == StateSpace::Reg => {}
            Statement::Declaration(declaration) => {
                declaration.variables.iter().for_each(|variable| self.variable(declaration, variable, Some(scope)));
            }
            Statement::BranchTargets(list) => self.branch_targets(list, scope),
            Statement::Invalid(invalid) => self.unparsed(invalid, Some(scope)),
            _ => self.node(statement.clone(), Some(scope), statement.span(), VisitMut::<I>::visit_statement_mut),
        }
        if let Statement::Label(_) = statement {
            self.labels.insert(self.listing.lines.len() - 1);
        }
    }

    pub(super) fn variable(&mut self, declaration: &Declaration, variable: &Variable, scope: Option<&Scope<'m, I>>) {
        let Declaration { linkage, storage, span, .. } = *declaration;
        let mut alone = Declaration::new(storage, variable.clone());
        (alone.linkage, alone.attributes) = (linkage, declaration.attributes.clone());
        let is_long = |it: &mut Initializer| matches!(it, Initializer::List(all) if all.len() > VALUES_PER_LINE);
        let long = alone.variables[0].initializer.take_if(is_long);
        self.node(alone, scope, span, VisitMut::<I>::visit_declaration_mut);
        if let Some(Initializer::List(values)) = long {
            for part in values.chunks(VALUES_PER_LINE) {
                self.node(Initializer::List(part.to_vec()), scope, span, VisitMut::<I>::visit_initializer_mut);
            }
        }
    }

    /// Adds a `.branchtargets` list with each range of labels written out, since a label that no line names is dropped.
    fn branch_targets(&mut self, list: &TargetList, scope: &Scope<'m, I>) {
        let mut targets = Vec::new();
        for target in &list.targets {
            let members = (0..target.count.unwrap_or(0)).map(|index| Name::trusted(&format!("{}{index}", target.name)));
            match target.count {
                Some(_) => targets.extend(members.take_while(|it| scope.resolve(it).is_some()).map(Into::into)),
                None => targets.push(target.clone()),
            }
        }
        let written_out = Statement::BranchTargets(TargetList::new(list.name.clone(), targets));
        self.node(written_out, Some(scope), list.span, VisitMut::<I>::visit_statement_mut);
    }

    /// Adds the line of a statement that did not parse, token by token, so that its layout does not count.
    fn unparsed(&mut self, invalid: &Invalid, scope: Option<&Scope<'m, I>>) {
        let text = invalid.text();
        let mut shape = String::new();
        let mut symbols = Vec::new();
        for (token, span) in tokens(text, 0..text.len()) {
            let word = &text[span.range()];
            if !shape.is_empty() && !matches!(word, "," | ";") {
                shape.push(' ');
            }
            match scope.filter(|_| token == Token::Name).and_then(|scope| scope.resolve(word)) {
                Some(symbol) => {
                    symbols.push(self.number(&Name::trusted(word), Some(symbol)));
                    shape.push_str(PLACEHOLDER);
                }
                None => shape.push_str(word),
            }
        }
        self.push(shape, symbols, invalid.span);
    }

    /// Adds the line of a node, whose names and constants `visit` reaches in the order of its text.
    fn node<N: PtxUnparser>(
        &mut self,
        mut node: N,
        scope: Option<&Scope<'m, I>>,
        span: Span,
        visit: impl FnOnce(&mut NameEraser, &mut N),
    ) {
        let mut eraser = mem::take(&mut self.eraser);
        visit(&mut eraser, &mut node);
        let symbols = eraser.names.iter().map(|name| self.number(name, scope.and_then(|scope| scope.resolve(name))));
        let symbols = symbols.collect();
        eraser.names.clear();
        self.eraser = eraser;
        self.printed.clear();
        node.unparse(&mut self.printed);
        self.push(self.printed.clone(), symbols, span);
    }

    fn push(&mut self, shape: String, symbols: Vec<usize>, span: Span) {
        self.listing.lines.push(Line { shape, written: None, symbols, span, origin: None });
    }

    /// The index of a name's symbol, which is added if it is new. `declared` is what the name stands for in its
    /// function, if anything.
    fn number(&mut self, name: &Name, declared: Option<scope::Symbol<'m, I>>) -> usize {
        let local = declared.filter(|symbol| !matches!(symbol, scope::Symbol::Function(_)));
        let global = if local.is_none() { Some(name.clone()) } else { None };
        *self.numbers.entry((local, global)).or_insert_with(|| {
            let class = match (local, local.and_then(scope::Symbol::storage)) {
                (None, _) => Class::Global(self.keys.get(name).into()),
                (Some(scope::Symbol::Label(_)), _) => Class::Label,
                (_, Some(storage)) if storage.space == StateSpace::Reg => {
                    Class::Register { bits: storage.ty.bits(), lanes: storage.vector.map_or(1, |it| it.lanes()) }
                }
                _ => Class::Local,
            };
            self.listing.symbols.push(Symbol { name: name.clone(), class });
            self.listing.symbols.len() - 1
        })
    }
}

/// The `shape` of an instruction with untyped bits in the place of `ty`, and with each constant as its bits. `None` if
/// that is not a change.
fn untyped_shape<I: InstructionSet>(instruction: &Instruction<I>, shape: &str, ty: ScalarType) -> Option<String> {
    let with_bits = with_constants_as_bits(instruction, ty).map(|mut blank| {
        NameEraser::default().visit_instruction_mut(&mut blank);
        blank.to_ptx()
    });
    if ty.class() == TypeClass::Bits {
        return with_bits.filter(|untyped| untyped != shape);
    }
    // The types that count as bits differ from those in their first letter alone.
    let mut untyped = with_bits.unwrap_or_else(|| shape.into());
    let letter = untyped.find(ty.as_str())? + 1;
    untyped.replace_range(letter..=letter, "b");
    Some(untyped)
}

/// Replaces the names in a node by placeholders, collects them, and normalises the spelling of constants.
#[derive(Default)]
struct NameEraser {
    names: Vec<Name>,
}

impl<I: InstructionSet> VisitMut<I> for NameEraser {
    fn visit_name_mut(&mut self, name: &mut Name) {
        self.names.push(mem::replace(name, Name::trusted(PLACEHOLDER)));
    }

    fn visit_expr_mut(&mut self, constant: &mut Expr) {
        match constant.evaluate() {
            Ok(Value::Signed(value)) => *constant = value.into(),
            Ok(Value::Unsigned(value)) => *constant = (value as i64).into(),
            Ok(Value::F32(value)) => *constant = value.into(),
            Ok(Value::F64(value)) => *constant = value.into(),
            _ => {}
        }
    }

    fn visit_address_mut(&mut self, address: &mut Address) {
        if let Address::Based { offset, .. } = address {
            offset.take_if(|offset| offset.as_i64() == Some(0));
        }
        visit_mut::visit_address_mut::<I, _>(self, address);
    }
}
