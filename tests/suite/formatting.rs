//! The formatter.

use ptx_instr_tests::fixtures;

#[test]
fn the_layout() {
    let messy = "\u{FEFF}// top\n.version 9.0 .target sm_90\n\n\n.global .u32 a , b ;.entry k(.param .u32 n,.param .u8 c){ // opens\n\n\
        .reg .pred p;L:  @!p   ld.u32.global r,[a + 4]; /* one */ // two\n\n\n// own\n{ret;}\n   mov.b32 r, // why\n 1;\n// last\n\n}\n\
        .func f(\n  .param .u32 x // the x\n   ) // after\n;\0";
    let expected = "\
// top
.version 9.0
.target sm_90

.global .u32 a, b;

.entry k(
    .param .u32 n,
    .param .u8 c
)
{ // opens
    .reg .pred p;
L:
    @!p ld.global.u32       r, [a+4]; /* one */ // two

    // own
    {
        ret;
    }
    mov.b32 r, // why
        1;
    // last
}

.func f(
    .param .u32 x // the x
) // after
    ;
";
    assert_eq!(String::from_utf8(ptx_instr::format(messy).unwrap()).unwrap(), expected);
}

/// The same tree and the same comment marks, and no change the second time.
#[track_caller]
pub fn assert_formats(bytes: &[u8], label: &str) {
    let formatted = ptx_instr::format(bytes).unwrap();
    let marks = |text: &[u8]| {
        text.windows(2).filter(|pair| matches!(pair, [b'/', b'/' | b'*'] | [b'#', _] | [0x80..=0xEE, _])).count()
    };
    assert!(ptx_instr::parse(&formatted).unwrap() == ptx_instr::parse(bytes).unwrap(), "{label}");
    assert!(ptx_instr::format(&formatted).unwrap() == formatted, "{label}");
    assert!(bytes.starts_with(b"\xEF") || marks(&formatted) == marks(bytes), "{label}");
}

#[test]
fn it_keeps_the_tree_and_the_comments_and_is_idempotent() {
    let modules = fixtures::conformance().into_iter().filter(|case| case.is_valid && case.class == "module");
    modules.for_each(|case| assert_formats(&case.bytes, &case.label));
    crate::files::variants().iter().for_each(|(what, bytes)| assert_formats(bytes, what));
    for path in fixtures::files(&fixtures::path("reports"), "ptx") {
        assert_formats(&std::fs::read(&path).unwrap(), &path.to_string_lossy());
    }
}
