//! `ptxtool check` on source files.

use crate::desk::Desk;

const NARROW: &str = "__device__ void f() {\n  asm(\"mul.wide.u32 %0, %1, %1;\" : \"=r\"(x) : \"r\"(y));\n}\n";
const CLOCK: &str = "asm(\"mov.u32 %0, %%clock;\" : \"=r\"(x));\nasm(\"ld.\" SCOPE \".u32 %0, [0];\" : \"=r\"(x));\n";

fn desk() -> Desk {
    let desk = Desk::new();
    desk.write("src/narrow.cu", NARROW);
    desk.write("src/detail/clock.h", CLOCK);
    desk.write("src/notes.txt", NARROW);
    desk
}

#[test]
fn an_error_points_at_its_token_however_the_file_was_saved() {
    let desk = desk();
    desk.write("windows.CU", format!("\u{FEFF}{}", NARROW.replace('\n', "\r\n")));
    for name in ["src/narrow.cu", "windows.CU"] {
        desk.run(&format!("check {name} --format short")).fails(1, &format!("{name}:2:21: error[type]"));
    }
    desk.pipe(NARROW, "check --inline - --format short").fails(1, "<stdin>:2:21: error[type]");
}

#[test]
fn a_folder_means_its_cpp_files_only_with_the_flag() {
    let desk = desk();
    desk.run("check src").fails(2, "src");
    let run = desk.run("check --inline src").fails(1, "warning[missing-volatile]");
    let summary = "2 files checked, 1 with errors, 1 warning\n2 asm statements checked, 1 skipped";
    assert!(run.out.starts_with(summary), "{}", run.out);
}

#[test]
fn what_is_skipped_can_be_listed() {
    let out = desk().run("check src/detail/clock.h --allow all --show-skipped").ok();
    assert!(out.contains("clock.h:2:11: skipped: it needs a macro"), "{out}");
}

#[test]
fn an_included_file_of_any_name_is_checked_once() {
    let desk = Desk::new();
    desk.write("src/a.cu", "#include \"detail/table.impl\"\n#include \"../outside.impl\"\n");
    desk.write("src/b.cu", "#include \"detail/table.impl\"\n");
    desk.write("src/detail/table.impl", NARROW);
    desk.write("outside.impl", NARROW);
    for (paths, files) in [("--inline src", 3), ("src/a.cu", 2)] {
        let run = desk.run(&format!("check {paths} --format short")).fails(1, "src/detail/table.impl:2:21: error");
        assert!(run.out.starts_with(&format!("{files} files checked, 1 with errors")), "{}", run.out);
    }
    desk.run("check --inline src --exclude *.impl").ok();
}

#[test]
fn python_and_rust_are_read_unless_they_are_installed() {
    let desk = Desk::new();
    let python = "y = tl.inline_asm_elementwise('not.b32 $0, $1', '=r,r', [x])\n";
    for name in ["p/k.py", "p/.tox/k.py", "p/env/lib/k.py"] {
        desk.write(name, python);
    }
    desk.write("p/env/pyvenv.cfg", "");
    desk.write("p/k.rs", "fn f() { asm!(\"not.b23 {0}, {0};\", inout(reg32) x); }\n");
    let run = desk.run("check --inline p --format short").fails(1, "p/k.py:1:44: error[syntax]");
    let left_out = "left out: 2 Python or Rust files in hidden folders and virtual environments";
    assert!(run.out.starts_with("2 files checked, 2 with errors") && run.out.contains(left_out), "{}", run.out);
    desk.run("check p/k.rs --format short").fails(1, "p/k.rs:1:19: error[modifiers]");
}

#[test]
fn the_summary_says_what_a_target_was_not_held_against() {
    let desk = Desk::new();
    let redux = "asm volatile(\"redux.sync.add.s32 %0, %0, -1;\" : \"+r\"(x));";
    desk.write("k.cu", format!("#ifdef HAS_REDUX\n{redux}\n#endif\n#if 0\n{redux}\n#endif\n"));
    let out = desk.run("check k.cu --target sm_75 --show-skipped").ok();
    let lines = [
        "1 asm statement checked, 1 skipped (1 in dead branches), 1 not held against sm_75",
        "k.cu:5:1: skipped: no build takes its branch",
        "k.cu:2:1: not held against the target: it stands under a condition that is not known to hold for sm_75",
    ];
    assert_eq!(out.lines().skip(1).collect::<Vec<_>>(), lines);
    desk.run("check k.cu --target sm_75 -D HAS_REDUX").fails(1, "error[target]");
}
