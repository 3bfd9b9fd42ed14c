//! `ptxtool check` in a project: its settings, what it leaves out, and its baseline.

use crate::desk::{Desk, INVALID, SAMPLE, assert_has};

const NARROW: &str = "asm(\"mul.wide.u32 %0, %1, %1;\" : \"=r\"(x) : \"r\"(y));\n";
const LARGE: &str = ".version 9.0\n.target sm_90\n.address_size 64\n.entry k() { .shared .b8 s[50000]; }\n";

/// The files that have a finding, from `--format json`.
#[track_caller]
fn files_with_findings(desk: &Desk, folder: &str, arguments: &str) -> Vec<String> {
    let mut command = desk.command(format!("check --format json {arguments}").trim_end());
    let output = command.current_dir(desk.path(folder)).output().unwrap();
    assert!(output.status.code() < Some(2), "{}", String::from_utf8_lossy(&output.stderr));
    let records = serde_json::Deserializer::from_slice(&output.stdout).into_iter::<serde_json::Value>();
    let mut files: Vec<_> = records.map(|it| it.unwrap()["file"].as_str().unwrap().replace('\\', "/")).collect();
    files.dedup();
    files
}

#[test]
fn without_a_path_the_project_is_checked_but_not_what_is_hidden_or_ignored() {
    let desk = Desk::new();
    desk.write(".git/HEAD", "");
    desk.write(".gitignore", "/build\n");
    for name in ["src/a.cu", "build/b.cu", ".venv/c.cu"] {
        desk.write(name, NARROW);
    }
    assert_eq!(files_with_findings(&desk, "", ""), ["./bad.ptx", "./src/a.cu"]);
    assert_eq!(files_with_findings(&desk, "", "--inline build"), ["build/b.cu"]);
    desk.write("ptxtool.toml", "");
    assert_eq!(files_with_findings(&desk, "src", ""), ["../bad.ptx", "../src/a.cu"]);
    desk.write("ptxtool.toml", "paths = ['src', 'build']");
    assert_eq!(files_with_findings(&desk, "", ""), ["src/a.cu", "build/b.cu"]);
}

#[test]
fn patterns_start_from_the_settings_or_from_the_current_folder() {
    let desk = Desk::new();
    for name in ["src/a.ptx", "src/old/b.ptx", "old/c.ptx"] {
        desk.write(name, INVALID);
    }
    assert_eq!(files_with_findings(&desk, "", "src old --exclude old"), ["src/a.ptx"]);
    assert_eq!(files_with_findings(&desk, "", "src old --exclude ./old"), ["src/a.ptx", "src/old/b.ptx"]);
    assert_eq!(files_with_findings(&desk, "old", "../src --exclude ../src/old"), ["../src/a.ptx"]);
    desk.write("ptxtool.toml", "exclude = ['src/old', 'bad.*']");
    assert_eq!(files_with_findings(&desk, "src", "."), ["./a.ptx"]);
    assert_eq!(desk.run("check bad.ptx").ok(), "0 files checked, 0 with errors\nexcluded: 1 path\n");
    desk.run("check bad.ptx --no-config").fails(1, "error[modifiers]");
    desk.run("check src --exclude *.ptx").fails(2, "error: ");
    desk.run("check src --exclude [a").fails(2, "unclosed character class");
}

#[test]
fn the_command_line_overrides_the_settings() {
    let desk = Desk::new();
    desk.write("large.ptx", LARGE);
    desk.write("pyproject.toml", "\u{FEFF}[project]\r\nname = 'x'\r\n[tool.ptxtool]\r\nallow = ['resource-limit']\r\n");
    desk.run("check large.ptx").ok();
    desk.run("check large.ptx --warn resource-limit").fails(0, "warning[resource-limit]");
    desk.write("ptxtool.toml", "deny-warnings = true\ntarget = 'sm_50'\nptx-version = '9.0'\n");
    desk.run("check large.ptx").fails(1, "warning[resource-limit]");
    desk.run("check large.ptx --config pyproject.toml").ok();
    desk.write("wait.ptx", ".version 9.0\n.target sm_90\n.entry k() { cp.async.wait_all; }\n");
    desk.run("check wait.ptx").fails(1, "error[target]");
    desk.run("check wait.ptx --target sm_80").ok();
    desk.write("ptxtool.toml", "mode = 'whole-program'");
    desk.run("check large.ptx").fails(1, "error[resource-limit]");
    desk.run("check large.ptx --relocatable").ok();
}

#[test]
fn a_mistake_in_the_settings_is_named_with_its_place() {
    let desk = Desk::new();
    desk.write("pyproject.toml", "not TOML, and not ours");
    desk.run("check good.ptx").ok();
    desk.run("check good.ptx --config pyproject.toml").fails(2, "pyproject.toml has no table [tool.ptxtool]");
    desk.write("pyproject.toml", "[tool.ptxtool]\nexcludes = []");
    desk.run("check good.ptx").fails(2, "pyproject.toml:2:1: unknown field `excludes`");
    for (text, message) in [
        ("\ntarget = 'sm80'", "ptxtool.toml:2:10: "),
        ("warn = ['nothing']", "ptxtool.toml:1:8: `nothing` is not a warning"),
        ("define = ['A', '1B=2']", "`1B` is not the name of a macro"),
        ("exclude = 'build'", "ptxtool.toml:1:11: invalid type"),
        ("mode = 'fast'", "expected `whole-program` or `relocatable`"),
        ("paths = [", "ptxtool.toml:1:10: "),
    ] {
        desk.write("ptxtool.toml", text);
        desk.run("check good.ptx").fails(2, message);
    }
    desk.run("check good.ptx --no-config -D =1").fails(2, "is not the name of a macro");
    desk.run("check good.ptx --config missing.toml").fails(2, "cannot read missing.toml");
    desk.run("check good.ptx -o ptxtool.toml").fails(2, "will not write to ptxtool.toml");
}

