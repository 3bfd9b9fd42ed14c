//! `ptxtool check` on C++ and CUDA files.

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
