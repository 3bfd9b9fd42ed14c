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

pub(crate) use braces::closing_brace;
pub(crate) use keywords::keywords;
pub use lexer::{Token, next_token, tokens};
pub(crate) use lexer::{comments, token_texts, verbatim_ranges};
pub use numbered::split_index;
pub(crate) use numbered::{is_in_range, short_decimal};
pub(crate) use search::find_words;
pub(crate) use short_text::{NameCache, ShortText};
pub(crate) use source::{BYTE_ORDER_MARK, NOT_UTF8, SourceId};
pub use source::{Source, SourceText, SpecId};
pub use span::{Span, Spanned};
