//! Runs a command that reports errors and warnings: its settings, inputs, baseline, formats, summary and exit code.
//!
//! Such a command flattens [`Reporting`] into its arguments, and says only how to get the diagnostics of one input:
//!
//! ```text
//! let reporter = Reporter::new("name", &args.reporting, output)?;
//! let warnings = reporter.warnings(ON_BY_DEFAULT);
//! let files = reporter.files(Wanted::Ptx, output)?;
//! reporter.run(files, output, |input| Ok(diagnose(input.skim(spec, palette)?, warnings)), || more_summary_lines())
//! ```
//!
//! The library applies the comments that silence a warning, since it knows which statement a warning is about.
//!
//! `config` reads the project's settings, `exclusions` decides which files to leave out, and `baseline` holds the known
//! findings. `formats` renders diagnostics, with the help of `github` and `sarif`. `paths` relates files to folders.

mod baseline;
mod config;
mod exclusions;
mod formats;
mod github;
mod paths;
mod sarif;

use std::path::{Path, PathBuf};

use baseline::{Baseline, Comparison};
use config::Config;
use exclusions::Exclusions;
pub use exclusions::Glob;
use ptx_instr::diagnostic::{Diagnostics, Severity, Warnings};

use crate::args::reporting::{Format, Reporting};
use crate::io::batch::{self, Totals};
use crate::io::input::Input;
use crate::io::output::Output;
use crate::io::search::Wanted;
use crate::io::signals;
use crate::render::report::{Outcome, Report, Status};
use crate::render::style::{Palette, counted};

/// One run of a command that reports errors and warnings.
pub struct Reporter<'a> {
    args: &'a Reporting,
    config: Config,
    baseline: Option<Baseline>,
    palette: Palette,
}

/// The files of a run.
pub struct Files {
    pub inputs: Vec<Input>,
    /// Whether a binary among the inputs stands for its modules. It does unless a command clears this.
    pub may_be_binaries: bool,
    /// How many paths a pattern of `exclude` left out.
    excluded: usize,
}

/// What the end of the run needs to know about one input.
#[derive(Default)]
struct Reported {
    warnings: usize,
    comparison: Option<Comparison>,
    sarif: sarif::Entries,
}

impl<'a> Reporter<'a> {
    /// Reads the project's settings and its baseline. Each `command` has entries of its own in the baseline.
    pub fn new(command: &'static str, args: &'a Reporting, output: &Output) -> Result<Self, Report> {
        let config = match &args.config {
            Some(path) => Config::read(path, output)?,
            None if args.no_config => Config::default(),
            None => Config::find(output)?,
        };
        let baseline = Baseline::for_run(command, args, &config, output)?;
        Ok(Self { args, config, baseline, palette: output.palettes.messages })
    }

    pub fn config(&self) -> &Config {
        &self.config
    }

    /// The warnings to give: `default`, adjusted by the settings and then by the command line.
    pub fn warnings(&self, default: Warnings) -> Warnings {
        default.adjusted(&self.config.warn, &self.config.allow).adjusted(&self.args.warn, &self.args.allow)
    }

    /// Whether the command line names no path.
    pub fn is_whole_project(&self) -> bool {
        self.args.paths.is_empty()
    }

    /// Whether a baseline is read or written. It needs every error, not only the first hundred of an input.
    pub fn has_baseline(&self) -> bool {
        self.baseline.is_some()
    }

    /// The files that the command line names, or else those of the project, without the excluded ones.
    pub fn files(&self, wanted: Wanted, output: &mut Output) -> Result<Files, Report> {
        let paths = self.paths();
        let mut exclusions = self.exclusions(&paths)?;
        let inputs = batch::find_files_except(&paths, wanted, &mut |path| exclusions.excludes(path), output)?;
        // A commit hook names the changed files, and all of those may well be excluded.
        if inputs.is_empty() && paths.iter().any(|path| path.is_dir()) {
            let message = "there is nothing to read: every path is excluded";
            return Err(Report::error(Status::Trouble, self.palette, message));
        }
        Ok(Files { inputs, may_be_binaries: true, excluded: exclusions.count() })
    }

