//! Checks names that are declared twice. The scope reports each such pair, and this file decides whether it is an
//! error.

use foldhash::HashMap;

use super::declarations::{is_extern, lengths};
use super::storage::type_text;
use crate::analysis::scope::Symbol;
use crate::ast::{Block, Declaration, Item, Parameter, SpecialRegister, Statement, Variable};
use crate::check::Checker;
use crate::diagnostic::{Code, Diagnostic, quoted};
use crate::table::InstructionSet;
use crate::text::{Span, Spanned, split_index};

/// One variable of a declaration.
#[derive(Clone, Copy)]
struct DeclaredVariable<'m> {
    declaration: &'m Declaration,
    variable: &'m Variable,
}

impl DeclaredVariable<'_> {
    /// Whether two declarations agree in type. An open length fits any length, and ptxas compares neither the state
    /// space nor the alignment.
    fn has_type_of(self, other: Self) -> bool {
        let (own_storage, other_storage) = (self.declaration.storage, other.declaration.storage);
        own_storage.ty == other_storage.ty
            && own_storage.vector == other_storage.vector
            && self.variable.dimensions.len() == other.variable.dimensions.len()
            && lengths(self.variable).zip(lengths(other.variable)).all(|(a, b)| a == b || a == 0 || b == 0)
    }

    fn quoted_type(self) -> String {
        quoted(&type_text(&self.declaration.storage, &self.variable.dimensions))
    }
}

/// A plain name that looks like a member of a range.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Member<'m> {
    index: u32,
    name: &'m str,
    span: Span,
}

/// A range, with the lowest of the plain names before it that have its stem.
struct Range<'m> {
    variable: &'m Variable,
    lowest: Option<Member<'m>>,
}

fn note_plain_name<'m>(ranges: &mut HashMap<&'m str, Range<'m>>, name: &'m str, span: Span) {
    let Some((stem, index)) = split_index(name) else { return };
    let Some(range) = ranges.get_mut(stem) else { return };
    let has_leading_zero = name[stem.len()..].starts_with('0');
    let member = Member { index: if has_leading_zero { 0 } else { index }, name, span };
    if range.lowest.is_none_or(|lowest| member < lowest) {
        range.lowest = Some(member);
    }
}

fn declared_twice(name: &str, span: Span, earlier: Span) -> Diagnostic {
    // A label is in scope from the start of its block, so it can be the later one in the text.
    Diagnostic::new(Code::Redeclared, span.max(earlier), format!("{} is declared twice", quoted(name)))
        .related_to(span.min(earlier), "first declared here")
        .with_help("rename or remove one of them")
}

fn in_range(name: &str, span: Span, range: &Variable) -> Diagnostic {
    let range_text = quoted(&format!("{}<{}>", range.name, range.count.unwrap_or_default()));
    Diagnostic::new(Code::Redeclared, span, format!("{} is declared twice: {range_text} has it too", quoted(name)))
        .related_to(range.span, "the range is declared here")
        .with_help("rename or remove one of them")
}

impl<'m, I: InstructionSet> Checker<'m, I> {
    pub(in crate::check) fn check_redeclaration(&mut self, symbol: Symbol<'m, I>, earlier: Symbol<'m, I>) {
        let name = symbol.name().map_or("_", |name| name);
        match (symbol, earlier) {
            // `check_function` compares the declarations of a function, since it knows all of them.
            (Symbol::Function(_), Symbol::Function(_)) => {}
            (Symbol::Parameter(_) | Symbol::Result(_), _)
                if self.directives.function.is_some_and(|it| it.body.is_none()) => {}
            (
                Symbol::Variable { declaration, variable, .. },
                Symbol::Variable { declaration: earlier_declaration, variable: earlier, .. },
            ) if is_extern(declaration) || is_extern(earlier_declaration) => {
                let earlier = DeclaredVariable { declaration: earlier_declaration, variable: earlier };
                self.check_against_extern(DeclaredVariable { declaration, variable }, earlier);
            }
            (_, Symbol::Variable { variable: range, index: Some(_), .. }) => {
                self.report(in_range(name, symbol.span(), range));
            }
            _ => self.report(declared_twice(name, symbol.span(), earlier.span())),
        }
    }

