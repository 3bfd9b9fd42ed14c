//! Finds the common vocabulary, such as `MemoryScope`, to which a set or a modifier belongs.

use ptx_instr_notation::vocabulary::*;

/// The type of a common vocabulary.
pub struct CommonType {
    /// The type's name, which the runtime exports.
    pub name: &'static str,
    /// The manual's usual name for a set of such words, as the name of a method.
    pub accessor: &'static str,
    has_all: fn(&[&str], &Vocabulary) -> bool,
}

macro_rules! common_types {
    ($($name:ident $accessor:literal),+) => {
        &[$(CommonType { name: stringify!($name), accessor: $accessor, has_all: $name::has_all }),+]
    };
}

impl CommonType {
    pub const ALL: &[Self] = common_types!(
        ScalarType "ty", StateSpace "ss", Rounding "rnd", MemoryOrder "sem", MemoryScope "scope", Comparison "cmp_op",
        VectorSize "vec"
    );

    /// The vocabulary that has all these words. `declared` has the types that their block declares.
    pub fn of(words: &[&str], declared: &Vocabulary) -> Option<&'static Self> {
        Self::ALL.iter().find(|common| (common.has_all)(words, declared))
    }
}