    /// Adds those of `found` that are not excluded, and that lie in a folder of the run or beside one of its files.
    pub fn add_found_files(&self, files: &mut Files, found: &[&Path], output: &mut Output) -> Result<(), Report> {
        if found.is_empty() {
            return Ok(());
        }
        let paths = self.paths();
        let folders = paths.iter().filter_map(|path| if path.is_dir() { Some(&**path) } else { path.parent() });
        let folders: Vec<_> =
            folders.filter_map(|it| Some((it, Path::new(".").join(it).canonicalize().ok()?))).collect();
        let as_named = |path: &&Path| {
            let path = path.canonicalize().ok()?;
            folders.iter().find_map(|(named, folder)| Some(named.join(path.strip_prefix(folder).ok()?)))
        };
        let mut within: Vec<_> = found.iter().filter_map(as_named).collect();
        within.sort();
        let mut exclusions = self.exclusions(&paths)?;
        files.inputs.extend(batch::find_files_except(&within, Wanted::Ptx, &mut |it| exclusions.excludes(it), output)?);
        Ok(())
    }

    fn paths(&self) -> Vec<PathBuf> {
        if self.is_whole_project() { self.config.project_paths() } else { self.args.paths.clone() }
    }

    fn exclusions(&self, paths: &[PathBuf]) -> Result<Exclusions<'_>, Report> {
        Exclusions::new(&self.args.exclude, &self.config, if self.is_whole_project() { paths } else { &[] })
            .map_err(|message| Report::error(Status::Trouble, self.palette, message))
    }

    /// Runs `diagnose` on each input in parallel, and shows what is not in the baseline. `more_summary` is called at
    /// the end, for the command's own lines of the summary.
    pub fn run(
        &self,
        files: Files,
        output: &mut Output,
        diagnose: impl Fn(&Input) -> Result<Diagnostics, Report> + Sync,
        more_summary: impl FnOnce() -> String,
    ) -> Outcome {
        let _signals = self.args.write_baseline.then(signals::watch);
        let job = |input: &Input| {
            Ok(match diagnose(input) {
                Ok(diagnostics) => self.report(input, diagnostics),
                Err(failure) => {
                    (Reported { sarif: sarif::Entries::of_failure(&failure), ..Reported::default() }, failure)
                }
            })
        };
        let (reported, totals) = if files.may_be_binaries && !files.inputs.is_empty() {
            batch::collect_from_files(files.inputs, &self.args.selection, output, |_| {}, job)?
        } else {
            batch::collect_from(files.inputs, output, job)
        };

        let mut details = more_summary();
        if files.excluded > 0 {
            details += &format!("excluded: {}\n", counted(files.excluded, "path"));
        }
        if let Some(baseline) = &self.baseline {
            let comparisons: Vec<_> = reported.iter().filter_map(|it| it.comparison.as_ref()).collect();
            details += &baseline.finish(&comparisons, self.palette)?;
        }
        details += &output.take_left_out();
        Ok(match self.args.format {
            Format::Json => Report { messages: details, ..Report::default() },
            Format::Sarif => {
                let log = sarif::log(reported.into_iter().map(|it| it.sarif));
                Report { messages: details, ..Report::result(log) }
            }
            Format::Human | Format::Short | Format::Github => {
                Report::result(self.totals_line(&totals, reported.iter().map(|it| it.warnings).sum()) + &details)
            }
        })
    }

    fn report(&self, input: &Input, mut diagnostics: Diagnostics) -> (Reported, Report) {
        let comparison = self.baseline.as_ref().map(|baseline| baseline.remove_known(input, &mut diagnostics));
        let warnings = diagnostics.count(Severity::Warning);
        let mut report = formats::report(input, &diagnostics, self.args.format, self.palette);
        if warnings > 0 && self.denies_warnings() {
            report.status = Status::InvalidInput;
        }
        let sarif = (self.args.format == Format::Sarif).then(|| sarif::Entries::of(input, &diagnostics));
        (Reported { warnings, comparison, sarif: sarif.unwrap_or_default() }, report)
    }

    fn denies_warnings(&self) -> bool {
        self.args.deny_warnings || self.config.deny_warnings
    }

    fn totals_line(&self, totals: &Totals, warnings: usize) -> String {
        let failure = if self.denies_warnings() { "errors or warnings" } else { "errors" };
        let warnings = if warnings == 0 { String::new() } else { format!(", {}", counted(warnings, "warning")) };
        format!("{} checked, {} with {failure}{warnings}\n", counted(totals.files, "file"), totals.failed)
    }
}
