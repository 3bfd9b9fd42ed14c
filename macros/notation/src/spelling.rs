//! Converts the manual's words and names into Rust identifiers.

/// Rust's keywords, and `span`, which every struct has. Asking `syn` would link it into each program that reads text.
#[rustfmt::skip]
const RESERVED: [&str; 54] = [
    "_", "Self", "abstract", "as", "async", "await", "become", "box", "break", "const", "continue", "crate", "do",
    "dyn", "else", "enum", "extern", "false", "final", "fn", "for", "gen", "if", "impl", "in", "let", "loop", "macro",
    "match", "mod", "move", "mut", "override", "priv", "pub", "ref", "return", "self", "span", "static", "struct",
    "super", "trait", "true", "try", "type", "typeof", "unsafe", "unsized", "use", "virtual", "where", "while", "yield",
];

/// Whether a field or a macro can have this word as its name.
pub fn is_free_identifier(word: &str) -> bool {
    !starts_with_digit(word) && !RESERVED.contains(&word)
}

pub fn starts_with_digit(text: &str) -> bool {
    text.starts_with(|first: char| first.is_ascii_digit())
}

pub fn without_trailing_digits(text: &str) -> &str {
    text.trim_end_matches(|last: char| last.is_ascii_digit())
}

/// The words of a choice such as `.relaxed.sys`, without their dots.
pub fn words_of(choice: &str) -> impl Iterator<Item = &str> {
    choice.split('.').filter(|word| !word.is_empty())
}

/// The runs of letters and digits.
fn pieces(text: &str) -> impl Iterator<Item = &str> {
    text.split(|character: char| !character.is_ascii_alphanumeric()).filter(|piece| !piece.is_empty())
}

/// `SharedCta` for `.shared::cta`, `L2_64B` for `.L2::64B`, `_2d` for `.2d`.
pub fn camel(text: &str) -> String {
    let mut name = String::new();
    for piece in pieces(text) {
        let follows_letter = name.ends_with(|last: char| last.is_ascii_alphabetic());
        if starts_with_digit(piece) && !follows_letter {
            name.push('_');
        }
        name += &piece[..1].to_ascii_uppercase();
        name += &piece[1..];
    }
    if name.is_empty() || name == "Self" {
        name += "Word";
    }
    name
}

/// `cmp_op` for `.CmpOp`, `a_desc` for `a-desc`.
pub fn snake(text: &str) -> String {
    let mut name = String::new();
    for piece in pieces(&text.replace("NaN", "nan")) {
        if !name.is_empty() {
            name.push('_');
        }
        let mut follows_lowercase = false;
        for character in piece.chars() {
            if follows_lowercase && character.is_ascii_uppercase() {
                name.push('_');
            }
            name.push(character.to_ascii_lowercase());
            follows_lowercase = character.is_ascii_lowercase();
        }
    }
    match name.as_str() {
        "type" => "ty".into(),
        "" => "unnamed".into(),
        _ if starts_with_digit(&name) => format!("_{name}"),
        _ if is_free_identifier(&name) => name,
        _ => name + "_",
    }
}

/// A set's name without its dot, its `level::` and a trailing counter: `type` for `.type1`.
pub fn stem(name: &str) -> &str {
    let name = name.trim_start_matches('.');
    let name = name.strip_prefix("level::").unwrap_or(name);
    let stem = without_trailing_digits(name);
    let has_counter = stem.len() >= 2 && name.len() - stem.len() == 1;
    if has_counter { stem } else { name }
}

#[cfg(test)]
mod tests {
    use super::snake;

    #[test]
    fn a_field_is_never_a_keyword() {
        let fields = ["async", "try", "self", "gen", "span", "type", "2d", "union", "CmpOp", "a-desc"].map(snake);
        assert_eq!(fields, ["async_", "try_", "self_", "gen_", "span_", "ty", "_2d", "union", "cmp_op", "a_desc"]);
    }
}
