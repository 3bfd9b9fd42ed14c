//! The spelling of lane selectors such as `.b7654`: a letter and some digits, which are stored as one number.

/// The digit of `index` that stands `place` places from the right.
pub fn digit(index: u16, place: u8, radix: u8) -> u8 {
    (index / u16::from(radix).pow(place.into()) % u16::from(radix)) as u8
}

/// The number that `text` spells, if it is a dot, `prefix`, and so many digits below `radix`.
pub fn read(text: &str, prefix: char, digits: u8, radix: u8) -> Option<u16> {
    let text = text.strip_prefix('.')?.strip_prefix(prefix)?;
    u16::from_str_radix(text, radix.into()).ok().filter(|_| text.len() == digits.into() && !text.starts_with('+'))
}

/// Appends the text that [`read`] turns into `index`.
pub fn write(index: u16, prefix: char, digits: u8, radix: u8, out: &mut String) {
    out.extend(['.', prefix]);
    out.extend((0..digits).rev().map(|place| char::from(b'0' + digit(index, place, radix))));
}
