//! The source of a module, places in it, and its tokens.

pub(crate) mod ascii;
mod braces;
pub(crate) mod embedded_source;
mod keywords;
mod lexer;
mod numbered;
mod search;
mod short_text;
pub(crate) mod source;
mod span;
mod token;

pub(crate) use braces::closing_brace;
pub(crate) use keywords::keywords;
pub(crate) use lexer::{Token, comments, next_token, tokens, verbatim_ranges};
pub(crate) use numbered::{is_in_range, short_decimal, split_index};
pub(crate) use search::find_words;
pub(crate) use short_text::{NameCache, ShortText};
pub use source::Source;
pub(crate) use source::{BYTE_ORDER_MARK, NOT_UTF8, SourceId, SourceText, SpecId};
pub use span::{Span, Spanned};
pub use token::{PtxToken, PtxTokenKind};
