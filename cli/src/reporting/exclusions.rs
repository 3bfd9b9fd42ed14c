//! Decides which paths a run leaves out: those that match a pattern of `exclude`, and in a run on the whole project
//! also those that are hidden or that Git ignores.

use std::path::{Component, Path, PathBuf};
use std::str::FromStr;

use ignore::gitignore::{Gitignore, GitignoreBuilder};
use ignore::{IncrementalIgnore, WalkBuilder};
use serde::Deserialize;

use super::config::Config;
use super::paths;
use crate::render::style::printable;

/// A valid pattern in the syntax of `.gitignore`.
#[derive(Clone, Deserialize)]
#[serde(try_from = "String")]
pub struct Glob(String);

impl FromStr for Glob {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        // Git would match nothing with `./build`, but that is how a shell completes the name.
        let glob = Self(text.strip_prefix("./").map_or_else(|| text.into(), |rest| format!("/{rest}")));
        matcher(std::slice::from_ref(&glob)).map(|_| glob)
    }
}

impl TryFrom<String> for Glob {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

pub struct Exclusions<'a> {
    of_command_line: Gitignore,
    of_config: Gitignore,
    config_folder: &'a Path,
    /// For each folder of the project, what is hidden or ignored in it.
    ignored: Vec<IncrementalIgnore>,
    count: usize,
}

impl<'a> Exclusions<'a> {
    /// `project` has the project's paths, and is empty if the command line names the inputs.
    pub fn new(globs: &[Glob], config: &'a Config, project: &[PathBuf]) -> Result<Self, String> {
        // Only the ignore files in the repository count, so that every checkout gets the same result.
        let ignored_in = |folder: &PathBuf| {
            WalkBuilder::new(folder).ignore(false).git_global(false).git_exclude(false).build_matchers()
        };
        Ok(Self {
            of_command_line: matcher(globs)?,
            of_config: matcher(&config.exclude)?,
            config_folder: &config.folder,
            ignored: project.iter().filter(|path| path.is_dir()).flat_map(ignored_in).collect(),
            count: 0,
        })
    }

    /// Whether to leave out this file or folder.
    pub fn excludes(&mut self, path: &Path) -> bool {
        if self.is_ignored(path) {
            return true;
        }
        let is_excluded = self.matches_a_pattern(path);
        self.count += usize::from(is_excluded);
        is_excluded
    }

    /// How many paths have matched a pattern.
    pub fn count(&self) -> usize {
        self.count
    }

    /// Whether the path is hidden or ignored in the innermost of the project's folders that holds it.
    fn is_ignored(&mut self, path: &Path) -> bool {
        let holders = self.ignored.iter_mut().filter_map(|it| Some((path.strip_prefix(it.root()).ok()?, it)));
        let innermost = holders.min_by_key(|(inner, _)| inner.as_os_str().len());
        innermost.is_some_and(|(inner, ignored)| ignored.matched(inner, path.is_dir()).is_ignore())
    }

    fn matches_a_pattern(&self, path: &Path) -> bool {
        if self.of_command_line.is_empty() && self.of_config.is_empty() {
            return false;
        }
        let matches = |patterns: &Gitignore, relative: PathBuf| {
            relative.file_name().is_some() && patterns.matched_path_or_any_parents(relative, path.is_dir()).is_ignore()
        };
        // A path outside the current folder is matched as it was written, without its root.
        let as_written = || path.components().filter(|it| matches!(it, Component::Normal(_) | Component::ParentDir));
        matches(&self.of_command_line, paths::within(path, Path::new("")).unwrap_or_else(|| as_written().collect()))
            || paths::within(path, self.config_folder).is_some_and(|relative| matches(&self.of_config, relative))
    }
}

fn matcher(globs: &[Glob]) -> Result<Gitignore, String> {
    let describe = |error: ignore::Error| printable(&error.to_string());
    let mut builder = GitignoreBuilder::new(".");
    builder.allow_unclosed_class(false);
    for Glob(pattern) in globs {
        builder.add_line(None, pattern).map_err(describe)?;
    }
    builder.build().map_err(describe)
}
