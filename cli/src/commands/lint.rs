//! `ptxtool lint`: runs the lints on each module, and counts the kernels that they could not analyse in full.
//!
//! [`crate::reporting`] finds the inputs and shows the findings.

use std::collections::BTreeMap;
use std::sync::Mutex;

use ptx_instr::diagnostic::{Diagnostics, Warnings};
use ptx_instr::lint::{Gap, Options, Reason, lint};
use ptx_instr::names::short_name;
use ptx_instr::spec::Spec;

use crate::args::lint::Lint;
use crate::io::input::Input;
use crate::io::output::Output;
use crate::io::search::Wanted;
use crate::render::kernel_name::{self, Choice};
use crate::render::report::{Outcome, Report, Status};
use crate::render::style::{counted, printable};
use crate::reporting::Reporter;

/// What the summary needs to know about all inputs.
#[derive(Default)]
struct Tally {
    kernels: usize,
    /// Each gap with the name of its input.
    gaps: Vec<(String, Gap)>,
    choices: Vec<(Choice, ())>,
}

pub fn run(args: &Lint, spec: &Spec, output: &mut Output) -> Outcome {
    let palette = output.palettes.messages;
    let reporter = Reporter::new("lint", &args.reporting, output)?;
    let mut options = Options::default();
    (options.block, options.warnings, options.parallel) = (args.block, reporter.warnings(Warnings::LINTS), true);
    let files = reporter.files(Wanted::Ptx, output)?;

    let tally = Mutex::new(Tally::default());
    let tallied = || tally.lock().expect("no thread panics while it counts");
    let diagnose = |input: &Input| {
        let module = match input.skim(spec, palette)?.to_module() {
            Ok(module) => module,
            Err(error) => return Ok(error.diagnostics().clone()),
        };
        let mut options = options.clone();
        if let Some(wanted) = &args.kernel {
            let choice = Choice::in_module(&module, wanted);
            let chosen = module.kernels().filter(|kernel| choice.takes(&kernel.name));
            options.kernels = Some(chosen.map(|kernel| kernel.name.to_string()).collect());
            tallied().choices.push((choice, ()));
        }
        Ok(match lint(&module, &options) {
            Ok(report) => {
                let mut tally = tallied();
                tally.kernels += report.kernels;
                tally.gaps.extend(report.gaps.into_iter().map(|gap| (input.name.clone(), gap)));
                report.findings
            }
            Err(error) => Diagnostics::from(*error),
        })
    };
    let summary = reporter.run(files, output, diagnose, || tallied().summary(args.show_gaps))?;
    let choices = std::mem::take(&mut tallied().choices);
    if let Some(wanted) = args.kernel.as_ref().filter(|_| !choices.is_empty()) {
        kernel_name::closest(choices, &args.reporting.paths, wanted)
            .map_err(|message| Report::error(Status::InvalidInput, palette, message))?;
    }
    Ok(summary)
}

impl Tally {
    fn summary(&mut self, lists_gaps: bool) -> String {
        let kernels = counted(self.kernels, "kernel");
        if self.gaps.is_empty() {
            return format!("{kernels} analysed in full\n");
        }
        self.gaps.sort_by(|(a, first), (b, second)| (a, first.line).cmp(&(b, second.line)));
        let mut by_reason = BTreeMap::<Reason, Vec<_>>::new();
        for (input, gap) in &self.gaps {
            by_reason.entry(gap.reason).or_default().push((input, gap));
        }
        let hint = if lists_gaps { "" } else { " (--show-gaps lists them)" };
        let mut summary = format!("{kernels} analysed, {} of them only in part{hint}:\n", self.gaps.len());
        for (reason, gaps) in by_reason {
            let remedy = if reason == Reason::UnknownBlock { "; give it with --block" } else { "" };
            summary += &format!("  {}: {reason}{remedy}\n", gaps.len());
            for (input, gap) in gaps.into_iter().filter(|_| lists_gaps) {
                let (line, kernel) = (gap.line.unwrap_or(1), printable(&short_name(&gap.kernel)));
                summary += &format!("    {input}:{line}: {kernel}\n");
            }
        }
        summary
    }
}
