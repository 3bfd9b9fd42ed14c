//! Binaries as inputs, and `unpack`. `tests/fixtures/binaries/build` makes the files.

use std::fs;
use std::path::Path;

use crate::desk::{Desk, SAMPLE, assert_has};

fn fixture(name: &str) -> Vec<u8> {
    fs::read(Path::new(env!("CARGO_MANIFEST_DIR")).join("../tests/fixtures/binaries").join(name)).unwrap()
}

fn desk_with(fixtures: &[&str]) -> Desk {
    let desk = Desk::new();
    for name in fixtures {
        desk.write(name, fixture(name));
    }
    desk
}

fn replaced(mut bytes: Vec<u8>, old: &[u8], new: &[u8]) -> Vec<u8> {
    let start = bytes.windows(old.len()).position(|it| it == old).unwrap();
    bytes[start..start + old.len()].copy_from_slice(new);
    bytes
}

fn files_in(desk: &Desk, folder: &str) -> Vec<String> {
    let entries = fs::read_dir(desk.path(folder)).unwrap();
    let mut names: Vec<_> = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

/// The names of the inputs that `roundtrip` takes with these arguments.
fn taken(desk: &Desk, arguments: &str) -> Vec<String> {
    let report = desk.run(&format!("roundtrip {arguments}")).ok();
    report.lines().filter_map(|line| Some(line.strip_prefix("ok")?.split_whitespace().next()?.into())).collect()
}

#[test]
fn unpack_writes_a_file_for_each_module() {
    let desk = desk_with(&["linked.so"]);
    let summary = desk.run("unpack linked.so -o out/new").ok();
    assert_has(&summary, &["wrote 3 modules to out/new, 237 bytes in all", "--unlinked adds 1 module"]);
    assert_eq!(files_in(&desk, "out/new"), ["linked.1.sm_80.ptx", "linked.2.sm_90a.ptx", "linked.3.sm_100f.ptx"]);
    let text = "\n.version 8.8\n.target sm_90a\n.address_size 64\n\n.visible .entry fill()\n{\nret;\n}\n";
    assert_eq!(desk.read("out/new/linked.2.sm_90a.ptx"), text);

    desk.run("-o some unpack linked.so --unlinked --arch sm_80").ok();
    assert_eq!(files_in(&desk, "some"), ["linked.1.sm_80.ptx", "linked.4.sm_80.ptx"]);
    assert_has(&desk.run("unpack linked.so --list").ok(), &["module target bytes", "2 sm_90a 80"]);
}

#[test]
fn unpack_keeps_a_file_with_other_content() {
    let desk = desk_with(&["lz4.fatbin"]);
    let (first, second) = ("out/lz4.1.sm_80.ptx", "out/lz4.2.sm_90a.ptx");
    assert_eq!(desk.run("unpack lz4.fatbin -o out").ok(), desk.run("unpack lz4.fatbin -o out").ok());
    let (original, edited) = (desk.read(first), desk.read(second).replace("ret;", "nop;"));
    desk.write(first, "edited");
    desk.write(second, &edited);
    desk.run("unpack lz4.fatbin -o out").fails(2, "will not replace 2 existing files");
    assert_eq!((desk.read(first), desk.read(second)), ("edited".into(), edited.clone()));

    let mut permissions = fs::metadata(desk.path(second)).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(desk.path(second), permissions).unwrap();
    desk.run("unpack lz4.fatbin -o out --force").fails(2, "the file is read-only");
    assert_eq!((desk.read(first), desk.read(second), files_in(&desk, "out").len()), (original, edited, 3));
}

#[test]
fn unpack_keeps_a_librarys_version_in_the_names() {
    let desk = Desk::new();
    for name in ["libx.so.12", "libx.so.13", "libx.so.13.1"] {
        desk.write(name, fixture("linked.so"));
        desk.run(&format!("unpack {name} --module 1 -o out")).ok();
    }
    assert_eq!(
        files_in(&desk, "out"),
        ["libx.so.12.1.sm_80.ptx", "libx.so.13.1.1.sm_80.ptx", "libx.so.13.1.sm_80.ptx"]
    );
}

#[test]
fn no_test_or_comparison_passes_over_code_that_was_not_read() {
    let desk = desk_with(&["lz4.fatbin", "kernels.a", "linked.so", "device-linked.so"]);
    desk.write("mixed.fatbin", [fixture("lz4.fatbin"), fixture("machine.fatbin")].concat());
    desk.write("app.fatbin", [fixture("empty.fatbin"), fixture("lz4.fatbin")].concat());
    desk.write("all/a.ptx", ".version 8.0 .target sm_80 .entry a() { ret; }");
    desk.write("all/b.ptx", ".version 8.0 .target sm_90 .entry b() { trap; }");
    let commands = |input: &str, options: &str| {
        ["grep --none trap", "grep --at-least 1 ret", &format!("diff {input}")]
            .map(|command| format!("{command} {input}{options}"))
    };
    for (input, options, message) in [
        ("mixed.fatbin", "", "mixed.fatbin: machine code for sm_80 at byte 520 has no PTX"),
        ("kernels.a", " --arch sm_90a", "kernels.a: module 4 for sm_80 in clear.o is left out by --arch sm_90a"),
        ("linked.so", "", "linked.so: module 4 for sm_80 needs --unlinked"),
        ("all", " --arch sm_80", "b.ptx has nothing for sm_80"),
    ] {
        for command in commands(input, options) {
            assert_eq!(desk.run(&command).fails(1, message).out, "", "{command}");
        }
    }
    for (input, options) in [
        ("app.fatbin", ""),
        ("device-linked.so", ""),
        ("lz4.fatbin", " --arch sm_90a"),
        ("linked.so", " --unlinked"),
        ("mixed.fatbin", " --module 1"),
        ("linked.so", " --kernel fill --arch sm_80"),
    ] {
        for command in commands(input, options) {
            desk.run(&command).ok();
        }
    }
    desk.run("grep --none trap mixed.fatbin --kernel fill").fails(1, "has no PTX");
}

#[test]
fn unpack_makes_no_folder_for_what_it_refuses() {
    let desk = desk_with(&["linked.so", "machine.cubin"]);
    desk.run("unpack linked.so").fails(2, "unpack needs a folder");
    desk.run("unpack linked.so -o good.ptx").fails(2, "cannot write good.ptx");
    desk.run("unpack missing.so -o out").fails(2, "cannot read missing.so");
    desk.run("unpack good.ptx -o out").fails(1, "good.ptx is not a fatbin");
    desk.run("unpack machine.cubin -o out").fails(1, "holds no PTX");
    desk.run("unpack linked.so --arch sm_75 -o out").fails(1, "has nothing for sm_75");
    assert!(!desk.path("out").exists() && desk.read("good.ptx") == SAMPLE);
}

#[test]
#[cfg(unix)]
fn unpack_follows_no_name_of_the_binary_and_no_link_in_the_folder() {
    let desk = Desk::new();
    desk.write("k.a", replaced(fixture("kernels.a"), b"fill.o/", b"..\x1B[2J/"));
    desk.shell("mkdir out && ln -s ../good.ptx out/k.1.sm_80.ptx").ok();
    desk.run("unpack k.a --module 1 -o out").fails(2, "will not replace");
    desk.run("unpack k.a --module 1 -o out --force").ok();
    assert!(files_in(&desk, "out") == ["k.1.sm_80.ptx"] && desk.read("good.ptx") == SAMPLE);
    assert_has(&desk.run("unpack k.a --list").ok(), &["1 sm_80 79 ..\u{FFFD}[2J"]);
    assert_eq!(taken(&desk, "k.a --module 1"), ["k.a#1(..\u{FFFD}[2J,sm_80)"]);
}

#[test]
fn arch_and_module_choose_among_binaries_and_plain_files_alike() {
    let desk = desk_with(&["kernels.a", "linked.so", "fill.dll"]);
    desk.write("k.ptx", ".version 8.8\n.target sm_90a, debug\n");
    let all = "kernels.a k.ptx fill.dll";
    assert_eq!(taken(&desk, all).len(), 8);
    assert_eq!(
        taken(&desk, &format!("{all} --arch sm_90a")),
        ["kernels.a#2(fill.o,sm_90a)", "k.ptx", "fill.dll#2(sm_90a)"]
    );
    assert_eq!(taken(&desk, &format!("{all} --module 4")), ["kernels.a#4(clear.o,sm_80)"]);
    assert_eq!(taken(&desk, "linked.so --arch compute_80,sm_100f"), ["linked.so#1(sm_80)", "linked.so#3(sm_100f)"]);
    assert_eq!(taken(&desk, "linked.so --module 4 --module 1"), ["linked.so#1(sm_80)", "linked.so#4(sm_80)"]);

    let message = "kernels.a has nothing for sm_90; it has 4 modules, for sm_80, sm_90a, sm_100f";
    desk.run("roundtrip kernels.a --arch sm_90").fails(1, message);
    desk.run("ast k.ptx --arch sm_80").fails(1, "it has 1 module, for sm_90a");
    desk.run(&format!("roundtrip {all} --arch sm_90")).fails(1, "none of the files has anything for sm_90");
    desk.run("roundtrip kernels.a --module 1,9").fails(1, "kernels.a has no module 9");
    desk.run("roundtrip kernels.a --arch 90").fails(2, "expected a target");
    desk.run("roundtrip kernels.a --module 0").fails(2, "--module");
}

#[test]
fn a_command_for_one_module_lists_the_choices() {
    let desk = desk_with(&["kernels.a"]);
    for command in ["ast", "strip"] {
        let run =
            desk.run(&format!("{command} kernels.a")).fails(1, "has 4 modules; choose one with --arch or --module");
        assert_has(&run.err, &["module target bytes member", "4 sm_80 80 clear.o"]);
        desk.run(&format!("{command} kernels.a --arch sm_80")).fails(1, "has 2 modules; choose one with --module");
        assert!(desk.run(&format!("{command} kernels.a --module 4")).ok().contains("clear"));
    }
}

#[test]
fn a_diagnostic_names_the_module_and_its_own_line() {
    let desk = Desk::new();
    desk.write("k.fatbin", replaced(fixture("stored.fatbin"), b"ret;", b"rat;"));
    let run = desk.run("check --format short k.fatbin").fails(1, "k.fatbin#1(sm_80):8:1: error[unknown-opcode]");
    assert!(run.out.contains("1 with errors"));
}

#[test]
fn a_file_without_ptx_says_what_it_holds() {
    let desk = desk_with(&["no-ptx.fatbin"]);
    let message = "no-ptx.fatbin holds no PTX, only machine code for sm_80, sm_90a, and LTO IR for sm_80";
    for command in ["roundtrip", "check", "fmt", "ast", "strip", "info"] {
        desk.run(&format!("{command} no-ptx.fatbin")).fails(1, message);
    }
}

#[test]
fn damage_is_reported_and_the_other_modules_are_still_read() {
    let desk = Desk::new();
    desk.write("k.fatbin", [fixture("obfuscated.fatbin"), fixture("lz4.fatbin")[..400].to_vec()].concat());
    let run = desk.run("unpack k.fatbin -o out").fails(1, "k.fatbin: the fatbin at byte 184 is cut short");
    run.fails(1, "cannot read k.fatbin#1(sm_80): it is obfuscated");
    assert_eq!(files_in(&desk, "out"), ["k.2.sm_80.ptx", "k.3.sm_90a.ptx"]);
    assert_has(&desk.run("roundtrip k.fatbin").fails(1, "cut short").out, &["roundtrip: 2 passed, 2 failed"]);
    // The lost module may be for this target too.
    desk.run("strip k.fatbin --arch sm_90a").fails(1, "cut short").fails(1, "choose one with --module");
    desk.run("strip k.fatbin --module 3").ok();
}

#[test]
fn no_command_writes_over_a_binary() {
    let desk = desk_with(&["linked.so", "listing.txt"]);
    for name in ["linked.so", "listing.txt"] {
        desk.run(&format!("fmt --write {name}")).fails(1, "it is a binary or a listing");
        for command in ["fmt", "strip", "roundtrip --print", "extract --kernel fill", "unpack --list"] {
            desk.run(&format!("{command} {name} --module 1 -o {name}")).fails(2, "it is the input");
        }
        assert_eq!(fs::read(desk.path(name)).unwrap(), fixture(name));
    }
    desk.run("fmt --write good.ptx --arch sm_80").fails(2, "cannot be used with");
}

#[test]
#[cfg(unix)]
fn a_binary_or_a_listing_may_come_through_a_pipe() {
    let desk = desk_with(&["zstd.fatbin", "listing.txt"]);
    assert_has(&desk.shell("cat listing.txt | ptxtool roundtrip -").ok(), &["ok <stdin>#4(clear.o,sm_80)"]);
    desk.shell("cat zstd.fatbin | ptxtool unpack - --module 3 -o out").ok();
    assert_eq!(files_in(&desk, "out"), ["stdin.3.sm_100f.ptx"]);
    desk.shell("ptxtool strip - --module 1 -o zstd.fatbin < zstd.fatbin").fails(2, "it is the input");
}

#[test]
fn a_command_says_which_files_of_a_folder_it_leaves_out() {
    let desk = Desk::new();
    desk.write("all/k.so.1", fixture("linked.so"));
    desk.write("all/k.cu", "");
    desk.write("all/k.cuh", "");
    desk.write("all/notes.txt", "");
    desk.write("all/dump.ptx", fixture("lz4.fatbin"));
    let note = "left out: 1 binary (name one to have it read), 2 C++ files (`check --inline` reads them)\n";
    for command in ["check", "roundtrip", "grep --none trap"] {
        assert!(desk.run(&format!("{command} all")).ok().ends_with(note), "{command}");
    }
    for command in ["info", "grep ret", "fmt", "check --format json"] {
        let run = desk.run(&format!("{command} all"));
        assert_eq!((run.code, &*run.err), (0, note), "{command}");
    }
    desk.run("diff all all").fails(0, "left out: 2 binaries");
    fs::remove_file(desk.path("all/dump.ptx")).unwrap();
    desk.run("info all").fails(2, "has no .ptx file").fails(2, note);
    assert!(desk.run("check --inline all").ok().ends_with("left out: 1 binary (name one to have it read)\n"));
}
