//! What a folder stands for.

use crate::desk::{Desk, SAMPLE, assert_has};

#[test]
fn trouble_with_one_file_spares_the_others() {
    let desk = Desk::new();
    desk.write("empty/readme.txt", "");
    let run = desk.run("roundtrip missing.ptx empty bad.ptx good.ptx");
    let run = run.fails(2, "cannot read missing.ptx").fails(2, "empty: this folder has no .ptx file");
    assert_has(&run.out, &["ok good.ptx", "roundtrip: 1 passed, 3 failed"]);
    desk.run("info empty").fails(2, "cannot read empty");
    desk.run("roundtrip --nonsense good.ptx").fails(2, "--nonsense");
}

#[test]
#[cfg(unix)]
fn what_is_no_regular_file_is_skipped_with_a_warning() {
    let desk = Desk::new();
    desk.write("all/kernel.ptx", SAMPLE);
    desk.shell("cd all && mkfifo pipe.ptx other && ln -s pipe.ptx to-pipe.ptx && ln -s /dev/zero zero.ptx").ok();
    let _socket = std::os::unix::net::UnixListener::bind(desk.path("all/socket.ptx")).unwrap();
    let warnings = ["pipe", "socket", "to-pipe", "zero"]
        .map(|name| format!("warning: skipped all/{name}.ptx: it is not a regular file\n"))
        .concat();
    for command in ["roundtrip", "check", "fmt", "fmt --write"] {
        let run = desk.run(&format!("{command} all"));
        assert_eq!((run.code, &run.err), (0, &warnings), "{command}");
    }
    assert_eq!(desk.run("check all").out, "1 file checked, 0 with errors\n");
}

#[test]
#[cfg(unix)]
fn a_pipe_that_is_named_is_read_but_not_rewritten() {
    let desk = Desk::new();
    assert_has(
        &desk.shell("mkfifo pipe.ptx; cat good.ptx > pipe.ptx & ptxtool check pipe.ptx").ok(),
        &["1 file checked"],
    );
    desk.run("fmt --write pipe.ptx").fails(2, "--write needs a regular file");
    desk.shell("ptxtool fmt --write /dev/stdin < good.ptx").fails(2, "--write needs a regular file");
    assert_eq!(desk.read("good.ptx"), SAMPLE);
}

#[test]
#[cfg(unix)]
fn a_linked_folder_is_searched_only_when_named() {
    let desk = Desk::new();
    desk.write("all/kernel.ptx", SAMPLE);
    desk.write("elsewhere/far.ptx", SAMPLE);
    desk.shell("cd all && ln -s ../elsewhere linked && ln -s . loop.ptx && ln -s ../good.ptx near.ptx").ok();
    let run = desk.run("roundtrip all").fails(0, "skipped all/linked: it is a link to a folder; name it");
    assert_has(&run.err, &["warning: skipped all/loop.ptx: it is a link to a folder"]);
    assert_has(&run.out, &["ok all/kernel.ptx", "ok all/near.ptx", "roundtrip: 2 passed, 0 failed"]);
    assert_has(&desk.run("roundtrip all/linked").ok(), &["ok all/linked/far.ptx"]);
}

#[test]
#[cfg(unix)]
fn a_link_that_leads_nowhere_is_trouble_if_it_is_named_like_ptx() {
    let desk = Desk::new();
    desk.write("all/kernel.ptx", SAMPLE);
    desk.shell("cd all && ln -s gone dangling.ptx && ln -s loop.ptx loop.ptx && ln -s gone notes").ok();
    let run = desk.run("roundtrip all").fails(2, "cannot read all/dangling.ptx").fails(2, "cannot read all/loop.ptx");
    assert_has(&run.out, &["roundtrip: 1 passed, 2 failed"]);
}

#[test]
fn fmt_leaves_hidden_folders_alone_unless_they_are_named() {
    let desk = Desk::new();
    let untidy = ".entry k(){ret;}";
    desk.write("all/k.ptx", untidy);
    desk.write("all/sub/.venv/lib/k.ptx", untidy);
    for command in ["fmt --write ./all", "fmt --check all"] {
        desk.run(command).fails(0, "left out: 1 PTX file in hidden folders");
    }
    assert!(desk.read("all/k.ptx") != untidy && desk.read("all/sub/.venv/lib/k.ptx") == untidy);
    assert_has(&desk.run("check --syntax-only all").ok(), &["2 files checked"]);
    desk.run("fmt --write all/sub/.venv").ok();
    assert_eq!(desk.read("all/sub/.venv/lib/k.ptx"), desk.read("all/k.ptx"));
}
