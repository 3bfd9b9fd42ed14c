//! Parses blocks and their statements. A block tries the shortcut in `quick/` first, and recovers from errors at each
//! statement.

use super::declaration::starts_declaration;
use super::quick::make_room;
use super::recover::BODY_DIRECTIVES;
use super::shadowing::SpecialResolver;
use super::skip::leaves_body;
use super::{Matched, Parsed, PtxTokenStream};
use crate::ast::{
    Block, Guard, Identity, Instruction, Label, Linkage, Name, Pragma, Quoted, Statement, TargetList, TargetName,
};
use crate::diagnostic::{Code, Diagnostic, PtxParseError};
use crate::table::InstructionSet;
use crate::text::{Span, SpecId, Token, next_token};

impl<I: InstructionSet> Statement<I> {
    /// Parses a fragment of a body: any number of statements, without braces around them.
    ///
    /// # Errors
    /// With a diagnostic for the first invalid statement.
    pub fn parse_all(text: &str) -> Result<Vec<Self>, PtxParseError> {
        Self::parse_all_with_spec(text, SpecId::default())
    }

    pub(crate) fn parse_all_with_spec(text: &str, spec: SpecId) -> Result<Vec<Self>, PtxParseError> {
        let mut stream = PtxTokenStream::new(text);
        stream.spec = spec;
        stream.finish(|stream| {
            let mut statements = Vec::new();
            while !stream.is_empty() {
                statements.push(stream.statement()?);
            }
            SpecialResolver::new::<I>(spec).block(&mut statements);
            Ok(statements)
        })
    }
}

