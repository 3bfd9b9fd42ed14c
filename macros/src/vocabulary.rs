//! What the macro knows about PTX's words. The first three lists mirror the runtime's enums.

const TYPES: &str = "
    pred b1 b2 b4 b8 b16 b32 b64 b128 b1024 u2 u4 u8 u16 u32 u64 s2 s4 s8 s16 s32 s64 u8x4 u16x2 s8x4 s16x2 f16
    f16x2 bf16 bf16x2 tf32 f32 f32x2 f64 e2m1 e2m1x2 e2m1x4 e2m1p4x4 e2m3 e2m3x2 e2m3x4 e3m2 e3m2x2 e3m2x4 e4m3
    e4m3x2 e4m3x4 e5m2 e5m2x2 e5m2x4 ue4m3 ue5m3x2 ue8m0 ue8m0x2 ue8m0x4 s2f6x2 b8x16 b6x16_p32 b4x16_p64 texref
    samplerref surfref";
const SPACES: &str = "reg const global local param param::entry param::func shared shared::cta shared::cluster tex";
const ROUNDINGS: &str = "rn rna rz rm rp rs rni rzi rmi rpi";

/// Modifiers that often follow the opcode in the manual, but that ptxas lets move.
const MOVABLE: &str = "sync aligned approx ftz cc sp sat nc uni";

/// The manual's names for sets, less those that are also real modifiers and those that a pattern below finds.
const PLACEHOLDERS: &str = "
    acc_prec action alayout alloc_class asel blayout bsel cmp collector_a_usage collector_b_usage collector_usage
    comp completion_mechanism cop cp_qualifiers cta_group dim dsel dst dst_fmt elemsize fence_qualifiers field
    frnd geom idxsize irnd kind layout ldsem level load_mode mask mode multicast num op op_restrict
    override_attribute proxykind query redop redsem rowop scale scale_vec_size scale_vectorsize sco scope scope_alias
    sem sem_alias sem_fabric shape size space spfactor spvariant squery src src_fmt ss stsem submitop
    tensormap_space tlquery tquery unpack vec vec_16_bit vec_32_bit wait_operation";

/// Operands that go with a modifier wherever the manual has both: the operand's field, and a part of the word.
pub const TIED_OPERANDS: [(&str, &str); 4] = [
    ("cache_policy", "cache_hint"),
    ("cta_mask", "multicast"),
    ("byte_mask", "cp_mask"),
    ("ignore_bytes_left", "ignore_oob"),
];

fn is_in(list: &str, word: &str) -> bool {
    list.split_ascii_whitespace().any(|known| known == word)
}

pub fn is_type(word: &str) -> bool {
    is_in(TYPES, word)
}

pub fn is_space(word: &str) -> bool {
    is_in(SPACES, word)
}

pub fn is_rounding(word: &str) -> bool {
    is_in(ROUNDINGS, word)
}

/// The runtime's enum that has all these words.
pub fn shared_enum<'a>(words: impl Iterator<Item = &'a str> + Clone) -> Option<&'static str> {
    let lists = [(TYPES, "ScalarType"), (SPACES, "StateSpace"), (ROUNDINGS, "Rounding")];
    lists.into_iter().find(|(list, _)| words.clone().all(|word| is_in(list, word))).map(|(_, name)| name)
}

/// The members of a placeholder that needs no set.
pub fn standard_set(name: &str) -> Option<Vec<&'static str>> {
    match name {
        "rnd" => Some(vec!["rn", "rz", "rm", "rp"]),
        "type" => Some(TYPES.split_ascii_whitespace().collect()),
        _ => None,
    }
}

/// Whether a fixed word that follows the opcode can be a part of the instruction's dotted name.
pub fn can_be_in_name(word: &str) -> bool {
    !(is_type(word)
        || is_space(word)
        || is_rounding(word)
        || word.contains(':')
        || word.starts_with(char::is_uppercase))
}

pub fn is_movable(word: &str) -> bool {
    is_in(MOVABLE, word)
}

/// Whether the manual would mean a set by this word.
pub fn looks_like_placeholder(word: &str, opcode: &str) -> bool {
    let stem = word.trim_end_matches(|character: char| character.is_ascii_digit());
    let is_camel_case =
        word.as_bytes().windows(2).any(|pair| pair[0].is_ascii_lowercase() && pair[1].is_ascii_uppercase());
    match word {
        "NaN" | "noComplete" => false,
        "level" if matches!(opcode, "tex" | "txq") => false,
        "query" if opcode == "tensormap" => false,
        "mask" if opcode == "pmevent" => false,
        _ if word.contains("::") => word.starts_with("level") || word.starts_with("to_proxy"),
        _ => is_in(PLACEHOLDERS, stem) || stem.ends_with("type") || stem.ends_with("rnd") || is_camel_case,
    }
}

/// Whether the manual would mean a `::` set by this piece of a word.
pub fn looks_like_piece_placeholder(piece: &str) -> bool {
    matches!(piece, "op" | "dimension") || piece.starts_with("buffer")
}

/// Whether a first operand of this name is a result.
pub fn is_result_name(name: &str) -> bool {
    matches!(name, "d" | "p" | "r" | "dst" | "pred")
}

/// Whether the manual would mean another set by this word in a member. Members are mostly literal.
pub fn is_nested_placeholder(word: &str) -> bool {
    matches!(word, "scope" | "sem" | "report_mechanism") || word.starts_with("to_proxy")
}
