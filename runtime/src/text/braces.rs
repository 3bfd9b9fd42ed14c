//! Finds the end of a body by counting braces, which is much faster than lexing. `parse/skim.rs` skips bodies with
//! this.

use memchr::{memchr, memchr2, memchr3, memmem};

/// The offset of the `}` that closes the brace which is open at `offset`. Braces in comments and strings do not count.
pub(crate) fn closing_brace(text: &str, mut offset: usize) -> Option<usize> {
    let bytes = text.as_bytes();
    let after = |offset: usize, byte| Some(offset + memchr(byte, &bytes[offset..])? + 1);
    let mut depth = 1_usize;
    // The offset of the next brace or slash. It is reused while the strings and `#` lines before it are skipped.
    let mut mark = 0;
    loop {
        if mark <= offset {
            mark = offset + memchr3(b'{', b'}', b'/', &bytes[offset..])?;
        }
        let at = memchr2(b'"', b'#', &bytes[offset..mark]).map_or(mark, |distance| offset + distance);
        offset = at + 1;
        match bytes[at..] {
            [b'{', ..] => depth += 1,
            [b'}', ..] if depth == 1 => return Some(at),
            [b'}', ..] => depth -= 1,
            [b'"', ..] => offset = after(offset, b'"')?,
            [b'#', ..] | [b'/', b'/', ..] => offset = after(offset, b'\n')?,
            [b'/', b'*', ..] => offset = at + 2 + memmem::find(&bytes[at + 2..], b"*/")? + 2,
            _ => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::text::{Token, tokens};

    fn by_tokens(text: &str) -> Option<usize> {
        let mut depth = 1;
        for (token, span) in tokens(text, 0..text.len()) {
            match token {
                Token::OpenBrace => depth += 1,
                Token::CloseBrace if depth == 1 => return Some(span.range().start),
                Token::CloseBrace => depth -= 1,
                _ => {}
            }
        }
        None
    }

    #[test]
    fn every_short_text_ends_where_its_tokens_do() {
        const CHARACTERS: [char; 7] = ['{', '}', '/', '*', '"', '#', '\n'];
        for mut number in 0..CHARACTERS.len().pow(6) {
            let mut text = String::new();
            for _ in 0..6 {
                text.push(CHARACTERS[number % CHARACTERS.len()]);
                number /= CHARACTERS.len();
            }
            text.push('}');
            assert_eq!(closing_brace(&text, 0), by_tokens(&text), "{text:?}");
        }
    }
}
