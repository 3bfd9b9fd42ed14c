//! What cannot be seen through rustc, which always gives lines and columns.

use proc_macro2::{Delimiter, Group, Punct, Spacing, TokenStream, TokenTree};

const BLOCK: &str = "
    /// Passed through.
    demo.cta_group::1.128x256b{.xorsign.abs}<.sem.sco> [d-tmem]{.unified}, a{.asel}, {!}c {, cache_policy}
    demo.shared{::cta}.collector::op d[|p], [a, {b,} c]
    .sem.sco = { .relaxed.sys }
    ::op = { ::fill, ::discard* }
    .asel = { .b0, .b10 .b2 }
";

fn expand(tokens: TokenStream) -> String {
    crate::expand::expand(&syn::parse_quote!((runtime) #tokens)).to_string()
}

/// As another macro may pass them on: no punctuation is joint, and each word is in an invisible group.
fn scattered(tokens: TokenStream) -> TokenStream {
    let scatter = |token| match token {
        TokenTree::Punct(punct) => TokenTree::from(Punct::new(punct.as_char(), Spacing::Alone)),
        TokenTree::Group(group) => Group::new(group.delimiter(), scattered(group.stream())).into(),
        word => Group::new(Delimiter::None, word.into()).into(),
    };
    tokens.into_iter().map(scatter).collect()
}

#[test]
fn tokens_need_no_position_and_no_spacing() {
    // Outside a macro, these tokens have no line or column.
    let tokens: TokenStream = BLOCK.parse().unwrap();
    let expansion = expand(tokens.clone());
    assert!(!expansion.contains("compile_error"), "{expansion}");
    assert!(expansion.contains(r#"B10 = ".b10" , B2 = ".b2""#) && expansion.contains("pub d_tmem"));
    assert_eq!(expand(scattered(tokens)), expansion);
}

#[test]
fn docs_show_the_comment_and_the_line() {
    let expansion = expand(BLOCK.parse().unwrap());
    assert!(expansion.contains(r#"# [doc = " Passed through."]"#));
    assert!(expansion.contains(r"```text\ndemo.shared{::cta}.collector::op d[|p], [a, {b,} c];\n```"));
}

#[test]
fn a_block_with_any_token_missing_gives_types_or_an_error() {
    let tokens: Vec<_> = BLOCK.parse::<TokenStream>().unwrap().into_iter().collect();
    for missing in 0..tokens.len() {
        for end in [missing + 1, tokens.len()] {
            let expansion = expand(tokens[..missing].iter().chain(&tokens[end..]).cloned().collect());
            assert!(expansion.contains("compile_error") || expansion.contains("pub struct"));
        }
    }
}
