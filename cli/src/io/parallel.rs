//! Runs a job on many inputs at once, and shows their reports in the inputs' order.

use std::collections::BTreeMap;
use std::io::{self, IsTerminal};
use std::sync::mpsc;

use indicatif::ProgressBar;
use rayon::iter::{ParallelBridge, ParallelIterator};

use super::input::Input;
use super::output::Output;
use crate::render::report::{Report, Status};

/// How many inputs there were, and how many failed. Each module of a binary counts as a file, and so does each damaged
/// place.
#[derive(Default)]
pub struct Totals {
    pub files: usize,
    pub failed: usize,
}

/// The result of a job on one input: its data and a report that may have warnings, or the report of its failure.
pub type JobResult<T> = Result<(T, Report), Report>;

/// Gathers the data and the totals of finished jobs.
struct Collector<T> {
    data: Vec<T>,
    totals: Totals,
}

/// Runs `job` on one input, on this thread. For a small file, starting other threads can take longer than the job.
pub(super) fn run_one<T>(input: &Input, output: &mut Output, job: impl Fn(&Input) -> JobResult<T>) -> (Vec<T>, Totals) {
    let mut collector = Collector::new();
    output.show(collector.add(job(input)));
    (collector.data, collector.totals)
}

/// Runs `job` on the inputs that `expand` makes of each of `files`. A file is expanded only when its turn comes, and a
/// thread takes one input at a time. So few files are open, and few modules in memory.
pub(super) fn run_all<T: Send>(
    files: Vec<Input>,
    expand: &(dyn Fn(Input) -> Vec<Input> + Sync),
    output: &mut Output,
    job: &(dyn Fn(&Input) -> JobResult<T> + Sync),
) -> (Vec<T>, Totals) {
    let progress =
        &if io::stderr().is_terminal() { ProgressBar::new(files.len() as u64) } else { ProgressBar::hidden() };
    let inputs = files.into_iter().flat_map(|file| {
        let inputs = expand(file);
        progress.inc_length(inputs.len() as u64);
        progress.dec_length(1);
        inputs
    });
    let mut collector = Collector::new();
    std::thread::scope(|scope| {
        // The channel is bounded, so that results do not pile up when the reader of the output is slow.
        let (sender, receiver) = mpsc::sync_channel(4 * rayon::current_num_threads());
        scope.spawn(move || {
            let numbered = inputs.enumerate().par_bridge();
            // A send fails once nobody wants the reports, and that ends the work.
            numbered.try_for_each_with(sender, |sender, (index, input)| sender.send((index, job(&input))).ok())
        });
        let mut waiting = BTreeMap::new();
        for (index, result) in receiver {
            progress.inc(1);
            waiting.insert(index, result);
            while let Some(result) = waiting.remove(&collector.totals.files) {
                progress.suspend(|| output.show(collector.add(result)));
                if output.is_cut_short() {
                    return;
                }
            }
        }
    });
    progress.finish_and_clear();
    (collector.data, collector.totals)
}

impl<T> Collector<T> {
    fn new() -> Self {
        Self { data: Vec::new(), totals: Totals::default() }
    }

    /// Keeps a job's data, counts it, and returns its report.
    fn add(&mut self, result: JobResult<T>) -> Report {
        let report = match result {
            Ok((data, report)) => {
                self.data.push(data);
                report
            }
            Err(failure) => failure,
        };
        self.totals.files += 1;
        if report.status != Status::Good {
            self.totals.failed += 1;
        }
        report
    }
}
