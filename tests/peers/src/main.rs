//! `ptx-instr-peers PTXTOOL PTX_SYNTAX FILE...`, where the second is the program of `cargo install ptx-syntax@0.5.0`.

mod scaled;

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

use wait4::Wait4;

#[derive(Clone, Copy)]
struct Cost {
    seconds: f64,
    bytes: f64,
}

/// The mean of several runs.
fn measure(program: &Path, arguments: &str, file: Option<&Path>, runs: u32) -> Cost {
    let (start, mut bytes) = (Instant::now(), 0.0);
    for _ in 0..runs {
        let mut command = Command::new(program);
        let mut child =
            command.args(arguments.split(' ')).args(file).stdout(Stdio::null()).spawn().expect("the program starts");
        let usage = child.wait4().expect("the program ends");
        // `fmt --check` finds differences.
        assert!(usage.status.success() || arguments.ends_with("--check"), "{command:?} failed");
        bytes += usage.rusage.maxrss as f64;
    }
    Cost { seconds: start.elapsed().as_secs_f64() / f64::from(runs), bytes: bytes / f64::from(runs) }
}

/// The round with the median ratio. Give both jobs about equal time: a short one would fit into quiet moments.
fn in_turns(rounds: usize, first: impl Fn() -> Cost, second: impl Fn() -> Cost) -> (Cost, Cost) {
    let mut rounds: Vec<_> = (0..rounds).map(|_| (first(), second())).collect();
    rounds.sort_by(|a, b| (a.0.seconds / a.1.seconds).total_cmp(&(b.0.seconds / b.1.seconds)));
    rounds[rounds.len() / 2]
}

fn main() {
    let arguments: Vec<_> = std::env::args_os().skip(1).map(PathBuf::from).collect();
    if let [kind, source, times, target] = &arguments[..]
        && kind.to_string_lossy().starts_with("--")
    {
        return scaled::write(
            &kind.to_string_lossy(),
            source,
            times.to_string_lossy().parse().expect("a number"),
            target,
        );
    }
    let [tool, peer, files @ ..] = &arguments[..] else { panic!("usage: ptx-instr-peers PTXTOOL PTX_SYNTAX FILE...") };
    let scratch = tempfile::tempdir().expect("a scratch folder");
    let small = scratch.path().join("small.ptx");
    std::fs::write(&small, scaled::one_kilobyte()).expect("a scratch file");
    let (check, version) =
        in_turns(15, || measure(tool, "check", Some(&small), 20), || measure(tool, "--version", None, 20));
    println!("check of a 1 kB file against --version: {:.2} times", check.seconds / version.seconds);
    let block = scratch.path().join("ld.txt");
    std::fs::write(&block, include_str!("../../../samples/next/spec/ld.txt")).expect("a scratch file");
    let (loading, version) = in_turns(
        15,
        || measure(tool, &format!("check {} --spec", small.display()), Some(&block), 20),
        || measure(tool, "--version", None, 20),
    );
    println!("the same with --spec ld.txt: {:.2} times", loading.seconds / version.seconds);

    for file in files {
        let size = std::fs::metadata(file).expect("the file").len() as f64;
        let (ours, theirs) = in_turns(
            9,
            || measure(tool, "check --syntax-only", Some(file), 50),
            || measure(peer, "parse-file", Some(file), 1),
        );
        println!("\n{}", file.display());
        println!("  {:.1} ms, {:.0} times as fast as ptx-syntax", ours.seconds * 1e3, theirs.seconds / ours.seconds);
        println!("  peak memory {:.1} times the file; ptx-syntax {:.0} times", ours.bytes / size, theirs.bytes / size);
        for kind in ["--functions", "--body"] {
            println!("  ten times the {}: time, memory", &kind[2..]);
            scaling(tool, [1, 10].map(|times| scaled::in_child(kind, file, times, scratch.path())));
        }
    }
}

fn scaling(tool: &Path, files: [PathBuf; 2]) {
    let compare = |command: &str, files: &[PathBuf; 2]| {
        let run = |file: &Path, runs| measure(tool, command, Some(file), runs);
        let (once, tenfold) = in_turns(5, || run(&files[0], 10), || run(&files[1], 1));
        println!("    {command:24} {:5.1} {:5.1}", tenfold.seconds / once.seconds, tenfold.bytes / once.bytes);
    };
    let extract = format!("extract --kernel {}", scaled::KERNEL);
    for command in ["roundtrip", "check", "fmt", "fmt --check", "info", "ast", "ast --format json", "strip", &extract] {
        compare(command, &files);
    }
    let stored = files.map(|file| {
        let json = file.with_extension("json");
        let status = Command::new(tool).args(["ast", "--format", "json", "-o"]).args([&json, &file]).status();
        assert!(status.is_ok_and(|status| status.success()));
        json
    });
    compare("emit", &stored);
}
