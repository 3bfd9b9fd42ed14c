//! Runs one job on many files in parallel, and shows the reports in the files' order.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::mpsc;

use indicatif::ProgressBar;
use rayon::iter::{ParallelBridge, ParallelIterator};

use crate::input::Input;
use crate::output::{Outcome, Output};
use crate::report::{Report, Status};
use crate::style::Palettes;

#[derive(Default)]
pub struct Totals {
    pub files: usize,
    pub failed: usize,
}

pub fn run(
    paths: &[PathBuf],
    output: &mut Output,
    job: impl Fn(&Input, Palettes) -> Result<Report, Report> + Sync,
) -> Totals {
    let (inputs, palettes, mut totals) = (Input::find_all(paths), output.palettes, Totals::default());
    let has_progress = inputs.len() > 1 && output.has_terminal();
    let mut show = |Outcome(report): Outcome| {
        totals.files += 1;
        totals.failed += usize::from(report.status != Status::Good);
        output.show(report);
        !output.is_closed()
    };
    // One file needs no threads, which can take longer to start than the job.
    if let [only] = &inputs[..] {
        crate::heap::prepare(&only.path);
        show(job(only, palettes).into());
        return totals;
    }
    let progress = if has_progress { ProgressBar::new(inputs.len() as u64) } else { ProgressBar::hidden() };
    std::thread::scope(|scope| {
        let (sender, receiver) = mpsc::channel();
        // A send fails once nobody wants the reports, and that ends the work.
        let work = |sender: &mut mpsc::Sender<_>, (index, input)| sender.send((index, job(input, palettes))).ok();
        let numbered = inputs.iter().enumerate();
        scope.spawn(move || numbered.par_bridge().try_for_each_with(sender, work));
        let (mut waiting, mut next) = (BTreeMap::new(), 0);
        for (index, outcome) in receiver {
            progress.inc(1);
            waiting.insert(index, outcome);
            while let Some(outcome) = waiting.remove(&next) {
                next += 1;
                if !progress.suspend(|| show(outcome.into())) {
                    return;
                }
            }
        }
    });
    progress.finish_and_clear();
    totals
}
