//! Words the error for an undeclared name, with a hint at a later declaration, a range that is too short, or a similar
//! name.

use super::Checker;
use crate::analysis::scope::Scope;
use crate::ast::{Declaration, Function, Item, SpecialRegister, Statement};
use crate::diagnostic::{Code, Diagnostic, quoted};
use crate::table::InstructionSet;
use crate::text::{Span, Spanned, split_index};

impl<'m, I: InstructionSet> Checker<'m, I> {
    /// The error for a name that `scope` does not have.
    #[cold]
    pub(super) fn undeclared(&self, name: &str, span: Span, scope: &Scope<'m, I>) -> Diagnostic {
        let error = Diagnostic::new(Code::Undeclared, span, format!("{} is not declared", quoted(name)));
        // The search for a fix below is long, so it is skipped for an error that will not be shown.
        if self.search.is_some() || !self.diagnostics.would_show(&error) || self.has_unparsed_declarations {
            return error;
        }
        // Up to version 6, OptiX's intrinsics had the second prefix.
        if name.starts_with("_optix_") || name.starts_with("_rt_") {
            return error
                .with_help("only OptiX's own compiler knows this function; ptxas needs an `.extern .func` for it");
        }
        if let Some((stem, index)) = split_index(name)
            && let Some(range) = scope.range(stem)
        {
            let count = range.count().unwrap_or_default();
            let error = error.related_to(range.span(), format!("this declares {count} names, from `{stem}0` on"));
            return error.with_help(format!("declare more: {}", quoted(&format!("{stem}<{}>", u64::from(index) + 1))));
        }
        match self.later_declaration(name, span, scope) {
            Some(later) => error
                .related_to(later, "declared here")
                .with_help("only a label can be used before its declaration, and no name outside its block"),
            None => error.suggest(name, scope.plain_names().chain(SpecialRegister::NAMES.iter().copied())),
        }
    }

    /// A declaration of `name` that is not in scope here: further down, or in another block of the function.
    fn later_declaration(&self, name: &str, used_at: Span, scope: &Scope<'m, I>) -> Option<Span> {
        if let Some(function) = scope.function()
            && let Some(local) = declaration_in_body(function, name)
        {
            return Some(local);
        }
        let mut later_items = self.module.items.iter().filter(|item| item.span() > used_at);
        later_items.find_map(|item| match item {
            Item::Declaration(declaration) => variable_span(declaration, name),
            Item::Function(function) if function.name == name => Some(function.span),
            _ => None,
        })
    }
}

fn declaration_in_body<I>(function: &Function<I>, name: &str) -> Option<Span> {
    function.statements().find_map(|statement| match statement {
        Statement::Declaration(declaration) => variable_span(declaration, name),
        Statement::Label(label) if label.name == name => Some(label.span),
        _ => None,
    })
}

fn variable_span(declaration: &Declaration, name: &str) -> Option<Span> {
    let variable = declaration.variables.iter().find(|variable| variable.declares(name))?;
    Some(variable.span)
}
