//! The parser: recursive descent from tokens to the tree. Each rule is a method of [`PtxTokenStream`], and only the
//! rules that can contain instructions are generic over the instruction set.
//!
//! | Files | Job |
//! |---|---|
//! | `entry`, `items`, `verbatim` | the public ways in: `PtxParser`, `FromStr`, and the iterator over items |
//! | `stream`, `expect`, `list`, `reader` | the token cursor, its helpers, and a parser that is reused for many texts |
//! | `module`, `function`, `statement`, `declaration`, `operand`, `expr` | the grammar |
//! | `debug`, `section`, `intermediate`, `metadata` | the grammar of debug information and metadata |
//! | `matcher/` | finds the form of an instruction |
//! | `quick/` | the shortcut: a fast path for common statements |
//! | `shadowing` | decides which names are special registers |
//! | `skim` | reads a module without its bodies |
//! | `recover`, `skip` | record a syntax error, and find where to go on |
//! | `typo`, `bad_name`, `not_ptx` | find the likely cause of a syntax error |

mod bad_name;
mod debug;
mod declaration;
mod entry;
mod expect;
mod expr;
mod function;
mod intermediate;
pub(crate) mod item_start;
mod items;
mod list;
mod matcher;
mod metadata;
mod module;
mod not_ptx;
mod operand;
mod quick;
mod reader;
mod recover;
mod section;
pub(crate) mod shadowing;
mod skim;
mod skip;
mod statement;
mod stream;
mod typo;
mod verbatim;

pub(crate) use entry::from_str_with_spec;
pub use entry::{PtxParser, from_str};
pub use items::Items;
pub(crate) use matcher::{Edit, Matched, Matcher, Mnemonic};
pub use quick::with_shortcut;
pub(crate) use reader::Reader;
pub(crate) use stream::Parsed;
pub use stream::PtxTokenStream;
