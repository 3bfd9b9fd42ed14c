//! [`Fragment`]: the new code that the editor takes, as nodes, as the struct of a form, or as text.

use crate::ast::*;
use crate::diagnostic::PtxParseError;
use crate::table::{FormOf, InstructionSet};
use crate::text::{Span, SpecId};
use crate::visit_mut::{self, VisitMut};

/// Statements for an [`Editor`](super::Editor).
///
/// These convert into a fragment: a statement or the node that it holds, the struct of a form, a list of statements,
/// and text with any number of statements. Text is parsed with the instruction set and the spec of the edited tree.
#[derive(Clone, Debug)]
pub struct Fragment<I>(Content<I>);

#[derive(Clone, Debug)]
enum Content<I> {
    Statements(Vec<Statement<I>>),
    Text(String),
}

impl<I: InstructionSet> Fragment<I> {
    pub(super) fn is_text(&self) -> bool {
        matches!(self.0, Content::Text(_))
    }

    pub(super) fn into_statements(self, spec: SpecId) -> Result<Vec<Statement<I>>, PtxParseError> {
        match self.0 {
            Content::Statements(statements) => Ok(statements),
            Content::Text(text) => parse_new(&text, spec),
        }
    }
}

/// Parses statements for insertion into a module. They get no spans, since `text` is not that module's source.
pub(in crate::edit) fn parse_new<I: InstructionSet>(
    text: &str,
    spec: SpecId,
) -> Result<Vec<Statement<I>>, PtxParseError> {
    let mut statements = Statement::parse_all_with_spec(text, spec)?;
    for statement in &mut statements {
        ForgetSpans.visit_statement_mut(statement);
    }
    Ok(statements)
}

/// Clears the spans of nodes that come from another text.
///
/// The preserving printer would otherwise take such a node for an edit of the statement that has its span.
pub(in crate::edit) struct ForgetSpans;

impl<I: InstructionSet> VisitMut<I> for ForgetSpans {
    fn visit_item_mut(&mut self, item: &mut Item<I>) {
        *item.span_mut() = Span::default();
        visit_mut::visit_item_mut(self, item);
    }

    fn visit_statement_mut(&mut self, statement: &mut Statement<I>) {
        *statement.span_mut() = Span::default();
        visit_mut::visit_statement_mut(self, statement);
    }

    fn visit_block_mut(&mut self, block: &mut Block<I>) {
        block.span = Span::default();
        visit_mut::visit_block_mut(self, block);
    }

    fn visit_instruction_mut(&mut self, instruction: &mut Instruction<I>) {
        *instruction.op.fields_mut().span_mut() = Span::default();
    }

    fn visit_variable_mut(&mut self, variable: &mut Variable) {
        variable.span = Span::default();
    }

    fn visit_parameter_mut(&mut self, parameter: &mut Parameter) {
        parameter.span = Span::default();
    }
}

macro_rules! from_nodes {
    ($($node:ty),+) => {$(
        impl<I> From<$node> for Fragment<I> {
            fn from(node: $node) -> Self {
                vec![Statement::from(node)].into()
            }
        }
    )+};
}

from_nodes!(Instruction<I>, Label, Declaration, Block<I>, Loc, Pragma, CallPrototype, Comment);

impl<I> From<Statement<I>> for Fragment<I> {
    fn from(statement: Statement<I>) -> Self {
        vec![statement].into()
    }
}

impl<I> From<Vec<Statement<I>>> for Fragment<I> {
    fn from(statements: Vec<Statement<I>>) -> Self {
        Self(Content::Statements(statements))
    }
}

impl<I, const N: usize> From<[Statement<I>; N]> for Fragment<I> {
    fn from(statements: [Statement<I>; N]) -> Self {
        Vec::from(statements).into()
    }
}

impl<I> From<String> for Fragment<I> {
    fn from(text: String) -> Self {
        Self(Content::Text(text))
    }
}

impl<I> From<&String> for Fragment<I> {
    fn from(text: &String) -> Self {
        text.clone().into()
    }
}

impl<I> From<&str> for Fragment<I> {
    fn from(text: &str) -> Self {
        text.to_owned().into()
    }
}

impl<I, F: FormOf<Instruction: Into<I>>> From<F> for Fragment<I> {
    fn from(form: F) -> Self {
        Statement::from_form(form).into()
    }
}

impl<I> Statement<I> {
    /// An instruction without a guard, from the struct of any form of a block in `I`.
    ///
    /// A form that converts into `I`, as each built-in one does into `Inst`, also converts with `From`.
    pub fn from_form<F: FormOf<Instruction: Into<I>>>(form: F) -> Self {
        Self::Instruction(Instruction::new(F::Instruction::from(form)))
    }
}

impl<I, F: FormOf + Into<I>> From<F> for Statement<I> {
    fn from(form: F) -> Self {
        Self::Instruction(Instruction::new(form))
    }
}
