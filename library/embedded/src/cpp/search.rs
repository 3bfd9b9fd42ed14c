//! Finds the file that an `#include` names, without an include path.

use std::ffi::OsString;
use std::path::{Component, Path, PathBuf};

use foldhash::HashMap;

use super::directives::Include;

pub(super) struct Search {
    /// The files that the project was given, by their last component.
    by_name: HashMap<OsString, Vec<PathBuf>>,
    /// The result for each folder and `#include` that has been asked about.
    in_ancestors: HashMap<(PathBuf, String), Option<PathBuf>>,
}

impl Search {
    /// `files` must be [`normalized`].
    pub fn new(files: &[PathBuf]) -> Self {
        let mut by_name: HashMap<_, Vec<_>> = HashMap::default();
        for file in files {
            by_name.entry(file.file_name().unwrap_or_default().into()).or_default().push(file.clone());
        }
        Self { by_name, in_ancestors: HashMap::default() }
    }

    /// The file that `include` means in a file of `folder`.
    pub fn find(&mut self, include: &Include, folder: &Path) -> Option<PathBuf> {
        let name = include.name.replace('\\', "/");
        if !include.is_quoted && !name.contains('/') {
            // `<math.h>` is the system's, even if the project has a file of that name in some folder.
            return self.in_ancestors(folder, &format!("include/{name}"));
        }
        let near = self.in_ancestors(folder, &name).or_else(|| self.in_ancestors(folder, &format!("include/{name}")));
        near.or_else(|| self.by_ending(Path::new(&name), folder))
    }

    /// Looks in `folder`, and in the folders above it up to the root of its repository.
    fn in_ancestors(&mut self, folder: &Path, name: &str) -> Option<PathBuf> {
        let key = (folder.to_owned(), name.to_owned());
        if let Some(known) = self.in_ancestors.get(&key) {
            return known.clone();
        }
        let here = Some(normalized(&folder.join(name))).filter(|path| path.is_file());
        let found =
            here.or_else(|| self.in_ancestors(folder.parent().filter(|_| !folder.join(".git").exists())?, name));
        self.in_ancestors.insert(key, found.clone());
        found
    }

    /// The given file whose path ends in `name`. Of several, the one that is nearest to `folder`, if there is one.
    fn by_ending(&self, name: &Path, folder: &Path) -> Option<PathBuf> {
        let candidates = self.by_name.get(name.file_name()?)?.iter().filter(|path| path.ends_with(name));
        let nearness = |path: &Path| path.iter().zip(folder).take_while(|(one, other)| one == other).count();
        let best = candidates.clone().map(|path| nearness(path)).max()?;
        let mut nearest = candidates.filter(|path| nearness(path) == best);
        nearest.next().filter(|_| nearest.next().is_none()).cloned()
    }
}

/// The absolute form of `path`, without `.` and `..`. Links are not resolved.
pub(super) fn normalized(path: &Path) -> PathBuf {
    let mut result = PathBuf::new();
    for component in std::path::absolute(path).as_deref().unwrap_or(path).components() {
        match component {
            Component::ParentDir => _ = result.pop(),
            Component::CurDir => {}
            _ => result.push(component),
        }
    }
    result
}
