//! Checks C++ files: one by itself, or those of a project with their headers.

use std::path::{Path, PathBuf};

use ptx_instr_embedded::cpp::{self, Target};

use super::dialect::Dialect;
use super::host::File;
use super::source::check_file;
use super::{Language, Report};
use crate::ast::{Architecture, FeatureSet};
use crate::check::Options;
use crate::{MAX_SOURCE_BYTES, Source};

/// Checks the `asm` statements of a C++ or CUDA file, from its text or bytes. It needs the feature `cpp`.
///
/// The places of diagnostics are in that file. A target in `options` applies to the statements whose `#if` guards admit
/// it. To follow `#include`s, use a [`CppProject`].
pub fn check_cpp<'a>(source: impl Into<Source<'a>>, options: Options) -> Report {
    CppProject::default().check_at(None, source.into(), options)
}

/// The C++ files of a project, which see the macros of the headers that they include. It needs the feature `cpp`.
///
/// Each header is parsed once, and any number of threads can then check files.
///
/// ```
/// use ptx_instr::asm::CppProject;
///
/// let project = CppProject::new(&[], &["SCOPE=\".gpu\"".into()]);
/// let source = r#"asm volatile("fence" SCOPE ";" ::: "memory");"#;
/// assert_eq!(project.check("fence.cu".as_ref(), source, Default::default()).checked, 1);
/// ```
#[derive(Default)]
pub struct CppProject(cpp::Project);

impl CppProject {
    /// Reads the directives of `files`, and of all the files that they include. What cannot be read has none.
    ///
    /// Each of `defines` is `NAME` or `NAME=VALUE`, as after a compiler's `-D`.
    pub fn new(files: &[PathBuf], defines: &[String]) -> Self {
        Self(cpp::Project::new(files, defines, &|path| {
            // Reading a pipe would take its text from the caller. A file of the kernel has no length, and may not end.
            path.metadata().ok().filter(|it| it.is_file() && (1..=MAX_SOURCE_BYTES as u64).contains(&it.len()))?;
            Some(File::new(std::fs::read(path).ok()?.into()).ok()?.text().to_owned())
        }))
    }

    /// The absolute paths of the files that were not given, and that an `#include` has led to.
    pub fn found_files(&self) -> impl Iterator<Item = &Path> {
        self.0.found_files()
    }

    /// Whether the file was given, or has been found.
    pub fn contains(&self, path: &Path) -> bool {
        self.0.contains(path)
    }

    /// As [`check_cpp`], for the text of the file at `path`. Its `#include`s are followed if the project has it.
    pub fn check<'a>(&self, path: &Path, source: impl Into<Source<'a>>, options: Options) -> Report {
        self.check_at(Some(path), source.into(), options)
    }

    fn check_at(&self, path: Option<&Path>, source: Source<'_>, options: Options) -> Report {
        check_file(source, Dialect::Cuda, options, &|text, architectures| {
            cpp::read(text, path, &self.0, &architectures.iter().map(target).collect::<Vec<_>>())
        })
    }
}

fn target(architecture: &Architecture) -> Target {
    let suffix = match architecture.features {
        FeatureSet::Specific => Some('a'),
        FeatureSet::Family => Some('f'),
        _ => None,
    };
    Target { number: architecture.number, suffix }
}

/// Whether `path` has the extension of a C, C++ or CUDA source or header, such as `.cu` or `.hpp`, in any case.
pub fn is_cpp_path(path: impl AsRef<Path>) -> bool {
    Language::of_path(path) == Some(Language::Cpp)
}
