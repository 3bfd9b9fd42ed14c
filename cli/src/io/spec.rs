//! Loads the spec files that `--spec` names, before any command runs.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use ptx_instr::spec::{MAX_BLOCK_BYTES, MAX_BLOCKS, Spec, SpecDiagnostic};

use super::input::Input;
use super::output::Output;
use crate::parse;
use crate::render::report::{Report, Status};
use crate::render::style::{Palette, printable, printable_path};

/// Loads each file as a block, and shows the warnings.
pub fn load(paths: &[PathBuf], output: &mut Output) -> Result<Spec, Report> {
    if paths.is_empty() {
        return Ok(Spec::default());
    }
    let palette = output.palettes.messages;
    let trouble = |path: &Path, reason: String| {
        Report::error(Status::Trouble, palette, format!("cannot read the spec {}: {reason}", printable_path(path)))
    };
    let mut files = Vec::new();
    for path in paths {
        files.extend(files_of(path).map_err(|reason| trouble(path, reason))?);
    }
    // One more than the limit is enough to be refused.
    files.truncate(MAX_BLOCKS + 1);
    output.refuse_writing_into(&files)?;
    let mut texts = Vec::new();
    for file in &files {
        texts.push(read(&file.path).map_err(|error| trouble(&file.path, error.to_string()))?);
    }
    match Spec::load(files.iter().zip(&texts).map(|(file, text)| (file.name.as_str(), text.as_str()))) {
        Ok(spec) => {
            output.show(Report { messages: render(spec.warnings(), palette), ..Report::default() });
            Ok(spec)
        }
        Err(error) => {
            let messages = render(error.diagnostics(), palette);
            Err(Report { status: Status::InvalidInput, result: Vec::new(), messages })
        }
    }
}

/// A file itself, or a folder's regular files that are not hidden, sorted by name.
fn files_of(path: &Path) -> Result<Vec<Input>, String> {
    if !path.is_dir() {
        return Ok(vec![Input::new(path)]);
    }
    let files = ptx_instr::load::spec_files(path).map_err(|error| printable(&error.to_string()))?;
    Ok(files.iter().map(|file| Input::new(file)).collect())
}

/// Reads a spec file, up to just past the size limit, so that the library refuses a longer one. UTF-16 takes twice the
/// bytes.
fn read(path: &Path) -> std::io::Result<String> {
    let mut bytes = Vec::new();
    File::open(path)?.take(2 * MAX_BLOCK_BYTES as u64 + 4).read_to_end(&mut bytes)?;
    Ok(parse::decode(&bytes).into_owned())
}

fn render(diagnostics: &[SpecDiagnostic], palette: Palette) -> String {
    let each =
        diagnostics.iter().map(|it| Report::diagnostics(&it.block, std::slice::from_ref(&it.diagnostic), 0, palette));
    each.map(|report| report.messages).collect()
}
