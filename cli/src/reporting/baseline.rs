//! The baseline: a file of known findings, which are not reported again.
//!
//! A finding is known by its file, its code and the text of its line. So it stays known when its line moves, or when a
//! new release words its message differently. The file has a sorted line of JSON for each finding, which merges well.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use ptx_instr::diagnostic::{Diagnostic, Diagnostics};
use serde::{Deserialize, Serialize};

use super::config::Config;
use super::paths;
use crate::args::reporting::Reporting;
use crate::io::batch;
use crate::io::destination::{Destination, write_error};
use crate::io::input::Input;
use crate::io::output::Output;
use crate::parse;
use crate::render::json;
use crate::render::report::{Report, Status};
use crate::render::style::{Palette, counted, printable, printable_path};

const DEFAULT_FILE: &str = "ptxtool-baseline.jsonl";

pub struct Baseline {
    path: PathBuf,
    command: &'static str,
    /// Whether this run records its findings, instead of comparing them.
    is_written: bool,
    known: BTreeMap<Subject, Vec<Finding>>,
}

/// An input of a command.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Deserialize, Serialize)]
struct Subject {
    /// The path from the baseline's folder, or `-`.
    file: String,
    /// The number of the module, if the file is a binary.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    module: Option<usize>,
    command: String,
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Deserialize, Serialize)]
struct Finding {
    code: String,
    /// The source line, with single spaces between its words.
    text: String,
}

/// A line of the file.
#[derive(Deserialize, Serialize)]
struct Entry {
    #[serde(flatten)]
    subject: Subject,
    #[serde(flatten)]
    finding: Finding,
}

/// How the findings of one input compare with the baseline.
pub struct Comparison {
    subject: Subject,
    /// The findings that were not reported.
    known: Vec<Finding>,
    /// How many of the baseline's findings the input did not have.
    gone: usize,
}

impl Baseline {
    /// Reads the baseline that the command line or the settings name, or else the default one if it exists.
    pub fn for_run(
        command: &'static str,
        args: &Reporting,
        config: &Config,
        output: &Output,
    ) -> Result<Option<Self>, Report> {
        let named = args.baseline.clone().or_else(|| config.baseline.as_ref().map(|path| config.folder.join(path)));
        let is_named = named.is_some();
        let path = named.unwrap_or_else(|| config.folder.join(DEFAULT_FILE));
        if args.no_baseline || !(is_named || args.write_baseline || path.exists()) {
            return Ok(None);
        }
        if path == Path::new("-") || path.exists() && !path.is_file() {
            let message = format!("the baseline {} is not a regular file", printable_path(&path));
            return Err(Report::error(Status::Trouble, output.palettes.messages, message));
        }
        // A file that will be replaced is read too, so that nothing but a baseline is ever overwritten.
        let known = if args.write_baseline && !path.exists() { BTreeMap::new() } else { read(&path, output)? };
        Ok(Some(Self { path, command, is_written: args.write_baseline, known }))
    }

    /// Takes the known findings out of `diagnostics`, each as often as the baseline has it. If the baseline is being
    /// written, all are known.
    pub fn remove_known(&self, input: &Input, diagnostics: &mut Diagnostics) -> Comparison {
        let subject = self.subject(input);
        let mut unmatched = BTreeMap::<&Finding, usize>::new();
        for finding in self.known.get(&subject).into_iter().flatten() {
            *unmatched.entry(finding).or_default() += 1;
        }
        let mut known = Vec::new();
        diagnostics.retain(|diagnostic| {
            let finding = Finding::of(diagnostic);
            match unmatched.get_mut(&finding) {
                Some(count @ 1..) => *count -= 1,
                _ if self.is_written => {}
                _ => return true,
            }
            known.push(finding);
            false
        });
        Comparison { subject, known, gone: unmatched.values().sum() }
    }

    /// Writes the baseline if the run asks for that, and returns the line for the summary.
    pub fn finish(&self, comparisons: &[&Comparison], palette: Palette) -> Result<String, Report> {
        let known = counted(comparisons.iter().map(|it| it.known.len()).sum(), "finding");
        let name = printable_path(&self.path);
        if self.is_written {
            let written =
                Destination::resolve(&self.path).and_then(|it| it.write(self.updated(comparisons).as_bytes()));
            written.map_err(|error| write_error(&self.path, &error, palette))?;
            return Ok(format!("baseline: {known} recorded in {name}\n"));
        }
        let gone = match comparisons.iter().map(|it| it.gone).sum::<usize>() {
            0 => String::new(),
            count => format!(", and {count} no longer found (--write-baseline updates it)"),
        };
        Ok(format!("baseline: {known} known from {name}{gone}\n"))
    }

    /// The new text of the file. It keeps the entries of other inputs and other commands, unless their file is gone.
    fn updated(&self, comparisons: &[&Comparison]) -> String {
        let kept = self.known.iter().filter(|(subject, _)| self.folder().join(&subject.file).exists());
        let mut subjects: BTreeMap<_, _> = kept.collect();
        subjects.extend(comparisons.iter().map(|it| (&it.subject, &it.known)));
        let mut entries: Vec<_> =
            subjects.iter().flat_map(|(subject, all)| all.iter().map(|it| (*subject, it))).collect();
        entries.sort();
        entries
            .into_iter()
            .map(|(subject, it)| json::line(&Entry { subject: subject.clone(), finding: it.clone() }))
            .collect()
    }

    fn subject(&self, input: &Input) -> Subject {
        let file = if input.is_stdin() { input.path.clone() } else { paths::relative(&input.path, self.folder()) };
        let module = input.embedded().map(|module| module.number());
        Subject { file: paths::with_slashes(&file), module, command: self.command.into() }
    }

    fn folder(&self) -> &Path {
        self.path.parent().unwrap_or(&self.path)
    }
}

impl Finding {
    fn of(diagnostic: &Diagnostic) -> Self {
        let words: Vec<_> = diagnostic.location().source_line().split_whitespace().collect();
        Self { code: diagnostic.code().as_str().into(), text: words.join(" ") }
    }
}

fn read(path: &Path, output: &Output) -> Result<BTreeMap<Subject, Vec<Finding>>, Report> {
    let palette = output.palettes.messages;
    let file = batch::whole_file(path, output)?;
    let mut known = BTreeMap::<_, Vec<_>>::new();
    for entry in serde_json::Deserializer::from_str(&parse::decode(&file.read(palette)?)).into_iter() {
        let Entry { subject, finding } = entry.map_err(|error| {
            let message = format!("{} is not a baseline: {}", file.name, printable(&error.to_string()));
            Report::error(Status::Trouble, palette, message)
        })?;
        known.entry(subject).or_default().push(finding);
    }
    Ok(known)
}
