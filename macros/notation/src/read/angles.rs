//! A pass before parsing that turns `<.ftz>` into `{.ftz}`. The manual uses both for an optional part.

use crate::token::{Delimiter, MAX_DEPTH, Token, TokenKind};

/// Turns each `<..>` outside attributes into `{..}`. A stray `<` or `>` stays, for the reader to report.
pub fn fold(tokens: Vec<Token>) -> Vec<Token> {
    fold_within(tokens, MAX_DEPTH)
}

/// `depth_left` is how many more angles can nest.
fn fold_within(tokens: Vec<Token>, depth_left: usize) -> Vec<Token> {
    let mut folded: Vec<Token> = Vec::new();
    // The index in `folded` of each `<` that is still open.
    let mut open_angles = Vec::new();
    for mut token in tokens {
        let is_attribute = matches!(folded.last(), Some(Token { kind: TokenKind::Punct('#' | '!'), .. }));
        match token.kind {
            TokenKind::Punct('<') if open_angles.len() < depth_left => open_angles.push(folded.len()),
            TokenKind::Punct(';') => open_angles.clear(),
            TokenKind::Punct('>') => {
                if let Some(open) = open_angles.pop() {
                    let inner = folded.split_off(open + 1);
                    token = Token { kind: TokenKind::Group(Delimiter::Brace, inner), ..folded[open] };
                    folded.truncate(open);
                }
            }
            TokenKind::Group(delimiter, inner) if !is_attribute => {
                token.kind = TokenKind::Group(delimiter, fold_within(inner, depth_left - open_angles.len()));
            }
            _ => {}
        }
        folded.push(token);
    }
    folded
}