#[test]
fn a_known_finding_stays_known_when_its_line_moves() {
    let desk = Desk::new();
    desk.write("src/a.cu", NARROW);
    assert_has(&desk.run("check --write-baseline").ok(), &["baseline: 3 findings recorded in ptxtool-baseline.jsonl"]);
    desk.write("src/a.cu", format!("\u{FEFF}// A new line.\r\n\t{}", NARROW.replace('\n', "\r\n")));
    assert_has(&desk.run("check").ok(), &["3 files checked, 0 with errors", "baseline: 3 findings known"]);
    assert!(files_with_findings(&desk, "src", "a.cu --baseline ../ptxtool-baseline.jsonl").is_empty());
    desk.run("check --no-baseline").fails(1, "error[type]");

    desk.write("src/a.cu", NARROW.repeat(2));
    let run = desk.run("check --format short").fails(1, "a.cu:2:");
    assert_eq!(run.err.lines().count(), 1);
    desk.write("src/a.cu", "");
    assert!(desk.run("check").ok().contains("2 findings known from ptxtool-baseline.jsonl, and 1 no longer found"));
}

#[test]
fn writing_a_baseline_keeps_the_entries_of_other_files_that_exist() {
    let desk = Desk::new();
    desk.write("a.cu", NARROW);
    desk.write("b.cu", NARROW);
    desk.run("check --baseline known.jsonl --write-baseline").ok();
    desk.write("bad.ptx", SAMPLE);
    std::fs::remove_file(desk.path("b.cu")).unwrap();
    desk.run("check bad.ptx --baseline known.jsonl --write-baseline").ok();
    let text = serde_json::to_string(NARROW.trim_end()).unwrap();
    let expected = format!("{{\"file\":\"a.cu\",\"command\":\"check\",\"code\":\"type\",\"text\":{text}}}\n");
    assert_eq!(desk.read("known.jsonl"), expected);
}

#[test]
fn a_baseline_holds_more_errors_than_a_report_shows() {
    let desk = Desk::new();
    let flood = |count| format!(".version 9.0\n.target sm_90\n.entry k() {{\n{}}}\n", "mov.b32 a, 0;\n".repeat(count));
    desk.write("bad.ptx", flood(150));
    assert_has(&desk.run("check --write-baseline").ok(), &["baseline: 150 findings"]);
    desk.run("check").ok();
    desk.write("bad.ptx", flood(151));
    desk.run("check --format short").fails(1, "bad.ptx:154:");
}

#[test]
fn only_a_baseline_is_read_or_replaced_as_one() {
    let desk = Desk::new();
    desk.run("check bad.ptx --baseline missing.jsonl").fails(2, "cannot read missing.jsonl");
    desk.run("check bad.ptx --baseline good.ptx --write-baseline").fails(2, "good.ptx is not a baseline: ");
    assert_eq!(desk.read("good.ptx"), SAMPLE);
    desk.run("check bad.ptx --baseline . --write-baseline").fails(2, "is not a regular file");
    desk.run("check bad.ptx --baseline no/folder.jsonl --write-baseline").fails(2, "cannot write no/folder.jsonl");
    desk.run("check missing.ptx --write-baseline").fails(2, "cannot read missing.ptx");
}

#[test]
fn a_hook_takes_files_that_look_like_options() {
    let desk = Desk::new();
    for name in ["-x.ptx", "-ogood.ptx", "-Dx.ptx"] {
        desk.write(name, INVALID);
    }
    let found = files_with_findings(&desk, "", "--hook --deny-warnings -x.ptx -ogood.ptx -Dx.ptx");
    assert_eq!(found, ["./-x.ptx", "./-ogood.ptx", "./-Dx.ptx"]);
    assert_eq!(desk.read("good.ptx"), SAMPLE);
}

#[test]
#[cfg(unix)]
fn a_folder_that_is_left_out_is_not_searched() {
    let desk = Desk::new();
    for folder in [".venv", "third_party"] {
        desk.write(&format!("{folder}/a.ptx"), INVALID);
        desk.write(&format!("{folder}/libx.so"), "\x7FELF");
        desk.shell(&format!("ln -s . {folder}/lib64")).ok();
    }
    let summary = desk.run("check --exclude third_party --exclude bad.ptx").ok();
    assert_eq!(summary, "1 file checked, 0 with errors\nexcluded: 2 paths\n");
    desk.run("check third_party --exclude third_party").fails(2, "there is nothing to read");
    desk.run("check third_party --exclude *.ptx").fails(2, "has no .ptx file that is not excluded");
}
