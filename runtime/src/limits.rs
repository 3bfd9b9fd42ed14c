//! The limits on the size and nesting of a text, which keep the parser's memory and stack bounded. `docs/limits.md`
//! describes them for users.

/// The largest text that is parsed, in bytes. Spans have 32 bits.
pub const MAX_SOURCE_BYTES: usize = u32::MAX as usize;
/// How deep blocks, initialisers and the operators of an expression can each nest.
pub const MAX_NESTING: usize = 128;
/// How many errors of one text are kept. Further errors are only counted.
pub const MAX_DIAGNOSTICS: usize = 100;
