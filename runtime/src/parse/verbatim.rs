//! `FromStr` for the nodes that hold unparsed text, `Dwarf` and `Invalid`. The text is validated, so that it cannot
//! inject other PTX into a printed module.

use std::str::FromStr;

use crate::ast::{Block, Dwarf, Identity, Invalid, Item, Statement};
use crate::diagnostic::{Code, Diagnostic, PtxParseError, quoted};
use crate::parse::PtxTokenStream;
use crate::table::Loaded;
use crate::text::{Span, Token, closing_brace, tokens};

fn expected_error(text: &str, expected: &str) -> PtxParseError {
    let message = format!("expected {expected}, found {}", quoted(text));
    PtxParseError::about(text, Diagnostic::new(Code::Syntax, Span::default(), message))
}

impl FromStr for Dwarf {
    type Err = PtxParseError;

    /// Reads one line, with its `@@DWARF`.
    fn from_str(text: &str) -> Result<Self, PtxParseError> {
        match text.parse::<Item<Loaded>>() {
            Ok(Item::Dwarf(line)) => Ok(line),
            _ => Err(expected_error(text, "one `@@DWARF` line")),
        }
    }
}

impl FromStr for Invalid {
    type Err = PtxParseError;

    /// Keeps one instruction as text, with its `;`, for an instruction set that does not have it.
    fn from_str(text: &str) -> Result<Self, PtxParseError> {
        let text = text.trim();
        // Without a spec, `Loaded` has no instruction.
        let block: Option<Block<Loaded>> = PtxTokenStream::new(&format!("{{{text}\n}}")).block().ok();
        match block.as_ref().map(|block| &block.statements[..]) {
            Some([Statement::Invalid(read)]) if read.text == text && is_one_statement(text) => {
                Ok(Self { text: text.into(), span: Span::default(), id: Identity::new() })
            }
            _ => Err(expected_error(text, "one instruction with its `;`")),
        }
    }
}

/// Whether `text` ends at its only `;`, and closes no brace that it has not opened.
fn is_one_statement(text: &str) -> bool {
    let mut ends = tokens(text, 0..text.len()).filter(|(token, _)| *token == Token::Semicolon);
    ends.next().is_some_and(|(_, end)| end.range().end == text.len()) && closing_brace(text, 0).is_none()
}
