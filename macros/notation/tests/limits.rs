//! Text that is too large or too deep is refused, and what is just within the limits is read.

use std::thread;

use ptx_instr_notation::{MAX_FORMS, MAX_MEMBERS, MAX_SETS, MAX_TEXT_BYTES, MAX_WORD_BYTES, compile_text};

/// The first error, if there is one. The text is read on a stack of 2 MiB.
fn error(text: String) -> Option<String> {
    let read = move || {
        let compiled = compile_text(&text);
        if compiled.has_errors() { Some(compiled.diagnostics[0].message.clone()) } else { None }
    };
    thread::Builder::new().stack_size(2 << 20).spawn(read).unwrap().join().unwrap()
}

#[track_caller]
fn assert_refused(text: String, reason: &str) {
    let error = error(text).expect("it is refused");
    assert!(error.contains(reason), "{error}");
}

fn numbered(count: usize, item: impl Fn(usize) -> String) -> String {
    (0..count).map(item).collect()
}

#[test]
fn each_count_has_its_limit() {
    let check = |limit: usize, text: &dyn Fn(usize) -> String| {
        assert_eq!(error(text(limit)), None);
        assert_refused(text(limit + 1), &limit.to_string());
    };
    check(MAX_TEXT_BYTES, &|count| format!("foo d;{}", " ".repeat(count - 6)));
    check(MAX_WORD_BYTES, &|count| format!("foo {};", "d".repeat(count)));
    check(MAX_FORMS, &|count| numbered(count, |index| format!("foo.w{index}.rnd d;")));
    check(MAX_SETS, &|count| format!("foo d; {}", numbered(count, |index| format!(".s{index} = {{ .a }};"))));
    check(MAX_MEMBERS, &|count| format!("foo.s d; .s = {{ {} }}", numbered(count, |index| format!(".m{index},"))));
}

#[test]
fn depth_does_not_overflow_the_stack() {
    assert_refused("{".repeat(60_000), "nest more than");
    let nested = |count: usize, open: &str, inner: &str, close: &str| open.repeat(count) + inner + &close.repeat(count);
    assert_eq!(error(format!("#[rule({}{})] foo{{.a}} d;", "!".repeat(200), nested(30, "(", ".a", ")"))), None);
    assert_refused(format!("#[rule({}.a)] foo{{.a}} d;", "!".repeat(60_000)), "too long");
    let open = "<,a".repeat(32) + "{,a";
    let close = "}".to_owned() + &">".repeat(32);
    assert!(error(format!("foo d{};", nested(32, &open, "", &close))).is_some());
}

#[test]
fn what_multiplies_is_refused() {
    let wide_sets = numbered(7, |index| format!(".s{index} = {{ {} }};", format!(".s{},", index + 1).repeat(100)));
    assert_refused(format!("foo.s0 d; {wide_sets}"), "steps");

    let facts = "#[requires(7.0)]".repeat(2000);
    let forms = numbered(MAX_FORMS, |index| format!("foo.w{index}.type d;"));
    assert_refused(format!("facts f {{ {facts} }} #![use(f)] {forms}"), "steps");
    assert_refused(format!("facts f {{ {facts} }} #![use(f{})] foo d;", ",f".repeat(10_000)), "steps");
}

#[test]
fn a_long_run_of_one_thing_ends() {
    for piece in [".a", "a-", "a::", "A ", "a ", "for a,", "a=", "<", "#", "A:", "{.a}", "\u{AD}a", "foo.a ", "\n"] {
        for beginning in ["", "? ", "foo"] {
            let text = beginning.to_owned() + &piece.repeat(4000 / piece.len()) + "?";
            assert!(error(text).is_some(), "{beginning}{piece}");
        }
    }
}
