//! What cannot be seen through rustc, which always gives lines and columns.

#[path = "../notation/tests/blocks/mod.rs"]
mod blocks;

use proc_macro2::{Delimiter, Group, Punct, Spacing, TokenStream, TokenTree};
use ptx_instr_notation::{Compiled, Severity};

use crate::tokens::Origins;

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
    assert!(expansion.contains(r#"[B0 B10 B2] [".b0" , ".b10" , ".b2"]"#) && expansion.contains("pub d_tmem"));
    assert_eq!(expand(scattered(tokens)), expansion);
}

#[test]
fn no_accessor_answers_for_only_some_of_the_forms_that_have_its_word() {
    let block = "demo{.ss}.dtype.atype d; demo{.global}.f8type.u32 d, a;
        .ss = { .global, .local }; .dtype = .atype = { .u32, .u64 }; .f8type = { .e4m3x2, .e5m2x2 };";
    let expansion = expand(block.parse().unwrap());
    let has = |name: &str| expansion.contains(&format!("pub fn {name} (& self)"));
    assert_eq!(["ss", "dtype", "atype", "global", "f8type"].map(has), [true, true, true, false, false]);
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

/// The model, without the locations that differ between text and tokens.
fn without_locations(compiled: &Compiled) -> String {
    let messages: Vec<_> = compiled.diagnostics.iter().filter(|it| it.severity == Severity::Error).collect();
    let shown = format!("{:?}", (&compiled.instruction, &compiled.vocabulary, &compiled.shared_facts, messages));
    let pieces = shown.split("Location { start").map(|piece| piece.split_once('}').map_or(piece, |(_, rest)| rest));
    shown.split("Location {").take(1).chain(pieces.skip(1)).collect()
}

#[test]
fn text_and_tokens_give_the_same_model() {
    let all: Vec<_> = blocks::built_in().into_iter().chain(blocks::of_the_manual()).collect();
    assert!(all.len() > 400);
    for (name, text) in all {
        let tokens = Origins::default().convert(text.parse().unwrap()).unwrap();
        let from_tokens = ptx_instr_notation::compile(tokens, Origins::CALL_SITE);
        let from_text = ptx_instr_notation::compile_text(&text);
        assert_eq!(without_locations(&from_text), without_locations(&from_tokens), "{name}");
    }
}

#[test]
fn a_file_that_cannot_be_read_is_named() {
    let expansion = expand(quote::quote!(include_str!("absent.txt")));
    assert!(expansion.contains("cannot read `absent.txt`"), "{expansion}");
}

#[test]
fn a_file_is_a_dependency_of_the_build() {
    let expansion = expand(quote::quote!(include_str!("../../tests/downstream/syntax/9.4/not.txt")));
    assert!(expansion.contains("include_bytes") && expansion.contains("pub enum Not"), "{expansion}");
}
