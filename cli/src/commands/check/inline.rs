//! Checks the inline assembly of source files, and counts the checked and skipped statements for the summary.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use ptx_instr::asm::{self, CppProject, Language, SkipKind, Skipped};
use ptx_instr::diagnostic::Diagnostics;
use ptx_instr::spec::Spec;

use super::Settings;
use crate::io::input::Input;
use crate::io::search::has_extension;
use crate::render::report::{Report, Status};
use crate::render::style::{Palette, counted};

/// The source files of a run.
pub struct Sources<'a> {
    settings: &'a Settings,
    project: CppProject,
    /// The counts of all files so far, shared by the threads. `None` until a file is source code.
    counts: Mutex<Option<Counts>>,
}

#[derive(Default)]
struct Counts {
    checked: usize,
    skipped: Vec<SkipKind>,
    not_held_against_target: usize,
    /// For `--show-skipped`: the lines that list a file's statements, by the file's name.
    listed: BTreeMap<String, String>,
}

impl<'a> Sources<'a> {
    /// Reads the headers of the C++ files among `inputs`.
    pub fn new(settings: &'a Settings, inputs: &[Input]) -> Self {
        let mut sources = Self { settings, project: CppProject::default(), counts: Mutex::default() };
        let is_cpp_file = |input: &&Input| input.is_file() && sources.language_of(input) == Some(Language::Cpp);
        let files: Vec<PathBuf> = inputs.iter().filter(is_cpp_file).map(|input| input.path.clone()).collect();
        let defines: Vec<_> = settings.defines.iter().map(|it| format!("{}={}", it.name, it.value)).collect();
        sources.project = CppProject::new(&files, &defines);
        sources
    }

    /// The included files that no search of a folder would find, since their names do not say that they are C++.
    pub fn included_files(&self) -> Vec<&Path> {
        let has_other_name = |path: &&Path| Language::of_path(path).is_none() && !has_extension(path, &["ptx"]);
        self.project.found_files().filter(has_other_name).collect()
    }

    /// The language of an input. `None` for PTX.
    pub fn language_of(&self, input: &Input) -> Option<Language> {
        let is_cpp = || self.settings.inline || input.is_file() && self.project.contains(&input.path);
        let by_name = Language::of_path(&input.path);
        by_name.or_else(|| (!has_extension(&input.path, &["ptx"]) && is_cpp()).then_some(Language::Cpp))
    }

    /// Checks one source file, counts its statements, and returns its errors and warnings.
    pub fn check(
        &self,
        input: &Input,
        language: Language,
        spec: &Spec,
        palette: Palette,
    ) -> Result<Diagnostics, Report> {
        if self.settings.syntax_only {
            let message = format!("--syntax-only is for PTX, and {} is source code", input.name);
            return Err(Report::error(Status::Trouble, palette, message));
        }
        let (source, options) = (spec.source(input.read(palette)?), self.settings.options);
        let report = match language {
            Language::Python => asm::check_python(source, options),
            Language::Rust => asm::check_rust(source, options),
            _ => self.project.check(&input.path, source, options),
        };
        self.count(&input.name, &report);
        Ok(report.faults)
    }

    fn count(&self, name: &str, report: &asm::Report) {
        let mut counts = self.counts.lock().expect("counting does not panic");
        let counts = counts.get_or_insert_default();
        counts.checked += report.checked;
        counts.skipped.extend(report.skipped.iter().map(Skipped::kind));
        counts.not_held_against_target += report.not_held_against_target.len();
        if self.settings.show_skipped {
            let skipped = report.skipped.iter().map(|it| line(name, "skipped", it));
            let not_held =
                report.not_held_against_target.iter().map(|it| line(name, "not held against the target", it));
            counts.listed.insert(name.into(), skipped.chain(not_held).collect());
        }
    }

    /// The lines to add to the summary. Empty if no file was source code.
    pub fn summary(&self) -> String {
        let Some(counts) = &*self.counts.lock().expect("counting does not panic") else { return String::new() };
        let mut summary =
            format!("{} checked, {} skipped", counted(counts.checked, "asm statement"), counts.skipped.len());
        let of_kind = |(kind, words)| {
            let count = counts.skipped.iter().filter(|it| **it == kind).count();
            (count > 0).then(|| format!("{count} {words}"))
        };
        let kinds = [(SkipKind::Dead, "in dead branches"), (SkipKind::Foreign, "not PTX")];
        let kinds: Vec<_> = kinds.into_iter().filter_map(of_kind).collect();
        if !kinds.is_empty() {
            summary += &format!(" ({})", kinds.join(", "));
        }
        if let (Some(target), count @ 1..) = (self.settings.options.target, counts.not_held_against_target) {
            summary += &format!(", {count} not held against {target}");
        }
        if !self.settings.show_skipped && counts.skipped.len() + counts.not_held_against_target > 0 {
            summary += " (--show-skipped lists them)";
        }
        counts.listed.values().fold(summary + "\n", |summary, lines| summary + lines)
    }
}

fn line(name: &str, what: &str, skipped: &Skipped) -> String {
    let place = skipped.location();
    format!("{name}:{}:{}: {what}: {}\n", place.line(), place.column(), skipped.reason())
}
