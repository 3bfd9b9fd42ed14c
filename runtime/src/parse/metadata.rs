//! Parses `.metadata_section` and its nodes.

use super::{Parsed, PtxTokenStream};
use crate::ast::{Identity, MetadataNode, MetadataSection, MetadataValue};
use crate::text::Token;
use crate::vocabulary::ScalarType;

/// ptxas takes any type of a variable before a number, and `.e4m3` and `.e5m2` too.
fn value_type(word: &str) -> Option<ScalarType> {
    ScalarType::from_word(word).filter(|ty| ty.is_declarable() || matches!(word, ".e4m3" | ".e5m2"))
}

impl PtxTokenStream<'_> {
    pub(super) fn metadata_section(&mut self) -> Parsed<MetadataSection> {
        let start = self.span.start;
        self.expect_word(".metadata_section")?;
        self.expect(Token::OpenBrace, "`{`")?;
        let domain = if self.eat_word(".metadata_domain") { Some(self.count()?) } else { None };
        let mut nodes = Vec::new();
        while self.word() == ".metadata" {
            nodes.push(self.metadata_node()?);
        }
        self.expect(Token::CloseBrace, "`.metadata` or `}`")?;
        Ok(MetadataSection { domain, nodes, span: self.since(start), id: Identity::new() })
    }

    fn metadata_node(&mut self) -> Parsed<MetadataNode> {
        let start = self.bump().start;
        let index = self.count()?;
        self.expect(Token::OpenBrace, "`{`")?;
        let name = self.string()?;
        self.expect(Token::Comma, "`,` and a value")?;
        let values = self.separated(Self::metadata_value)?;
        self.expect(Token::CloseBrace, "`,` or `}`")?;
        Ok(MetadataNode { index, name, values, span: self.since(start), id: Identity::new() })
    }

    fn metadata_value(&mut self) -> Parsed<MetadataValue> {
        if self.token == Token::String {
            self.string().map(MetadataValue::String)
        } else if self.eat_word(".metadata_index") {
            self.count().map(MetadataValue::Index)
        } else if self.eat_word(".metadata_label") {
            self.string().map(MetadataValue::Label)
        } else if let Some(ty) = self.eat_with(value_type) {
            Ok(MetadataValue::Integer(ty, self.count()?))
        } else {
            Err(self.expected("a string, `.b32`, `.metadata_index` or `.metadata_label`"))
        }
    }
}
