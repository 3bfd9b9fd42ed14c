//! How `-o` and `fmt --write` write, whatever the path stands for.

#[cfg(unix)]
use std::fs;
#[cfg(unix)]
use std::os::unix::fs::{FileTypeExt, MetadataExt, PermissionsExt};

use crate::desk::{Desk, SAMPLE};

/// The commands that replace `good.ptx`.
#[cfg(unix)]
const REPLACING: [&str; 2] = ["fmt --write good.ptx", "strip good.ptx -o good.ptx"];

#[test]
fn an_output_file_is_written_whole_or_not_at_all() {
    let desk = Desk::new();
    assert_eq!(desk.run("strip good.ptx -o out").ok(), "");
    let stripped = desk.read("out");
    desk.run("fmt good.ptx bad.ptx -o out").fails(1, "bad.ptx");
    assert!(stripped.starts_with(".version") && desk.read("out") == stripped);
    desk.run("strip good.ptx -o nowhere/out").fails(2, "cannot write nowhere/out");
}

#[test]
fn a_read_only_file_is_left_alone() {
    let desk = Desk::new();
    let mut permissions = desk.path("good.ptx").metadata().unwrap().permissions();
    permissions.set_readonly(true);
    std::fs::set_permissions(desk.path("good.ptx"), permissions).unwrap();
    desk.run("fmt --write good.ptx").fails(2, "cannot write good.ptx: the file is read-only");
    assert_eq!(desk.read("good.ptx"), SAMPLE);
}

#[test]
#[cfg(unix)]
fn a_descriptor_is_written_where_it_stands() {
    let desk = Desk::new();
    let stripped = desk.run("strip good.ptx").ok();
    desk.shell("ln -s /dev/stdout link").ok();
    let descriptors = [
        (1, "/dev/stdout"),
        (1, "link"),
        (1, "/dev/fd/1"),
        (2, "/dev/stderr"),
        (7, "/dev/fd/7"),
        #[cfg(target_os = "linux")]
        (7, "/proc/self/fd/7"),
    ];
    for (number, path) in descriptors {
        let block = format!("{{ echo before >&{number}; ptxtool strip good.ptx -o {path}; echo after >&{number}; }}");
        desk.shell(&format!("{block} {number}> log; {block} {number}>> log")).ok();
        assert_eq!(desk.read("log"), format!("before\n{stripped}after\n").repeat(2), "{path}");
    }
    assert_eq!(desk.run("strip good.ptx -o /dev/stdout").ok(), stripped);
    desk.shell("ptxtool strip good.ptx -o /dev/fd/7 7>&-").fails(2, "descriptor 7 is not open");
    desk.shell("ptxtool strip good.ptx -o /dev/fd/7 7< log").fails(2, "cannot write /dev/fd/7");
}

#[test]
#[cfg(target_os = "linux")]
fn the_descriptor_of_another_process_is_appended_to() {
    let desk = Desk::new();
    desk.shell("exec >> log; echo before; ptxtool check good.ptx -o /proc/$$/fd/1; echo after").ok();
    assert_eq!(desk.read("log"), "before\n1 file checked, 0 with errors\nafter\n");
}

#[test]
#[cfg(unix)]
fn a_pipe_is_written_to_and_stays_one() {
    let desk = Desk::new();
    let through_pipe = desk.shell("mkfifo pipe; cat pipe & ptxtool strip good.ptx -o pipe; wait").ok();
    assert_eq!(through_pipe, desk.run("strip good.ptx").ok());
    assert!(desk.path("pipe").metadata().unwrap().file_type().is_fifo());
}

#[test]
#[cfg(unix)]
fn a_link_stays_one() {
    let desk = Desk::new();
    desk.shell("mkdir sub; ln -s good.ptx link; ln -s next sub/first; ln -s ../new sub/next").ok();
    desk.shell("ln -s loop loop; ln -s nowhere/file lost").ok();
    desk.run("fmt --write link").ok();
    assert_ne!(desk.read("good.ptx"), SAMPLE);
    desk.run("strip good.ptx -o sub/first").ok();
    assert_eq!(desk.read("new"), desk.run("strip good.ptx").ok());
    desk.run("strip good.ptx -o loop").fails(2, "cannot write loop: its symbolic links form a loop");
    desk.run("strip good.ptx -o lost").fails(2, "cannot write lost");
    for link in ["link", "sub/first", "sub/next", "loop", "lost"] {
        assert!(desk.path(link).is_symlink(), "{link}");
    }
}

