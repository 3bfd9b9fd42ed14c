//! Names that are declared twice.

use foldhash::HashMap;

use super::declarations::{is_extern, lengths};
use super::storage::type_text;
use crate::analysis::scope::Symbol;
use crate::ast::{Block, Declaration, Item, Parameter, SpecialRegister, Statement, Variable};
use crate::check::Checker;
use crate::diagnostic::{Code, Diagnostic, quoted};
use crate::table::InstructionSet;
use crate::text::{Span, Spanned, split_index};

type Declared<'m> = (&'m Declaration, &'m Variable);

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

/// An open length fits any other. ptxas compares neither the state space nor the alignment.
fn have_one_type((declaration, variable): Declared<'_>, (other_declaration, other): Declared<'_>) -> bool {
    let element = |declaration: &Declaration| (declaration.storage.ty, declaration.storage.vector);
    element(declaration) == element(other_declaration)
        && variable.dimensions.len() == other.dimensions.len()
        && lengths(variable).zip(lengths(other)).all(|(a, b)| a == b || a == 0 || b == 0)
}

impl<'m, I: InstructionSet> Checker<'m, I> {
    pub(in crate::check) fn check_redeclaration(&mut self, symbol: Symbol<'m, I>, earlier: Symbol<'m, I>) {
        let name = symbol.name().map_or("_", |name| name);
        match (symbol, earlier) {
            // `check_function` compares these, as it knows all declarations of a function.
            (Symbol::Function(_), Symbol::Function(_)) => {}
            (Symbol::Parameter(_) | Symbol::Result(_), _) if self.seen.function.is_some_and(|it| it.body.is_none()) => {
            }
            (
                Symbol::Variable { declaration, variable, .. },
                Symbol::Variable { declaration: earlier_declaration, variable: earlier, .. },
            ) if is_extern(declaration) || is_extern(earlier_declaration) => {
                self.check_against_extern((declaration, variable), (earlier_declaration, earlier));
            }
            (_, Symbol::Variable { variable: range, index: Some(_), .. }) => {
                self.report(in_range(name, symbol.span(), range));
            }
            _ => self.report(declared_twice(name, symbol.span(), earlier.span())),
        }
    }

    /// Two declarations of a variable, of which at least one is `.extern`.
    fn check_against_extern(&mut self, later: Declared<'m>, earlier: Declared<'m>) {
        let ((declaration, variable), (earlier_declaration, earlier_variable)) = (later, earlier);
        let (name, span) = (variable.name.as_str(), variable.span);
        if !is_extern(earlier_declaration) {
            self.seen.hidden_definitions.insert(name, earlier_variable.span);
        }
        let fault = if let Some(first) = self.seen.hidden_definitions.get(name).filter(|_| !is_extern(declaration)) {
            declared_twice(name, span, *first)
        } else if !have_one_type(later, earlier) {
            let [now, before] = [later, earlier].map(|it| quoted(&type_text(&it.0.storage, &it.1.dimensions)));
            Diagnostic::new(Code::Redeclared, span, format!("{} is a {now} here, but was a {before}", quoted(name)))
                .related_to(earlier_variable.span, "first declared here")
                .with_help("give both the same type")
        } else if declaration.linkage.is_none() {
            let message = format!("{} was declared `.extern`, so it cannot be private to the module", quoted(name));
            Diagnostic::new(Code::Redeclared, span, message)
                .related_to(earlier_variable.span, "first declared here")
                .with_help("add `.visible` to the definition")
        } else {
            return;
        };
        self.report(fault);
    }

    /// The special registers are declared at module scope, so only a function's own names can hide them.
    pub(super) fn check_name_is_free(&mut self, name: &str, span: Span) {
        // ptxas also predeclares `A7`, which the manual does not mention.
        if SpecialRegister::named(name).is_some() || name == "A7" {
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
        /// A plain name that looks like a member of a range.
        #[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
        struct Member<'m> {
            index: u32,
            name: &'m str,
            span: Span,
        }
        let mut ranges: HashMap<&str, (&Variable, Option<Member<'m>>)> = HashMap::default();
        let variables = declarations.flat_map(|declaration| &declaration.variables).rev();
        let variables = variables.map(|it| (it.name.as_str(), it.span, it.count.map(|_| it)));
        let parameters = parameters.iter().copied().flatten();
        for (name, span, range) in
            variables.chain(parameters.filter_map(|it| Some((it.name.as_deref()?, it.span, None))))
        {
            if let Some(range) = range {
                ranges.insert(name, (range, None));
            } else if let Some((stem, index)) = split_index(name)
                && let Some((_, lowest)) = ranges.get_mut(stem)
            {
                let member = Member { index: if name[stem.len()..].starts_with('0') { 0 } else { index }, name, span };
                *lowest = Some(lowest.map_or(member, |lowest| lowest.min(member)));
            }
        }
        // ptxas looks only at the lowest index, and takes 0 to mean that there is none.
        let mut clashes: Vec<_> = ranges.into_values().filter_map(|(range, lowest)| Some((range, lowest?))).collect();
        clashes.retain(|(range, member)| member.index > 0 && Some(member.index) < range.count);
        clashes.sort_by_key(|(_, member)| (member.span, member.name));
        clashes.into_iter().for_each(|(range, member)| self.report(in_range(member.name, member.span, range)));
    }
}
