//! Standard output and standard error: closed, full, and coloured.

use std::io::{self, PipeWriter, Write};
use std::process::Command;

use crate::desk::{Desk, Run, assert_has};

fn closed_pipe() -> PipeWriter {
    let (reader, mut writer) = io::pipe().unwrap();
    drop(reader);
    // A child that another test is starting holds a copy of the reader for a moment.
    while writer.write(b" ").is_ok() {}
    writer
}

#[test]
fn a_run_that_is_cut_short_is_quiet_but_no_success() {
    let desk = Desk::new();
    desk.run("ast --format json good.ptx -o good.json").ok();
    let commands = [
        "roundtrip good.ptx bad.ptx",
        "roundtrip --print good.ptx",
        "check good.ptx",
        "fmt good.ptx good.ptx good.ptx",
        "info good.ptx",
        "ast good.ptx",
        "emit good.json",
        "extract good.ptx --kernel saxpy",
        "strip good.ptx",
        "explain fma",
        "completions bash",
        "--help",
        "--version",
        #[cfg(unix)]
        "strip good.ptx -o /dev/stdout",
    ];
    for command in commands {
        let run = Run::from(desk.command(command).stdout(closed_pipe()).output().unwrap());
        assert_eq!((run.code, &*run.err), (2, ""), "{command}");
    }
}

#[test]
fn an_error_that_was_found_keeps_its_exit_code_in_a_closed_pipe() {
    let desk = Desk::new();
    for command in ["fmt --check good.ptx", "check --format json bad.ptx"] {
        let run = Run::from(desk.command(command).stdout(closed_pipe()).output().unwrap());
        assert_eq!((run.code, &*run.err), (1, ""), "{command}");
    }
}

#[test]
fn closed_standard_error_changes_neither_result_nor_exit_code() {
    let desk = Desk::new();
    let run = |command| Run::from(desk.command(command).stderr(closed_pipe()).output().unwrap());
    assert_has(&run("roundtrip bad.ptx good.ptx").out, &["roundtrip: 1 passed, 1 failed"]);
    for command in ["roundtrip .", "check .", "fmt .", "info bad.ptx", "ast bad.ptx", "emit bad.ptx", "explain fmaa"] {
        assert_eq!(run(command).code, 1, "{command}");
    }
    for command in ["strip missing.ptx", "extract good.ptx", "--nonsense"] {
        assert_eq!(run(command).code, 2, "{command}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn output_that_is_lost_is_an_error() {
    let desk = Desk::new();
    desk.run("fmt good.ptx -o /dev/full").fails(2, "No space left");
    desk.shell("ptxtool fmt good.ptx > /dev/full").fails(2, "cannot write the output: No space left");
    desk.shell("ptxtool fmt good.ptx 1< bad.ptx").fails(2, "cannot write the output: Bad file descriptor");
}

#[test]
fn colours_follow_the_flag_and_no_color() {
    let desk = Desk::new();
    let is_colored = |command: &mut Command| command.output().unwrap().stderr.contains(&0x1B);
    assert!(is_colored(&mut desk.command("check --color always bad.ptx")));
    assert!(is_colored(desk.command("check bad.ptx").env_remove("NO_COLOR").env("CLICOLOR_FORCE", "1")));
    assert!(!is_colored(desk.command("check bad.ptx").env("NO_COLOR", "1").env("CLICOLOR_FORCE", "1")));
    assert!(!is_colored(&mut desk.command("check bad.ptx")));
}
