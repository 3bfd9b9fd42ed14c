//! Names that end in an index, such as `%r12`, which `%r<N>` declares; and a fast reader of decimal numbers.

/// Splits a name into its stem and its index: `%r` and 12 for `%r12`.
#[inline]
pub fn split_index(name: &str) -> Option<(&str, u32)> {
    let digit_count = name.bytes().rev().take_while(u8::is_ascii_digit).count();
    let (stem, digits) = name.split_at(name.len() - digit_count);
    let index = match digit_count {
        // Nine digits cannot overflow a `u32`.
        1..=9 => digits.bytes().fold(0, |index, digit| 10 * index + u32::from(digit - b'0')),
        _ => digits.parse().ok()?,
    };
    Some((stem, index))
}

/// Whether `stem<count>` declares `name`. Without a count, whether `name` is the stem.
pub(crate) fn is_in_range(name: &str, stem: &str, count: Option<u32>) -> bool {
    let Some(count) = count else { return name == stem };
    split_index(name).is_some_and(|(own_stem, index)| own_stem == stem && index < count)
}

/// The value of a decimal number of at most 18 digits. `None` for any other word, such as an octal `010`.
#[inline]
pub(crate) fn short_decimal(word: &str) -> Option<u64> {
    let digits = word.as_bytes();
    if digits.len() > 18 || matches!(digits, [] | [b'0', _, ..]) {
        return None;
    }
    let mut value = 0;
    for digit in digits {
        if !digit.is_ascii_digit() {
            return None;
        }
        value = value * 10 + u64::from(digit - b'0');
    }
    Some(value)
}