#[test]
#[cfg(unix)]
fn owner_group_and_mode_are_kept() {
    for command in REPLACING {
        let desk = Desk::new();
        let path = desk.path("good.ptx");
        // Only root can give a file away. For another user, the owner to keep is that user.
        if path.metadata().unwrap().uid() == 0 {
            std::os::unix::fs::chown(&path, Some(1234), Some(5678)).unwrap();
        }
        fs::set_permissions(&path, fs::Permissions::from_mode(0o4750)).unwrap();
        let old = path.metadata().unwrap();
        desk.run(command).ok();
        let new = path.metadata().unwrap();
        assert_ne!(desk.read("good.ptx"), SAMPLE);
        assert_eq!((new.uid(), new.gid(), new.mode()), (old.uid(), old.gid(), old.mode()), "{command}");
    }
}

#[test]
#[cfg(unix)]
#[ignore = "needs a file system with extended attributes"]
fn extended_attributes_are_kept() {
    for command in REPLACING {
        let desk = Desk::new();
        xattr::set(desk.path("good.ptx"), "user.origin", b"nvcc").unwrap();
        desk.run(command).ok();
        assert_ne!(desk.read("good.ptx"), SAMPLE);
        assert_eq!(xattr::get(desk.path("good.ptx"), "user.origin").unwrap().unwrap(), b"nvcc");
    }
}

#[test]
#[cfg(unix)]
fn a_new_file_follows_the_umask() {
    let desk = Desk::new();
    desk.shell("umask 027; ptxtool strip good.ptx -o new").ok();
    assert_eq!(desk.path("new").metadata().unwrap().mode() & 0o777, 0o640);
}

#[test]
#[cfg(unix)]
fn another_hard_link_keeps_the_old_content() {
    for command in REPLACING {
        let desk = Desk::new();
        fs::hard_link(desk.path("good.ptx"), desk.path("other")).unwrap();
        desk.run(command).ok();
        assert_ne!(desk.read("good.ptx"), SAMPLE);
        assert_eq!(desk.read("other"), SAMPLE);
    }
}

#[test]
#[cfg(unix)]
fn a_signal_during_a_write_leaves_no_temporary_file() {
    use std::os::unix::process::ExitStatusExt;

    use nix::sys::signal::{Signal, kill};
    use nix::unistd::Pid;

    let desk = Desk::new();
    for index in 0..300 {
        desk.write(&format!("all/{index}.ptx"), ".entry k(){ret;}");
    }
    let temporary_files = || {
        let names = std::fs::read_dir(desk.path("all")).unwrap().map(|entry| entry.unwrap().file_name());
        names.filter(|name| name.as_encoded_bytes().starts_with(b".")).count()
    };
    let mut child = desk.command("fmt --write all").spawn().unwrap();
    while temporary_files() == 0 && child.try_wait().unwrap().is_none() {}
    if child.try_wait().unwrap().is_none() {
        kill(Pid::from_raw(child.id() as i32), Signal::SIGTERM).unwrap();
    }
    let status = child.wait().unwrap();
    assert!(status.signal() == Some(Signal::SIGTERM as i32) || status.success(), "{status}");
    assert_eq!(temporary_files(), 0);

    // The system itself sends this signal in the middle of a write.
    let run = desk.shell("(ulimit -f 1; ptxtool fmt good.ptx -o all/large.ptx) || echo failed");
    assert_eq!((&*run.out, temporary_files(), desk.path("all/large.ptx").exists()), ("failed\n", 0, false));
}

#[test]
#[cfg(unix)]
fn a_signal_still_ends_a_run_that_will_write_unless_it_is_ignored() {
    // Opening the pipe returns once the tool is reading it.
    let script = "mkfifo in; \"$PTXTOOL\" fmt in -o out.ptx & exec 3>in; kill -HUP $!; ";
    assert_eq!(Desk::new().shell(&format!("{script} wait $!; echo $?")).out, "129\n");
    assert_eq!(
        Desk::new().shell(&format!("trap '' HUP; {script} cat good.ptx >&3; exec 3>&-; wait $!; echo $?")).out,
        "0\n"
    );
}
