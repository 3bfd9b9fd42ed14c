//! The manual's names as Rust's.

const KEYWORDS: &str = "
    abstract as async await become box break const continue crate do dyn else enum extern false final fn for gen if impl
    in let loop macro match mod move mut override priv pub ref return self static struct super trait true try typeof
    unsafe unsized use virtual where while yield";

fn pieces(text: &str) -> impl Iterator<Item = &str> {
    text.split(|character: char| !character.is_ascii_alphanumeric()).filter(|piece| !piece.is_empty())
}

fn starts_with_digit(text: &str) -> bool {
    text.starts_with(|first: char| first.is_ascii_digit())
}

/// `SharedCta` for `.shared::cta`, `L2_64B` for `.L2::64B`, `_2d` for `.2d`.
pub fn camel(text: &str) -> String {
    let mut name = String::new();
    for piece in pieces(text) {
        if starts_with_digit(piece) && name.chars().next_back().is_none_or(|last| last.is_ascii_digit()) {
            name.push('_');
        }
        name += &piece[..1].to_ascii_uppercase();
        name += &piece[1..];
    }
    if name.is_empty() || name == "Self" { format!("{name}Word") } else { name }
}

/// `cmp_op` for `.CmpOp`, `a_desc` for `a-desc`.
pub fn snake(text: &str) -> String {
    let mut name = String::new();
    for piece in pieces(&text.replace("NaN", "nan")) {
        let mut previous = None;
        for character in piece.chars() {
            let begins_word =
                previous.is_none_or(|previous: char| previous.is_ascii_lowercase() && character.is_ascii_uppercase());
            name.extend((begins_word && !name.is_empty()).then_some('_'));
            name.push(character.to_ascii_lowercase());
            previous = Some(character);
        }
    }
    match &*name {
        "type" => "ty".into(),
        "" => "unnamed".into(),
        _ if starts_with_digit(&name) => format!("_{name}"),
        _ if name == "span" || KEYWORDS.split_ascii_whitespace().any(|keyword| keyword == name) => name + "_",
        _ => name,
    }
}

/// A set's name without its dot, its `level::` and the counter that tells it from its twins.
pub fn stem(name: &str) -> &str {
    let name = name.trim_start_matches('.');
    let name = name.strip_prefix("level::").unwrap_or(name);
    let stem = name.trim_end_matches(|character: char| character.is_ascii_digit());
    if stem.len() >= 2 && name.len() - stem.len() == 1 { stem } else { name }
}
