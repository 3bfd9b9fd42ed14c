//! Hands a command its inputs, once it is clear that the output spares them. Many files run in parallel, and their
//! reports are shown in the files' order.

use std::collections::BTreeMap;
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::sync::mpsc;

use indicatif::ProgressBar;
use rayon::iter::{ParallelBridge, ParallelIterator};

use super::input::Input;
use super::output::Output;
use super::search::Search;
use crate::render::report::{Outcome, Report, Status};

#[derive(Default)]
pub struct Totals {
    pub files: usize,
    pub failed: usize,
}

/// The input of a command that takes one file.
pub fn single(path: &Path, output: &Output) -> Result<Input, Report> {
    let input = Input::new(path);
    output.protect(std::slice::from_ref(&input))?;
    Ok(input)
}

/// Runs `job` on each file that `paths` stand for. It fails only if the whole run is refused.
pub fn for_each(
    paths: &[PathBuf],
    output: &mut Output,
    job: impl Fn(&Input) -> Outcome + Sync,
) -> Result<Totals, Report> {
    let Search { inputs, warnings } = Search::run(paths);
    output.protect(&inputs)?;
    for warning in warnings {
        output.show(Report::warning(output.palettes.messages, warning));
    }
    let report_on = |input: &Input| job(input).unwrap_or_else(|failure| failure);
    let mut totals = Totals::default();
    if let [only] = &inputs[..] {
        // A small file needs no threads, which can take longer to start than the job.
        let report = report_on(only);
        totals.count(&report);
        output.show(report);
    } else {
        totals = in_parallel(&inputs, output, &report_on);
    }
    Ok(totals)
}

fn in_parallel(inputs: &[Input], output: &mut Output, report_on: &(dyn Fn(&Input) -> Report + Sync)) -> Totals {
    let progress =
        if io::stderr().is_terminal() { ProgressBar::new(inputs.len() as u64) } else { ProgressBar::hidden() };
    let mut totals = Totals::default();
    std::thread::scope(|scope| {
        let (sender, receiver) = mpsc::channel();
        scope.spawn(move || {
            let numbered = inputs.iter().enumerate().par_bridge();
            // A send fails once nobody wants the reports, and that ends the work.
            numbered.try_for_each_with(sender, |sender, (index, input)| sender.send((index, report_on(input))).ok())
        });
        let mut waiting = BTreeMap::new();
        for (index, report) in receiver {
            progress.inc(1);
            waiting.insert(index, report);
            while let Some(report) = waiting.remove(&totals.files) {
                totals.count(&report);
                progress.suspend(|| output.show(report));
                if output.is_cut_short() {
                    return;
                }
            }
        }
    });
    progress.finish_and_clear();
    totals
}

impl Totals {
    fn count(&mut self, report: &Report) {
        self.files += 1;
        if report.status != Status::Good {
            self.failed += 1;
        }
    }
}