    /// Compares two declarations of a variable, of which at least one is `.extern`.
    fn check_against_extern(&mut self, later: DeclaredVariable<'m>, earlier: DeclaredVariable<'m>) {
        let name = later.variable.name.as_str();
        let span = later.variable.span;
        if !is_extern(earlier.declaration) {
            self.directives.hidden_definitions.insert(name, earlier.variable.span);
        }
        let error = if !is_extern(later.declaration)
            && let Some(first) = self.directives.hidden_definitions.get(name)
        {
            declared_twice(name, span, *first)
        } else if !later.has_type_of(earlier) {
            let (now, before) = (later.quoted_type(), earlier.quoted_type());
            Diagnostic::new(Code::Redeclared, span, format!("{} is a {now} here, but was a {before}", quoted(name)))
                .related_to(earlier.variable.span, "first declared here")
                .with_help("give both the same type")
        } else if later.declaration.linkage.is_none() {
            let message = format!("{} was declared `.extern`, so it cannot be private to the module", quoted(name));
            Diagnostic::new(Code::Redeclared, span, message)
                .related_to(earlier.variable.span, "first declared here")
                .with_help("add `.visible` to the definition")
        } else {
            return;
        };
        self.report(error);
    }

    /// Refuses a name at module scope that a special register has. Only a function's own names may hide those.
    pub(super) fn check_name_is_free(&mut self, name: &str, span: Span) {
        // ptxas also predeclares three names that the manual does not mention.
        if SpecialRegister::named(name).is_some() || matches!(name, "A7" | "%sm_ctaid" | "%tcgen05_tmem_cols") {
            let message = format!("{} is taken by a special register or by ptxas itself", quoted(name));
            self.report(Diagnostic::new(Code::Redeclared, self.word_in(span, name), message).with_help("rename it"));
        }
    }

    pub(super) fn check_module_ranges(&mut self) {
        let declarations = self.module.items.iter().filter_map(|item| match item {
            Item::Declaration(declaration) if !is_extern(declaration) => Some(declaration),
            _ => None,
        });
        self.check_ranges(declarations, &[]);
    }

    pub(super) fn check_block_ranges(&mut self, block: &'m Block<I>, parameters: &[&'m [Parameter]]) {
        let declarations = block.statements.iter().filter_map(|statement| match statement {
            Statement::Declaration(declaration) => Some(declaration),
            _ => None,
        });
        self.check_ranges(declarations, parameters);
    }

    /// Finds a plain name that a later range declares again. The scope notices only the opposite order.
    fn check_ranges(
        &mut self,
        declarations: impl DoubleEndedIterator<Item = &'m Declaration>,
        parameters: &[&'m [Parameter]],
    ) {
        let mut ranges = HashMap::default();
        for variable in declarations.flat_map(|declaration| &declaration.variables).rev() {
            if variable.count.is_some() {
                ranges.insert(variable.name.as_str(), Range { variable, lowest: None });
            } else {
                note_plain_name(&mut ranges, &variable.name, variable.span);
            }
        }
        for parameter in parameters.iter().copied().flatten() {
            if let Some(name) = &parameter.name {
                note_plain_name(&mut ranges, name, parameter.span);
            }
        }
        let mut clashes = Vec::new();
        for Range { variable, lowest } in ranges.into_values() {
            // ptxas looks only at the lowest index, and takes 0 to mean that there is none.
            if let Some(member) = lowest
                && member.index > 0
                && Some(member.index) < variable.count
            {
                clashes.push((variable, member));
            }
        }
        clashes.sort_by_key(|(_, member)| (member.span, member.name));
        for (range, member) in clashes {
            self.report(in_range(member.name, member.span, range));
        }
    }
}
