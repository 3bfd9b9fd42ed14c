//! Measures whole processes. `docs/performance.md` has the commands.

mod measure;
mod scaled;

use std::path::Path;
use std::process::{Command, ExitCode};

use measure::{in_turns, measure};
use scaled::Growth;

const USAGE: &str = "usage: ptx-instr-peers PTXTOOL FILE against OTHER_PTXTOOL
       ptx-instr-peers PTXTOOL FILE peers 'COMMAND'...
       ptx-instr-peers PTXTOOL FILE scaling";

const COMMANDS: [&str; 5] = ["roundtrip", "check", "fmt", "info", "strip"];

fn main() -> ExitCode {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    let arguments: Vec<_> = arguments.iter().map(String::as_str).collect();
    let scratch = tempfile::tempdir().expect("a scratch folder");
    match arguments[..] {
        [tool, file, "against", other] => against(tool, other, file.as_ref(), scratch.path()),
        [tool, file, "peers", ref commands @ ..] => peers(tool, commands, file.as_ref()),
        [tool, file, "scaling"] => scaling(tool, file.as_ref(), scratch.path()),
        [scaled::CHILD, growth, source, times, target] => {
            scaled::write(Growth::named(growth), source.as_ref(), times.parse().expect("a number"), target.as_ref());
        }
        _ => {
            eprintln!("{USAGE}");
            return ExitCode::from(2);
        }
    }
    ExitCode::SUCCESS
}

fn size(file: &Path) -> f64 {
    std::fs::metadata(file).expect("the file").len() as f64
}

fn against(tool: &str, other: &str, file: &Path, scratch: &Path) {
    let small = scaled::one_kilobyte(scratch);
    let inputs = [
        ("the file's items ten times", scaled::in_child(Growth::Items, file, 10, scratch), 3, 1),
        ("one huge function", scaled::in_child(Growth::Body, file, 2, scratch), 1, 1),
        ("a small file", small, 40, 40),
    ];
    for (name, input, own_runs, other_runs) in inputs {
        let bytes = size(&input);
        println!("\n{name} ({bytes} bytes): ms, times as fast, peak memory against the file, the other's");
        for command in COMMANDS {
            let (own, other) = in_turns(
                7,
                || measure(&format!("{tool} {command}"), Some(&input), own_runs),
                || measure(&format!("{other} {command}"), Some(&input), other_runs),
            );
            let (milliseconds, gain) = (own.seconds * 1e3, other.seconds / own.seconds);
            println!(
                "  {command:10} {milliseconds:7.1} {gain:6.2} {:8.1} {:8.1}",
                own.bytes / bytes,
                other.bytes / bytes
            );
        }
    }
}

fn peers(tool: &str, commands: &[&str], file: &Path) {
    println!("times as long as `roundtrip`, `check` and `check --syntax-only`; peak memory against the file");
    for peer in commands {
        let first = measure(peer, Some(file), 1);
        // A run of minutes is not repeated.
        let theirs = || if first.seconds > 20.0 { first } else { measure(peer, Some(file), 1) };
        for command in ["roundtrip", "check", "check --syntax-only"] {
            let (own, theirs) = in_turns(3, || measure(&format!("{tool} {command}"), Some(file), 20), theirs);
            print!("{:9.1}", theirs.seconds / own.seconds);
        }
        println!("{:9.1}  {peer}", first.bytes / size(file));
    }
}

fn scaling(tool: &str, file: &Path, scratch: &Path) {
    start_up(tool, scratch);
    let extract = format!("extract --kernel {}", scaled::KERNEL);
    for growth in [Growth::Functions, Growth::Body] {
        println!("ten times the {growth:?}: time, memory");
        let files = [1, 10].map(|times| scaled::in_child(growth, file, times, scratch));
        for command in COMMANDS.into_iter().chain(["fmt --check", "ast", "ast --format json", &extract]) {
            compare_sizes(tool, command, &files[0], &files[1]);
        }
        let [once, tenfold] = files.map(|file| {
            let json = file.with_extension("json");
            let status = Command::new(tool).args(["ast", "--format", "json", "-o"]).args([&json, &file]).status();
            assert!(status.is_ok_and(|status| status.success()));
            json
        });
        compare_sizes(tool, "emit", &once, &tenfold);
    }
}

fn compare_sizes(tool: &str, command: &str, once: &Path, tenfold: &Path) {
    let run = |file: &Path, runs| measure(&format!("{tool} {command}"), Some(file), runs);
    let (once, tenfold) = in_turns(5, || run(once, 10), || run(tenfold, 1));
    println!("  {command:24} {:5.1} {:5.1}", tenfold.seconds / once.seconds, tenfold.bytes / once.bytes);
}

fn start_up(tool: &str, scratch: &Path) {
    let small = scaled::one_kilobyte(scratch);
    let block = scratch.join("ld.txt");
    std::fs::write(&block, include_str!("../../../samples/next/spec/ld.txt")).expect("a scratch file");
    for command in ["check".into(), format!("check --spec {}", block.display())] {
        let (check, version) = in_turns(
            15,
            || measure(&format!("{tool} {command}"), Some(&small), 20),
            || measure(&format!("{tool} --version"), None, 20),
        );
        println!("{command} of a 1 kB file, against --version: {:.2}", check.seconds / version.seconds);
    }
}
