//! Recursive descent from tokens to the tree.
//!
//! Only what holds statements is generic over the instruction set.

mod bad_name;
mod debug;
mod declaration;
mod entry;
mod expect;
mod expr;
mod function;
mod intermediate;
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
mod slip;
mod statement;
mod stream;
mod verbatim;

pub(crate) use entry::from_str_with_spec;
pub use entry::{PtxParser, from_str};
pub use items::Items;
pub(crate) use matcher::{Edit, Matched, Matcher, Mnemonic};
pub use quick::with_shortcut;
pub(crate) use reader::Reader;
pub(crate) use stream::Parsed;
pub use stream::PtxTokenStream;
