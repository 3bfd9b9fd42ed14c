//! The shortcut for declarations: reads those that compilers put at the top of a body, and around each call.

use super::push_with;
use super::scanner::Scanner;
use crate::ast::{Declaration, SpecialRegister, Statement, Storage, Variable};
use crate::text::Span;
use crate::vocabulary::{ScalarType, StateSpace};

impl Scanner<'_> {
    /// Reads a declaration such as `.reg .b32 %r<8>;` or `.param .b64 result;`.
    #[inline(never)]
    pub(super) fn declaration<I>(&mut self, statements: &mut Vec<Statement<I>>) -> Option<Span> {
        let declaration = self.plain_declaration()?;
        let span = declaration.span;
        push_with(statements, || Statement::Declaration(declaration));
        Some(span)
    }

    fn plain_declaration(&mut self) -> Option<Declaration> {
        let start = self.offset();
        let space = match self.dot_word()? {
            ".reg" => StateSpace::Reg,
            ".param" => StateSpace::Param,
            _ => return None,
        };
        let ty = ScalarType::from_word(self.dot_word()?).filter(|ty| ty.is_declarable())?;
        let variable = self.variable()?;
        self.expect(b";")?;
        let declaration =
            Declaration { span: self.since(start), ..Declaration::new(Storage::new(space, ty), variable) };
        self.skip_gap();
        Some(declaration)
    }

    /// Reads `name` or `name<count>`. A name that may hide a special register is left to the token parser.
    fn variable(&mut self) -> Option<Variable> {
        let name = self.name().filter(|name| !SpecialRegister::may_be_named(self.word(*name)))?;
        let mut variable = Variable::new(self.name_at(name));
        if self.eat(b"<") {
            variable.count = Some(self.small_decimal()?);
            self.expect(b">")?;
        }
        variable.span = self.since(name.start);
        Some(variable)
    }
}
