//! Finds tokens by their spelling. Names keep no spans in the tree, so diagnostics and `view/spans.rs` locate them with
//! this.

use super::{Span, Token, tokens};

/// The tokens in `span`, with each mnemonic taken apart: `v.x` is `v` and `.x`.
fn words(text: &str, span: Span) -> impl Iterator<Item = Span> + Clone {
    tokens(text, span.range()).flat_map(move |(token, span)| {
        let mut start = span.start;
        std::iter::from_fn(move || {
            let (_, after_first) = text.as_bytes()[start as usize..span.end as usize].split_first()?;
            let mut end = span.end;
            if token == Token::Mnemonic
                && let Some(dot) = after_first.iter().position(|byte| *byte == b'.')
            {
                end = start + 1 + dot as u32;
            }
            let word = Span::new(start, end);
            start = word.end;
            Some(word)
        })
    })
}

/// The first place within `span` that has the tokens of `wanted` in a row. Text in comments and strings never matches.
pub(crate) fn find_words(text: &str, span: Span, wanted: &str) -> Option<Span> {
    text.get(span.range())?;
    let mut wanted = words(wanted, Span::new(0, wanted.len() as u32)).map(|word| &wanted[word.range()]);
    let first = wanted.next()?;
    let mut rest = words(text, span);
    'search: loop {
        let start = rest.find(|word| text[word.range()] == *first)?;
        let mut following = rest.clone();
        let mut last = start;
        for next in wanted.clone() {
            match following.next() {
                Some(word) if text[word.range()] == *next => last = word,
                _ => continue 'search,
            }
        }
        return Some(start.to(last));
    }
}
