//! The macro gives types or an error for any tokens. A proc-macro crate exports nothing else, so its source is included.

#![no_main]

#[path = "../../../macros/src/emit/mod.rs"]
mod emit;
#[path = "../../../macros/src/expand.rs"]
mod expand;
#[path = "../../../macros/src/tokens.rs"]
mod tokens;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Ok(block) = text.parse() else { return };
    assert!(!expand::expand(&expand::Input { runtime: syn::parse_quote!(runtime), block }).is_empty());
});
