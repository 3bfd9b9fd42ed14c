//! Source text, spans and tokens: the lowest layer of the runtime, which knows nothing of the tree.
//!
//! | File | Job |
//! |---|---|
//! | `source` | turns a file's bytes into the text that the lexer reads |
//! | `span` | byte ranges in that text |
//! | `lexer` | cuts the text into tokens |
//! | `embedded_source` | the foreign text between `.source_begin` and `.source_end` |
//! | `braces` | finds a closing brace without the lexer, for skimming |
//! | `search` | finds tokens by their spelling |
//! | `ascii` | classifies eight bytes at a time, for the parser's shortcut |
//! | `numbered` | names with an index, such as `%r12` |
//! | `short_text` | the small-string type behind names |
//! | `keywords` | macros that define enums of PTX words |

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
pub(crate) use keywords::{keywords, serde_as_text};
pub use lexer::{Token, next_token, tokens};
pub(crate) use lexer::{comments, token_texts, verbatim_ranges};
pub use numbered::split_index;
pub(crate) use numbered::{is_in_range, short_decimal};
pub(crate) use search::find_words;
pub(crate) use short_text::{NameCache, ShortText};
pub(crate) use source::{BYTE_ORDER_MARK, NOT_UTF8, SourceId};
pub use source::{Source, SourceText, SpecId};
pub use span::{Span, Spanned};
