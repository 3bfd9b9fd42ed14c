//! The built-in blocks and the manual's, as text.

mod blocks;

use std::fmt::Write;

use ptx_instr_notation::{Severity, compile_text, compile_texts};

#[test]
fn no_built_in_block_has_a_diagnostic() {
    let blocks = blocks::built_in();
    let texts: Vec<_> = blocks.iter().map(|(_, text)| text.as_str()).collect();
    let mut found = Vec::new();
    for ((name, _), compiled) in blocks.iter().zip(compile_texts(&texts)) {
        found.extend(compiled.diagnostics.iter().map(|diagnostic| format!("{name}: {diagnostic}")));
    }
    assert!(found.is_empty(), "{found:#?}");
}

#[test]
fn the_manual_has_only_the_known_mistakes() {
    let mut found = String::new();
    for (name, text) in blocks::of_the_manual() {
        for diagnostic in compile_text(&text).diagnostics {
            let line = text[..diagnostic.location.start as usize].split('\n').count();
            writeln!(found, "{name}:{line}: {:?}: {}", diagnostic.severity, diagnostic.message).unwrap();
        }
    }
    assert!(found == include_str!("manual_mistakes.txt"), "now they are:\n{found}");
}

#[test]
fn a_damaged_block_gives_a_model_or_an_error() {
    const PIECES: [&str; 24] = [
        "{", "}", "<", ">", "[", "(", ".", "::", ",", ";", "=", "#", "\"", "/*", "///", "\n", "\r", "\u{1B}", "\u{AD}",
        "\u{201C}", "\u{202E}", " none ", "-----", ":\n",
    ];
    let mut state: u64 = 1;
    let mut below = |bound: usize| {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (state >> 33) as usize % bound
    };
    for (_, original) in blocks::built_in().into_iter().chain(blocks::of_the_manual()) {
        for _ in 0..3 {
            let mut characters: Vec<_> = original.chars().collect();
            let start = below(characters.len());
            let end = characters.len().min(start + below(6));
            let piece = if below(3) == 0 { "" } else { PIECES[below(PIECES.len())] };
            characters.splice(start..end, piece.chars());
            let text: String = characters.into_iter().collect();

            let compiled = compile_text(&text);
            let is_refused = compiled.diagnostics.iter().any(|it| it.severity == Severity::Error);
            let has_content = compiled.instruction.is_some() || !compiled.shared_facts.is_empty();
            assert!(is_refused || has_content, "{text}");
            for diagnostic in compiled.diagnostics {
                assert!(text.get(diagnostic.location.start as usize..diagnostic.location.end as usize).is_some());
                assert!(!diagnostic.to_string().contains(char::is_control), "{text}");
            }
        }
    }
}
