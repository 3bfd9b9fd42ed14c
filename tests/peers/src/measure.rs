//! The time and memory of a whole process.

use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use wait4::Wait4;

#[derive(Clone, Copy)]
pub struct Cost {
    pub seconds: f64,
    pub bytes: f64,
}

/// The mean of several runs of `command`, whose words are separated by spaces, on `file`.
pub fn measure(command: &str, file: Option<&Path>, runs: u32) -> Cost {
    let (program, arguments) = command.split_once(' ').unwrap_or((command, ""));
    let start = Instant::now();
    let mut bytes = 0.0;
    for _ in 0..runs {
        let mut process = Command::new(program);
        process.args(arguments.split_whitespace()).args(file).stdout(Stdio::null());
        let usage = process.spawn().expect("the program starts").wait4().expect("the program ends");
        // `fmt --check` finds differences.
        assert!(usage.status.success() || arguments.ends_with("--check"), "{process:?} failed");
        bytes += usage.rusage.maxrss as f64;
    }
    Cost { seconds: start.elapsed().as_secs_f64() / f64::from(runs), bytes: bytes / f64::from(runs) }
}

/// The round with the median ratio. Give both jobs about equal time: a short one would fit into quiet moments.
pub fn in_turns(rounds: usize, first: impl Fn() -> Cost, second: impl Fn() -> Cost) -> (Cost, Cost) {
    let mut rounds: Vec<_> = (0..rounds).map(|_| (first(), second())).collect();
    rounds.sort_by(|a, b| (a.0.seconds / a.1.seconds).total_cmp(&(b.0.seconds / b.1.seconds)));
    rounds[rounds.len() / 2]
}