impl PtxTokenStream<'_> {
    /// Parses a block. An invalid statement is reported and kept as text, so the block itself fails only if it is not
    /// closed.
    pub(super) fn block<I: InstructionSet>(&mut self) -> Parsed<Block<I>> {
        let spare = self.spare_lists.take();
        let is_spare = spare.is_some();
        let mut statements = spare.unwrap_or_else(|| Vec::with_capacity(64));
        let span = self.block_onto(&mut statements, 0)?;
        if !is_spare {
            statements.shrink_to_fit();
        }
        let mut specials = SpecialResolver::new::<I>(self.spec);
        self.may_shadow_specials |= specials.is_needed_for(&self.text[span.range()]);
        if self.may_shadow_specials {
            specials.block(&mut statements);
        }
        Ok(Block { statements, source: self.source, span, id: Identity::new() })
    }

    /// Parses a block, and appends its statements to `statements`. Inner blocks are many and short, so each is parsed
    /// onto the outermost block's list, and then split off into a list of its exact size.
    fn block_onto<I: InstructionSet>(&mut self, statements: &mut Vec<Statement<I>>, depth: usize) -> Parsed<Span> {
        let depth = self.nest_deeper(depth, "blocks")?;
        let open = self.expect(Token::OpenBrace, "`{`")?;
        loop {
            self.quick_statements(statements);
            if self.eat(Token::CloseBrace) {
                return Ok(self.since(open.start));
            }
            let start = self.span.start;
            if self.token == Token::OpenBrace {
                let first = statements.len();
                let span = self.block_onto(statements, depth)?;
                let inner = statements.split_off(first);
                statements.push(Statement::Block(Block {
                    statements: inner,
                    source: self.source,
                    span,
                    id: Identity::new(),
                }));
            } else if self.is_empty() {
                return Err(self.unclosed_block(open, statements));
            } else if let Err(error) = self.push_statement(statements) {
                if self.is_past_body(start) {
                    self.seek(start);
                    return Err(self.unclosed_block(open, statements));
                }
                statements.push(Statement::Invalid(self.recover_statement::<I>(start, *error)));
            }
        }
    }

    /// Whether the invalid statement at `start` is really an item, which shows that a `}` is missing.
    #[cold]
    fn is_past_body(&self, start: u32) -> bool {
        let (_, first) = next_token(self.text, start);
        let follows_outer_brace = || self.text[..start as usize].trim_end().ends_with("\n}");
        self.begins_function(start) || (leaves_body(&self.text[first.range()]) && follows_outer_brace())
    }

    /// The error for the unclosed block at `open`. If the indentation shows that an inner block took this block's `}`,
    /// the error points at the inner block.
    #[cold]
    fn unclosed_block<I>(&self, mut open: Span, mut statements: &[Statement<I>]) -> Box<Diagnostic> {
        let indentation = |offset: u32| {
            let line = self.text[..offset as usize].rsplit('\n').next().unwrap_or_default();
            line.len() - line.trim_start().len()
        };
        let is_item = |it: &&Statement<I>| matches!(it, Statement::Declaration(_) | Statement::Prototype(_));
        while self.needs_messages()
            && let Some(Statement::Block(inner)) = statements.iter().rfind(|it| !is_item(it))
            && inner.span.start > open.start
            && indentation(inner.span.end) < indentation(inner.span.start)
        {
            open = Span::new(inner.span.start, inner.span.start + 1);
            statements = &inner.statements;
        }
        unclosed(open)
    }

    /// Parses one statement onto the list. This is not inlined, so that its large temporaries are not on the stack once
    /// for each level of nesting.
    #[inline(never)]
    fn push_statement<I: InstructionSet>(&mut self, statements: &mut Vec<Statement<I>>) -> Parsed<()> {
        make_room(statements);
        statements.push(self.statement()?);
        Ok(())
    }

    #[inline]
    pub(super) fn statement<I: InstructionSet>(&mut self) -> Parsed<Statement<I>> {
        match self.token {
            Token::Mnemonic | Token::At => self.instruction().map(Statement::Instruction),
            Token::Name => self.named_statement(),
            Token::OpenBrace => self.block().map(Statement::Block),
            _ => self.body_directive(),
        }
    }

    /// Parses a statement that begins with a name: a label, a labelled prototype or target list, or an instruction
    /// without modifiers.
    fn named_statement<I: InstructionSet>(&mut self) -> Parsed<Statement<I>> {
        self.use_types_of::<I>();
        let start = self.span.start;
        let name = self.new_name()?;
        if !self.eat(Token::Colon) {
            self.seek(start);
            return self.instruction().map(Statement::Instruction);
        }
        Ok(if self.eat_word(".callprototype") {
            Statement::CallPrototype(self.call_prototype(start, name)?)
        } else if self.eat_word(".calltargets") {
            Statement::CallTargets(self.target_list(start, name)?)
        } else if self.eat_word(".branchtargets") {
            Statement::BranchTargets(self.target_list(start, name)?)
        } else {
            Statement::Label(Label { name, span: self.since(start), id: Identity::new() })
        })
    }

    fn body_directive<I: InstructionSet>(&mut self) -> Parsed<Statement<I>> {
        self.use_types_of::<I>();
        let start = self.span.start;
        match self.word() {
            ".loc" => self.loc().map(Statement::Loc),
            ".loc_intermediate" => self.loc_intermediate().map(Statement::LocIntermediate),
            word if starts_declaration(word) => self.declaration(start, None).map(Statement::Declaration),
            ".pragma" => self.pragma().map(Statement::Pragma),
            ".alias" => self.alias().map(Statement::Alias),
            ".target" => self.target().map(Statement::Target),
            word if word == ".func" || Linkage::from_word(word).is_some() => {
                let linkage = self.eat_with(Linkage::from_word);
                if self.word() != ".func" {
                    let message = "in a body, only a `.func` prototype can have a linkage";
                    return Err(Diagnostic::new(Code::Syntax, self.since(start), message).into());
                }
                let mut prototype = self.function_header(linkage)?;
                self.expect(Token::Semicolon, "`;`")?;
                prototype.span = self.since(start);
                Ok(Statement::Prototype(Box::new(prototype)))
            }
            _ => Err(self.misplaced("a statement", "in a function's body", BODY_DIRECTIVES)),
        }
    }

    #[inline]
    pub(super) fn instruction<I: InstructionSet>(&mut self) -> Parsed<Instruction<I>> {
        let start = self.span.start;
        let guard = if self.token == Token::At { Some(self.guard()?.into()) } else { None };
        if guard.is_some() && self.token == Token::OpenBrace {
            return Err(guarded_block(self.since(start)));
        }
        let op = self.op()?;
        Ok(Instruction { guard, op, span: self.since(start), id: Identity::new() })
    }

    #[inline]
    pub(super) fn op<I: InstructionSet>(&mut self) -> Parsed<I> {
        let Matched { mut parts, mnemonic, new_shapes } = self.match_instruction::<I>()?;
        let mut op = I::build(&mut parts);
        if let Some(shapes) = new_shapes {
            self.matcher.remember(&self.text[mnemonic.range()], shapes, &op);
        }
        SpecialResolver::new::<I>(self.spec).operands_of(op.fields_mut());
        Ok(op)
    }

    pub(crate) fn guard(&mut self) -> Parsed<Guard> {
        self.expect(Token::At, "`@`")?;
        let negated = self.eat(Token::Bang);
        if self.token != Token::Name {
            return Err(self.expected("a predicate register"));
        }
        Ok(Guard { predicate: self.name()?, negated })
    }

    fn target_list(&mut self, start: u32, name: Name) -> Parsed<TargetList> {
        let targets = self.separated(|stream| Ok(TargetName { name: stream.name()?, count: stream.range_count()? }))?;
        self.expect(Token::Semicolon, "`,` or `;`")?;
        Ok(TargetList { name, targets, span: self.since(start), id: Identity::new() })
    }

    pub(super) fn pragma(&mut self) -> Parsed<Pragma> {
        let start = self.span.start;
        self.expect_word(".pragma")?;
        Ok(Pragma { strings: self.pragma_strings()?, span: self.since(start), id: Identity::new() })
    }

    pub(super) fn pragma_strings(&mut self) -> Parsed<Vec<Quoted>> {
        let strings = self.separated(Self::string)?;
        self.expect(Token::Semicolon, "`,` or `;`")?;
        Ok(strings)
    }
}

#[cold]
pub(super) fn unclosed(open: Span) -> Box<Diagnostic> {
    Diagnostic::new(Code::Syntax, open, "this `{` is never closed").with_help("add the missing `}`").into()
}

#[cold]
fn guarded_block(guard: Span) -> Box<Diagnostic> {
    let error = Diagnostic::new(Code::Syntax, guard, "a guard is for one instruction, and not for a block");
    error.with_help("guard each instruction, or branch around the block").into()
}
