//! Blocks as text.

use ptx_instr_notation::{compile_text, compile_texts};

#[test]
fn a_location_is_a_range_of_bytes() {
    let text = "/// Größe\nfoo.f32 d, a;\n#[nonsense] bar.f32 d;";
    let [error] = &compile_text(text).diagnostics[..] else { panic!("one error") };
    assert_eq!(&text[error.location.start as usize..error.location.end as usize], "nonsense");
}

#[test]
fn the_facts_of_one_text_serve_all() {
    let user = "#![use(recent, newer)] foo.f32 d, a;";
    let all = compile_texts(&[user, "facts recent { #[requires(9.0)] }", "facts newer { #[requires(9.1)] } bar d;"]);
    assert!(all.iter().all(|compiled| compiled.diagnostics.is_empty()), "{all:?}");
    assert_eq!(all[0].instruction.as_ref().unwrap().forms[0].syntax.requirements.len(), 2);
    assert!(compile_text(user).has_errors());
}

#[test]
fn a_fault_in_borrowed_facts_stands_where_they_are_used() {
    let user = "#![use(recent)] foo.f32 d, a;";
    let all = compile_texts(&["facts recent { #[requires(9.0 if .sat)] }", user]);
    let [error] = &all[1].diagnostics[..] else { panic!("one error") };
    assert_eq!(&user[error.location.start as usize..error.location.end as usize], "recent");

    let all = compile_texts(&["facts recent {}", "facts recent {}", user]);
    assert_eq!(all[2].diagnostics[0].message, "the facts `recent` are defined more than once");
}
