//! Finds and reads a project's settings: a `ptxtool.toml`, or the table `[tool.ptxtool]` of a `pyproject.toml`.

use std::path::{Path, PathBuf};
use std::str::FromStr;

use ptx_instr::PtxParseError;
use ptx_instr::ast::{Architecture, Version};
use ptx_instr::check::Mode;
use ptx_instr::diagnostic::{LineIndex, Warnings};
use serde::de::{DeserializeOwned, Error};
use serde::{Deserialize, Deserializer};

use super::Glob;
use crate::args::check::Define;
use crate::args::parse_word;
use crate::io::batch;
use crate::io::output::Output;
use crate::parse;
use crate::render::report::{Report, Status};
use crate::render::style::{printable, printable_path};

const OWN_FILE: &str = "ptxtool.toml";
const PYTHON_FILE: &str = "pyproject.toml";

/// A project's settings. Most have the name and the meaning of an option.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case", expecting = "a table of settings")]
pub struct Config {
    /// The folder of the settings file, which the paths and patterns in it start from. Empty for the current folder.
    #[serde(skip)]
    pub(super) folder: PathBuf,
    paths: Vec<PathBuf>,
    pub(super) exclude: Vec<Glob>,
    pub define: Vec<Define>,
    #[serde(deserialize_with = "word")]
    pub target: Option<Architecture>,
    #[serde(deserialize_with = "word")]
    pub ptx_version: Option<Version>,
    #[serde(deserialize_with = "mode")]
    pub mode: Option<Mode>,
    #[serde(deserialize_with = "warnings")]
    pub(super) warn: Vec<Warnings>,
    #[serde(deserialize_with = "warnings")]
    pub(super) allow: Vec<Warnings>,
    pub(super) deny_warnings: bool,
    pub(super) baseline: Option<PathBuf>,
}

#[derive(Deserialize)]
struct PythonProject {
    tool: Option<PythonTools>,
}

#[derive(Deserialize)]
struct PythonTools {
    ptxtool: Option<Config>,
}

impl Config {
    /// The settings in the current folder, or else in the nearest one above it that has any.
    pub(super) fn find(output: &Output) -> Result<Self, Report> {
        let depth = std::env::current_dir().map_or(1, |current| current.ancestors().count());
        let folders = std::iter::successors(Some(PathBuf::new()), |folder| Some(folder.join(".."))).take(depth);
        for path in folders.flat_map(|folder| [folder.join(OWN_FILE), folder.join(PYTHON_FILE)]) {
            if path.is_file()
                && let Some(config) = Self::read_if_any(&path, output)?
            {
                return Ok(config);
            }
        }
        Ok(Self::default())
    }

    /// The settings in the file that `--config` names.
    pub(super) fn read(path: &Path, output: &Output) -> Result<Self, Report> {
        Self::read_if_any(path, output)?.ok_or_else(|| {
            let message = format!("{} has no table [tool.ptxtool]", printable_path(path));
            Report::error(Status::Trouble, output.palettes.messages, message)
        })
    }

    /// `None` for a `pyproject.toml` without our table.
    fn read_if_any(path: &Path, output: &Output) -> Result<Option<Self>, Report> {
        let palette = output.palettes.messages;
        let file = batch::whole_file(path, output)?;
        let bytes = file.read(palette)?;
        let text = parse::decode(&bytes);
        let config = if !path.ends_with(PYTHON_FILE) {
            from_toml(&text).map(Some)
        } else if text.contains("ptxtool") {
            from_toml(&text).map(|project: PythonProject| project.tool.and_then(|tools| tools.ptxtool))
        } else {
            // The file is another tool's business, even if it is not valid.
            Ok(None)
        };
        let config =
            config.map_err(|error| Report::error(Status::Trouble, palette, format!("{}:{error}", file.name)))?;
        Ok(config.map(|config| Self { folder: path.parent().unwrap_or(path).into(), ..config }))
    }

    /// What a command reads if its command line names no path.
    pub(super) fn project_paths(&self) -> Vec<PathBuf> {
        match &self.paths[..] {
            [] if self.folder.as_os_str().is_empty() => vec![".".into()],
            [] => vec![self.folder.clone()],
            paths => paths.iter().map(|path| self.folder.join(path)).collect(),
        }
    }
}

/// The error is `line:column: message`.
fn from_toml<T: DeserializeOwned>(text: &str) -> Result<T, String> {
    toml::from_str(text).map_err(|error| {
        let before = error.span().and_then(|span| text.get(..span.start)).unwrap_or_default();
        let column = 1 + before.chars().rev().take_while(|it| *it != '\n').count();
        format!("{}:{column}: {}", LineIndex::new(before).line(before.len()), printable(error.message()))
    })
}

fn word<'de, D: Deserializer<'de>, T: FromStr<Err: Into<PtxParseError>>>(input: D) -> Result<Option<T>, D::Error> {
    parse_word(&String::deserialize(input)?).map(Some).map_err(D::Error::custom)
}

fn mode<'de, D: Deserializer<'de>>(input: D) -> Result<Option<Mode>, D::Error> {
    match String::deserialize(input)?.as_str() {
        "whole-program" => Ok(Some(Mode::WholeProgram)),
        "relocatable" => Ok(Some(Mode::Relocatable)),
        other => Err(D::Error::unknown_variant(other, &["whole-program", "relocatable"])),
    }
}

fn warnings<'de, D: Deserializer<'de>>(input: D) -> Result<Vec<Warnings>, D::Error> {
    let unknown = |name| D::Error::custom(format!("`{name}` is not a warning; `ptxtool check --help` lists them"));
    Vec::<String>::deserialize(input)?
        .into_iter()
        .map(|it| Warnings::from_name(&it).ok_or_else(|| unknown(it)))
        .collect()
}
