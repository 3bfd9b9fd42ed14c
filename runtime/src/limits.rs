//! How much of a text is read. `docs/limits.md` has the reasons.

/// The largest text that is parsed, in bytes. Spans have 32 bits.
pub const MAX_SOURCE_BYTES: usize = u32::MAX as usize;
/// How deep blocks, initialisers and the operators of an expression can each nest.
pub const MAX_NESTING: usize = 128;
/// How many diagnostics of one text are kept. Further ones are counted.
pub const MAX_DIAGNOSTICS: usize = 100;
