//! The macro gives types or an error for any tokens. A proc-macro crate exports nothing else, so its source is included.

#![no_main]

#[path = "../../../macros/src/emit/mod.rs"]
mod emit;
#[path = "../../../macros/src/errors.rs"]
mod errors;
#[path = "../../../macros/src/read/mod.rs"]
mod read;
#[path = "../../../macros/src/resolve/mod.rs"]
mod resolve;
#[path = "../../../macros/src/vocabulary.rs"]
mod vocabulary;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Ok(tokens) = text.parse() else { return };
    assert!(!emit::expand(&quote::quote!(runtime), tokens).is_empty());
});
