//! Parses `.loc_intermediate` and `.nv_intermediate_source_section`.

use super::{Parsed, PtxTokenStream};
use crate::ast::{CodeBlock, EmbeddedSource, Identity, LocIntermediate, SourceSection};
use crate::diagnostic::{Code, Diagnostic};
use crate::text::{Span, Token, embedded_source};

impl PtxTokenStream<'_> {
    pub(super) fn loc_intermediate(&mut self) -> Parsed<LocIntermediate> {
        let start = self.span.start;
        self.expect_word(".loc_intermediate")?;
        Ok(LocIntermediate { position: self.position()?, span: self.since(start), id: Identity::new() })
    }

    pub(super) fn source_section(&mut self) -> Parsed<SourceSection> {
        let start = self.span.start;
        self.expect_word(".nv_intermediate_source_section")?;
        self.expect(Token::OpenBrace, "`{`")?;
        let mut blocks = Vec::new();
        while self.word() == ".code_block" {
            blocks.push(self.code_block()?);
        }
        self.expect(Token::CloseBrace, "`.code_block` or `}`")?;
        Ok(SourceSection { blocks, span: self.since(start), id: Identity::new() })
    }

    fn code_block(&mut self) -> Parsed<CodeBlock> {
        let start = self.bump().start;
        self.expect(Token::OpenBrace, "`{`")?;
        self.key(".ir_name")?;
        let ir_name = self.string()?;
        self.key(".sourceFileName")?;
        let file = self.count()?;
        let source = self.embedded_source()?;
        self.expect(Token::CloseBrace, "`}`")?;
        Ok(CodeBlock { ir_name, file, source, span: self.since(start), id: Identity::new() })
    }

    /// Consumes `word` and the colon that must follow it without a space.
    fn key(&mut self, word: &str) -> Parsed<()> {
        self.expect_word(word)?;
        if self.token != Token::Colon || self.span.start != self.previous_end {
            let end = Span::new(self.previous_end, self.previous_end);
            return Err(Diagnostic::new(Code::Syntax, end, format!("expected `:` right after `{word}`")).into());
        }
        self.bump();
        Ok(())
    }

    fn embedded_source(&mut self) -> Parsed<EmbeddedSource> {
        if let Some(lines) = embedded_source::content(self.word()) {
            self.bump();
            return Ok(EmbeddedSource((*lines).into()));
        }
        if !self.word().starts_with(embedded_source::BEGIN) {
            return Err(self.expected("`.source_begin`"));
        }
        let (message, help) = match self.token {
            Token::Unknown => ("this source never ends", "add a line that holds only `.source_end`"),
            _ => ("nothing can follow `.source_begin` on its line", "start the source on the next line"),
        };
        let marker = Span::new(self.span.start, self.span.start + embedded_source::BEGIN.len() as u32);
        Err(Diagnostic::new(Code::Syntax, marker, message).with_help(help).into())
    }
}
