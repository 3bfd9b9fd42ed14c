//! Tests that a round trip catches a parser which loses or changes anything, even if it does so in every parse.

use super::*;

#[allow(unsafe_code, reason = "here the macro counts as our own code")]
mod sub {
    crate::ptx_instr! {
        Plain: sub{.ftz}{.sat}.dtype.atype d, a, b;
        Fixed: sub.fixed d, 16;
        .dtype = { .f32, .s32 };
        .atype = { .f32, .s32 };
    }
}

const TEXT: &str = "\u{FEFF}.version 9.4 // first
.target sm_90, debug
.file 1 \"a b.cu\", 17
.visible .align 4 .attribute(.managed) .global .align 0x10 .s32 table[0x4] = {1, -2, (3+4)*5, 6U};
.func () declared
.entry first .maxntid 32, 2
{
    .loc 1 0x2 3, function_name name+8, inlined_at 1 1 1
top:
    @!p sub.ftz.f32.s32 x, -1, z;
    @q sub.s32.sat.f32.ftz.sat u, ((2)), 7-(8-9);
    sub.f32.sat.s32 v, 1, 2; sub.f32.sat.s32 v, 3, 4; sub.f32.sat.s32 t, 5, 6;
    sub.fixed w, 4*4;
    { .pragma \"no unroll\"; { } }
}
.section .debug_str { name: .b8 65 .b8 66 .b16 67 .b32 name+4 .b32 name+0 }
@@DWARF .byte 1 // it's  kept
// end
\0";

/// The outcome with a parser that reads `wrong` wherever the source has `right`.
fn round_trip_with_parser_that_reads(wrong: &str, right: &str) -> Result<usize, RoundTripError> {
    assert!(TEXT.contains(right), "{right}");
    let misparsed = TEXT.replace(right, &format!("{wrong:width$}", width = right.len()));
    LazyModule::<sub::Sub>::new(misparsed).prove_against(TEXT.trim_end_matches('\0'), |_| {})
}

#[test]
fn a_correct_parser_passes() {
    assert_eq!(round_trip_with_parser_that_reads("top", "top"), Ok(19));
}

#[test]
fn a_parser_that_loses_or_changes_anything_fails() {
    let bugs = [
        ("a modifier", "sub.ftz.f32", "sub.f32"),
        ("a modifier among reordered ones", ".f32.ftz.sat", ".f32.sat"),
        ("a repeated modifier, each time", ".sat.f32.ftz.sat", ".f32.ftz"),
        ("the order of types", ".f32.s32 x", ".s32.f32 x"),
        ("the order of reordered types", ".s32.sat.f32", ".f32.sat.s32"),
        ("an operand after a known order of modifiers", "3, 4", "3, 5"),
        ("a modifier of a known order", ".f32.sat.s32 t", ".f32.s32 t"),
        ("an operand", "z;", "x;"),
        ("the order of operands", "-1, z", "z, -1"),
        ("a guard", "@q", ""),
        ("a guard's negation", "@!p", "@p"),
        ("an operand's sign", "-1", "1"),
        ("parentheses that count", "(8-9)", "8-9"),
        ("a statement", "sub.fixed w, 4*4;", ""),
        ("a label", "top:", ""),
        ("a block", "{ } }", "}"),
        ("an item", ".func () declared", ""),
        ("the last item", "@@DWARF .byte 1 // it's  kept", ""),
        ("a function's directive", ".maxntid 32, 2", ""),
        ("a directive's value", "32, 2", "32"),
        ("a version", "9.4", "9.0"),
        ("a target's option", ", debug", ""),
        ("a linkage", ".visible", ""),
        ("an attribute", ".attribute(.managed)", ""),
        ("the largest alignment", ".align 0x10", ""),
        ("an initialiser's value", "{1, -2,", "{-2,"),
        ("an initialiser's sign", "-2", "2"),
        ("an initialiser's suffix", "6U", "6"),
        ("an initialiser's parentheses", "(3+4)", "3+4"),
        ("a timestamp", ", 17", ""),
        ("a space in a string", "\"no unroll\";", "\"nounroll\";"),
        ("an inlined function's offset", "name+8", "name"),
        ("a section's value", ".b8 66", ""),
        ("a section's type", ".b16 67", ".b8 67"),
        ("a section's offset", "name+4", "name"),
        ("what looks like a comment in a DWARF line", "// it's  kept", ""),
    ];
    for (lost, right, wrong) in bugs {
        let outcome = round_trip_with_parser_that_reads(wrong, right);
        assert!(matches!(outcome, Err(RoundTripError::Differs { .. })), "{lost}: {outcome:?}");
    }
}

#[test]
fn a_fixed_operand_must_have_its_value() {
    let module = LazyModule::<sub::Sub>::new(".entry k() { sub.fixed w, 4*4; }");
    let outcome = module.prove_against(".entry k() { sub.fixed w, 4*5; }", |_| {});
    assert!(matches!(outcome, Err(RoundTripError::Differs { .. })), "{outcome:?}");
}

#[test]
fn the_error_shows_the_statement_and_its_line() {
    let (source, printed) = ("@!p sub.ftz.f32.s32 x, -1, z;".into(), "@p sub.ftz.f32.s32 x, -1, z;".into());
    assert_eq!(
        round_trip_with_parser_that_reads("@p", "@!p"),
        Err(RoundTripError::Differs { line: 10, source, printed })
    );
}

#[test]
fn a_later_syntax_error_is_the_one_reported() {
    let module = LazyModule::<sub::Sub>::new(".entry a() { x: } .entry b() { frob; }");
    let outcome = module.prove_against(".entry a() { y: } .entry b() { frob; }", |_| {});
    assert!(matches!(outcome, Err(RoundTripError::Source(_))), "{outcome:?}");
}
