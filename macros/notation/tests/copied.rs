//! Text as it is really copied.

use ptx_instr_notation::compile_text;

const CLEAN: &str =
    "mix.type d, a-desc{.sel};\nmix.wide d;\n.type = { .u16, .u32 };\n.sel = .bxy, where x,y are from { 0, ..., 7 };\n";

/// Each form's line, and the sets.
#[track_caller]
fn meaning(text: &str) -> String {
    let compiled = compile_text(text);
    assert_eq!(compiled.diagnostics, [], "{text}");
    let instruction = compiled.instruction.unwrap();
    let lines: Vec<_> = instruction.forms.iter().map(|form| form.syntax.line).collect();
    format!("{lines:?} {:?}", instruction.sets)
}

#[test]
fn typography_changes_nothing() {
    let replacements = [
        ("\n", "\r\n"),
        ("\n", " // a comment\r"),
        ("\n", "\u{2028}"),
        (" ", "\u{A0}"),
        (" ", " \u{200B}\u{202F}"),
        ("-", "\u{2011}"),
        ("-", "\u{2013}"),
        ("...", "\u{2026}"),
        ("type", "ty\u{AD}pe"),
        ("mix", "\u{FEFF}mix"),
        (";", "; /* a /* nested */ comment */"),
    ];
    for (plain, fancy) in replacements {
        assert_eq!(meaning(&CLEAN.replace(plain, fancy)), meaning(CLEAN), "{fancy:?}");
    }
}

#[test]
fn prose_and_markup_are_skipped_wherever_they_stand() {
    let lines = [
        "Syntax",
        "\u{FEFF}**Syntax:**",
        "### Syntax",
        "```",
        "~~~ptx",
        "Integer type:",
        "Alternate floating point type :",
        ".bf16 floating point type:",
        "FP8 floating point type",
        "The warp\u{2019}s result, for .f16 (half) values",
        "   .sel defaults to .b10",
        "defaults to .b3210",
    ];
    for line in lines {
        assert_eq!(meaning(&format!("{line}\n{CLEAN}{line}")), meaning(CLEAN));
        assert_eq!(meaning(&CLEAN.replace(";\n", &format!(";\n{line}\n"))), meaning(CLEAN));
    }
}

#[test]
fn a_line_that_could_be_a_form_is_read_or_refused() {
    for line in [
        "trap",
        "foo d",
        "foo.f32 d, a",
        "Foo d, a;",
        "Wide: foo d",
        "foo d Next:",
        "foo d:",
        "foo.f32 d, a:",
        "foo d a b",
        "Half precision type: foo.f16 d, a",
        "Half precision foo.f16 d",
        "```foo d;```",
    ] {
        let compiled = compile_text(&format!("{line}\nbar.f32 d;"));
        assert!(compiled.has_errors() || compiled.instruction.unwrap().forms.len() >= 2, "{line}");
    }
}

#[test]
fn a_message_may_have_typographic_quotes_and_keeps_no_control_character() {
    let compiled = compile_text("#[rule(!.sat, \u{201C}no\\n\u{1B}[2J\\x07\u{201D})] foo{.sat} d;");
    let message = compiled.instruction.unwrap().forms[0].syntax.rules[0].message.unwrap();
    assert_eq!(message, "no \u{FFFD}[2J\u{FFFD}");
}
