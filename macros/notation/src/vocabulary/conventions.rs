//! The manual's naming conventions, from which a block without facts gets its defaults. Words have no dot here.

use super::{ScalarType, is_rounding, is_space, is_type};
use crate::spelling::without_trailing_digits;

/// Modifiers that often follow the opcode in the manual, but that ptxas lets move.
const MOVABLE: [&str; 9] = ["sync", "aligned", "approx", "ftz", "cc", "sp", "sat", "nc", "uni"];

/// Movable modifiers that the manual still counts as a part of an instruction's name: `mma.sp`, `add.cc`.
const MOVABLE_IN_NAMES: [&str; 2] = ["sp", "cc"];

/// The manual's names for sets, less those that are also real modifiers and those that a pattern below finds.
const PLACEHOLDERS: &str = "
    acc_prec action alayout alloc_class asel blayout bsel cmp collector_a_usage collector_b_usage collector_usage
    comp completion_mechanism cop cp_qualifiers cta_group dim dsel dst dst_fmt elemsize fence_qualifiers field
    frnd geom idxsize irnd kind layout ldsem level load_mode mask mode multicast num op op_restrict
    override_attribute proxykind query redop redsem rowop scale scale_vec_size scale_vectorsize sco scope scope_alias
    sem sem_alias sem_fabric shape size space spfactor spvariant squery src src_fmt ss stsem submitop
    tensormap_space tlquery tquery unpack vec vec_16_bit vec_32_bit wait_operation";

/// Real modifiers that are spelled like placeholders.
const REAL_WORDS: [&str; 2] = ["NaN", "noComplete"];

/// Placeholders that are real modifiers on one page: the opcode, and the word.
///
/// Other blocks say so with `.level = { .level };`. These pages must also work as they are printed.
const REAL_WORDS_OF_OPCODES: [(&str, &str); 4] =
    [("tex", "level"), ("txq", "level"), ("tensormap", "query"), ("pmevent", "mask")];

/// The manual's names for sets of opcodes.
pub const OPCODE_PLACEHOLDERS: [&str; 3] = ["vop", "vop2", "vop4"];

/// A first operand of such a name is a result, even where it is the only one.
pub const RESULT_NAMES: [&str; 5] = ["d", "p", "r", "dst", "pred"];

/// Whether the manual would mean a source by this name, even as the first operand.
pub fn names_a_source(name: &str) -> bool {
    matches!(name, "a" | "b" | "c" | "index" | "fptr") || name.starts_with("imm") || name.ends_with("addr")
}

/// Operands that go with a modifier wherever the manual has both: the operand's field, and a part of the word.
pub const TIED_OPERANDS: [(&str, &str); 4] = [
    ("cache_policy", "cache_hint"),
    ("cta_mask", "multicast"),
    ("byte_mask", "cp_mask"),
    ("ignore_bytes_left", "ignore_oob"),
];

/// The members, with their dots, of a placeholder that needs no set.
pub fn standard_set(name: &str) -> Option<&'static [&'static str]> {
    match name {
        "rnd" => Some(&[".rn", ".rz", ".rm", ".rp"]),
        "level::cache_hint" => Some(&[".L2::cache_hint"]),
        "type" => Some(ScalarType::WORDS),
        _ => None,
    }
}

/// Whether a fixed word that follows the first word can be a part of the opcode.
pub fn can_be_in_name(word: &str) -> bool {
    let is_in_vocabulary = is_type(word) || is_space(word) || is_rounding(word);
    !is_in_vocabulary && !word.contains(':') && !word.starts_with(char::is_uppercase)
}

pub fn is_movable(word: &str) -> bool {
    MOVABLE.contains(&word)
}

/// Whether a word that follows the first word in `line` only qualifies the instruction, and so ends its opcode.
pub fn is_qualifier(word: &str, line: &str) -> bool {
    // `shfl.sync` is an instruction of its own; in `mma.sync.aligned` the words only qualify.
    if word == "sync" {
        return line.contains(".aligned");
    }
    is_movable(word) && !MOVABLE_IN_NAMES.contains(&word)
}

/// Whether the manual would mean a set by this word.
pub fn looks_like_placeholder(word: &str, opcode: &str) -> bool {
    if REAL_WORDS.contains(&word) || REAL_WORDS_OF_OPCODES.contains(&(opcode, word)) {
        return false;
    }
    if word.contains("::") {
        return word.starts_with("level") || word.starts_with("to_proxy");
    }
    let stem = without_trailing_digits(word);
    let is_listed = PLACEHOLDERS.split_ascii_whitespace().any(|placeholder| placeholder == stem);
    let is_camel_case =
        word.as_bytes().windows(2).any(|pair| pair[0].is_ascii_lowercase() && pair[1].is_ascii_uppercase());
    is_listed || is_camel_case || stem.ends_with("type") || stem.ends_with("rnd")
}

/// Whether the manual would mean a `::` set by this piece of a word.
pub fn looks_like_piece_placeholder(piece: &str) -> bool {
    matches!(piece, "op" | "dimension") || piece.starts_with("buffer")
}

/// Whether the manual would mean another set by this word in a member. Members are mostly literal.
pub fn looks_like_nested_placeholder(word: &str) -> bool {
    matches!(word, "scope" | "sem" | "report_mechanism") || word.starts_with("to_proxy")
}
