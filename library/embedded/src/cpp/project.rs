//! What the files of a project share: the directives of every header, parsed once, and the macros of the command line.

use std::path::{Path, PathBuf};

use foldhash::{HashMap, HashSet};

use super::directives::{self, Directive, Include, Macro};
use super::lexer::{self, Kind};
use super::search::{Search, normalized};
use crate::asm::quoted;

/// The index of a file in its [`Project`].
pub(super) type FileId = usize;

/// A set of C++ files, with the headers that they include. The default has none.
#[derive(Default)]
pub struct Project {
    headers: Vec<Header>,
    ids: HashMap<PathBuf, FileId>,
    /// How many of `headers` were given, and not only found.
    given: usize,
    defines: Vec<Macro<'static>>,
    /// The names of the macros that have `asm` in their text, or in that of a macro which they use.
    asm_macros: HashSet<String>,
}

/// The directives of a file, for the files that include it.
pub(super) struct Header {
    path: PathBuf,
    /// The last component of the path.
    pub name: String,
    pub directives: Vec<Directive<'static>>,
    /// The macro of the include guard.
    pub guard: Option<String>,
    includes: HashMap<Include, FileId>,
    pub first_includer: Option<FileId>,
}

impl Project {
    /// Reads `files` and all that they include. `read` gives the text of a file, or `None` if it has none.
    ///
    /// Each of `defines` is `NAME` or `NAME=VALUE`, as after a compiler's `-D`.
    pub fn new(files: &[PathBuf], defines: &[String], read: &dyn Fn(&Path) -> Option<String>) -> Self {
        let mut project = Self { defines: defines.iter().filter_map(|it| definition(it)).collect(), ..Self::default() };
        let mut paths = Vec::new();
        for file in files {
            project.id_of(normalized(file), &mut paths);
        }
        project.given = paths.len();
        let mut search = Search::new(&paths);
        while let Some(path) = paths.get(project.headers.len()).cloned() {
            let directives = read(&path).map_or_else(Vec::new, |text| directives::owned_directives(&text));
            let mut includes = HashMap::default();
            for directive in &directives {
                if let Directive::Include(include) = directive
                    && let Some(found) = path.parent().and_then(|folder| search.find(include, folder))
                {
                    includes.insert(include.clone(), project.id_of(found, &mut paths));
                }
            }
            let guard = directives::include_guard(directives.iter()).map(str::to_owned);
            let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
            project.headers.push(Header { path, name, directives, guard, includes, first_includer: None });
        }
        for includer in 0..project.headers.len() {
            let included: Vec<_> = project.headers[includer].includes.values().copied().collect();
            for file in included.into_iter().filter(|file| *file != includer) {
                project.headers[file].first_includer.get_or_insert(includer);
            }
        }
        project.asm_macros = project.find_asm_macros();
        project
    }

    /// The absolute paths of the files that were not given, and that an `#include` has led to.
    pub fn found_files(&self) -> impl Iterator<Item = &Path> {
        self.headers[self.given..].iter().map(|header| header.path.as_path())
    }

    /// Whether the file was given, or has been found.
    pub fn contains(&self, path: &Path) -> bool {
        self.file_at(path).is_some()
    }

    /// The id of a file. A new file is added to `paths`.
    fn id_of(&mut self, path: PathBuf, paths: &mut Vec<PathBuf>) -> FileId {
        // Links can give one file any number of paths.
        *self.ids.entry(identity(&path)).or_insert_with(|| {
            paths.push(path);
            paths.len() - 1
        })
    }

    fn find_asm_macros(&self) -> HashSet<String> {
        let directives = self.headers.iter().flat_map(|header| &header.directives);
        let macros = directives.filter_map(|it| if let Directive::Define(it) = it { Some(it) } else { None });
        let mut users: HashMap<&str, Vec<&str>> = HashMap::default();
        let mut waiting = Vec::new();
        for it in macros.chain(&self.defines) {
            for token in it.body.iter().filter(|token| token.kind == Kind::Name) {
                let list = if token.is_asm_keyword() { &mut waiting } else { users.entry(&token.text).or_default() };
                list.push(&it.name.text);
            }
        }
        let mut found = HashSet::default();
        while let Some(name) = waiting.pop() {
            found.insert(name.to_owned());
            waiting.extend(users.remove(name).into_iter().flatten());
        }
        found
    }

    pub(super) fn leads_to_asm(&self, name: &str) -> bool {
        self.asm_macros.contains(name)
    }

    /// A quick test that spares most files the work of following their directives.
    pub(super) fn may_have_statements(&self, text: &str) -> bool {
        let has_asm = memchr::memmem::find(text.as_bytes(), b"asm").is_some();
        if has_asm && quoted::keywords(text).next().is_some() {
            return true;
        }
        (has_asm || !self.asm_macros.is_empty())
            && lexer::tokens(text).any(|it| it.is_asm_keyword() || it.kind == Kind::Name && self.leads_to_asm(&it.text))
    }

    pub(super) fn file_at(&self, path: &Path) -> Option<FileId> {
        self.ids.get(&identity(&normalized(path))).copied()
    }

    pub(super) fn included_by(&self, file: FileId, include: &Include) -> Option<FileId> {
        self.headers[file].includes.get(include).copied()
    }

    pub(super) fn header(&self, file: FileId) -> &Header {
        &self.headers[file]
    }

    pub(super) fn defines(&self) -> &[Macro<'static>] {
        &self.defines
    }
}

fn identity(path: &Path) -> PathBuf {
    path.canonicalize().unwrap_or_else(|_| path.into())
}

/// The macro that `-D` with this argument defines.
fn definition(argument: &str) -> Option<Macro<'static>> {
    let (name, value) = argument.split_once('=').unwrap_or((argument, "1"));
    match directives::owned_directives(&format!("#define {name} {value}")).into_iter().next()? {
        Directive::Define(it) => Some(it),
        _ => None,
    }
}
