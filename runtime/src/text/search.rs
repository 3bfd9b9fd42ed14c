//! Finds tokens by their spelling.

use super::{Span, Token, tokens};

/// The tokens in `span`, with each mnemonic taken apart: `v.x` is `v` and `.x`.
fn words(text: &str, span: Span) -> impl Iterator<Item = Span> + Clone {
    tokens(text, span.range()).flat_map(move |(token, span)| {
        let mut start = span.start;
        std::iter::from_fn(move || {
            let rest = text[start as usize..span.end as usize].as_bytes();
            let dot = rest.get(1..)?.iter().position(|byte| *byte == b'.' && token == Token::Mnemonic);
            let word = Span::new(start, dot.map_or(span.end, |dot| start + 1 + dot as u32));
            start = word.end;
            Some(word)
        })
    })
}

/// Where the tokens of `wanted` first follow one another within `span`. Comments and strings hold no tokens.
pub(crate) fn find_words(text: &str, span: Span, wanted: &str) -> Option<Span> {
    text.get(span.range())?;
    let mut wanted = words(wanted, Span::new(0, wanted.len() as u32)).map(|word| &wanted[word.range()]);
    let first = wanted.next()?;
    let mut rest = words(text, span);
    loop {
        let start = rest.find(|word| text[word.range()] == *first)?;
        let mut following = rest.clone();
        let last =
            wanted.clone().try_fold(start, |_, next| following.next().filter(|word| text[word.range()] == *next));
        if let Some(last) = last {
            return Some(start.to(last));
        }
    }
}
