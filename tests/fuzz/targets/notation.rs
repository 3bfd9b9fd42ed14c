//! Any text gives a model or an error, and the macro turns it into types or an error.
//!
//! A proc-macro crate exports nothing else, so its source is included.

#![no_main]

extern crate proc_macro;

#[path = "../../../macros/src/emit/mod.rs"]
mod emit;
#[path = "../../../macros/src/expand.rs"]
mod expand;
#[path = "../../../macros/src/pasted.rs"]
mod pasted;
#[path = "../../../macros/src/tokens.rs"]
mod tokens;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let compiled = ptx_instr_notation::compile_text(text);
    for diagnostic in &compiled.diagnostics {
        assert!(text.get(diagnostic.location.start as usize..diagnostic.location.end as usize).is_some());
        assert!(!diagnostic.to_string().contains(char::is_control));
    }
    if compiled.instruction.is_none() {
        assert!(compiled.has_errors() || !compiled.shared_facts.is_empty() || compiled.first_declaration.is_some());
        return;
    }
    // As a string, which names no file.
    let input = syn::parse_quote!((runtime) #text);
    assert!(!expand::expand(&input).is_empty());
});
