//! Checks `.nv_intermediate_source_section`, which embeds the source text of an intermediate language.

use super::feature::Feature;
use crate::ast::{CodeBlock, SourceSection};
use crate::check::Checker;
use crate::diagnostic::{Code, Diagnostic};
use crate::table::InstructionSet;
use crate::text::{Span, Token, embedded_source, tokens};

/// The first non-ASCII character outside what PTX would take for a comment. ptxas refuses it even in embedded source.
fn non_ascii_outside_comments(source: &str) -> Option<char> {
    if source.is_ascii() {
        return None;
    }
    tokens(source, 0..source.len()).find_map(|(token, span)| {
        let text = &source[span.range()];
        let code = if token == Token::Preprocessor { text.split("//").next()? } else { text };
        code.chars().find(|character| !character.is_ascii() && token != Token::UnclosedComment)
    })
}

impl<I: InstructionSet> Checker<'_, I> {
    pub(super) fn check_source_section(&mut self, section: &SourceSection) {
        let directive = ".nv_intermediate_source_section";
        self.require_feature(self.word_in(section.span, directive), Feature::new(directive, 9, 4));
        section.blocks.iter().for_each(|block| self.check_code_block(block));
    }

    fn check_code_block(&mut self, block: &CodeBlock) {
        self.check_string(&block.ir_name, self.word_in(block.span, ".ir_name"));
        if !self.debug.files.contains_key(&block.file) && !self.has_unparsed_declarations {
            let message = format!("no earlier `.file` has the index {}", block.file);
            let error = Diagnostic::new(Code::Undeclared, self.word_in(block.span, ".sourceFileName"), message);
            self.report(error.with_help(format!("put `.file {} \"NAME\"` before this section", block.file)));
        }
        let marker = self.source_begin(block);
        if let Some(character) = non_ascii_outside_comments(&block.source) {
            let message = format!("the embedded source is not ASCII: it has U+{:04X}", u32::from(character));
            let error = Diagnostic::new(Code::NotPtx, marker.unwrap_or(block.span), message);
            self.report(error.with_help("replace the character; outside comments, ptxas takes only ASCII"));
        }
        let Some(marker) = marker else { return };
        let line_end = self.module.source.bytes()[marker.range().end..].iter().find(|it| !matches!(it, b' ' | b'\t'));
        if line_end == Some(&b'\r') {
            let error =
                Diagnostic::new(Code::NotPtx, marker, "ptxas takes only an LF after `.source_begin`, and no CR");
            self.report(error.with_help("save the file with LF line ends"));
        }
    }

    /// The place of the block's `.source_begin`, if the block is from the module's source.
    fn source_begin(&self, block: &CodeBlock) -> Option<Span> {
        let text = self.module.source();
        text.get(block.span.range())?;
        let (_, span) = tokens(text, block.span.range()).find(|(token, _)| *token == Token::EmbeddedSource)?;
        Some(Span::new(span.start, span.start + embedded_source::BEGIN.len() as u32))
    }
}
