//! A result never damages the input that it is made from.

use std::fs::{self, File};

use crate::desk::{Desk, INVALID, Run, SAMPLE};

const REFUSAL: &str = "it is the input";
const NOT_PTX: [&str; 9] = [
    "check",
    "check --format json",
    "roundtrip",
    "fmt --check",
    "info",
    "info --json",
    "ast",
    "ast --format json",
    "emit",
];
const PTX: [&str; 4] = ["fmt", "roundtrip --print", "strip", "extract --kernel saxpy"];

#[track_caller]
fn assert_refused(desk: &Desk, run: Run) {
    assert_eq!(run.fails(2, REFUSAL).out, "");
    assert_eq!([desk.read("good.ptx"), desk.read("bad.ptx")], [SAMPLE, INVALID]);
}

#[test]
fn what_is_not_the_inputs_ptx_does_not_replace_it() {
    let desk = Desk::new();
    for command in NOT_PTX {
        assert_refused(&desk, desk.run(&format!("{command} good.ptx -o good.ptx")));
    }
}

#[test]
fn the_inputs_ptx_may_replace_it() {
    for command in PTX {
        let desk = Desk::new();
        let expected = desk.run(&format!("{command} good.ptx")).ok();
        desk.run(&format!("{command} good.ptx -o ./good.ptx")).ok();
        assert_eq!(desk.read("good.ptx"), expected);
    }
}

#[test]
fn the_ptx_of_several_inputs_replaces_none_of_them() {
    let desk = Desk::new();
    desk.write("other.ptx", SAMPLE);
    for command in ["fmt", "roundtrip --print"] {
        assert_refused(&desk, desk.run(&format!("{command} other.ptx good.ptx -o good.ptx")));
    }
}

#[test]
fn an_input_is_known_by_any_path() {
    let desk = Desk::new();
    fs::create_dir(desk.path("sub")).unwrap();
    fs::hard_link(desk.path("good.ptx"), desk.path("hard")).unwrap();
    let mut spellings = vec!["./good.ptx", "sub/../good.ptx", "hard"];
    #[cfg(unix)]
    {
        desk.shell("ln -s good.ptx soft && ln -s ../soft sub/softer && ln -s . here").ok();
        spellings.extend(["soft", "sub/softer", "here/here/good.ptx"]);
    }
    for spelling in spellings {
        assert_refused(&desk, desk.run(&format!("check good.ptx -o {spelling}")));
        assert_refused(&desk, desk.run(&format!("info {spelling} -o good.ptx")));
        assert_refused(&desk, desk.run(&format!("roundtrip . -o {spelling}")));
    }
    assert_refused(&desk, desk.command("check good.ptx -o").arg(desk.path("good.ptx")).output().unwrap().into());
    // An equal file is another file.
    desk.write("copy", SAMPLE);
    desk.run("check good.ptx -o copy").ok();
    assert_eq!(desk.read("copy"), "1 file checked, 0 with errors\n");
}

#[test]
fn an_input_is_known_behind_standard_input() {
    let desk = Desk::new();
    for command in NOT_PTX.into_iter().chain(["explain"]) {
        let source = File::open(desk.path("good.ptx")).unwrap();
        assert_refused(&desk, desk.command(&format!("{command} - -o good.ptx")).stdin(source).output().unwrap().into());
    }
}

#[test]
#[cfg(unix)]
fn nothing_is_appended_to_an_input() {
    let desk = Desk::new();
    for command in NOT_PTX.into_iter().chain(PTX) {
        assert_refused(&desk, desk.shell(&format!("ptxtool {command} good.ptx >> good.ptx")));
    }
    assert_refused(&desk, desk.shell("ptxtool strip good.ptx -o /dev/stdout >> good.ptx"));
    assert_refused(&desk, desk.shell("ptxtool strip good.ptx -o /dev/fd/3 3>> good.ptx"));
    assert_refused(&desk, desk.shell("ptxtool check /dev/stdin -o good.ptx < good.ptx"));
    // A device, such as a terminal, can be both.
    desk.shell("ptxtool check - -o /dev/null < /dev/null").fails(1, "error[");
}
