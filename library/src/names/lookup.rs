//! Finds a function by its mangled name, its demangled name, or a part of either.

use std::collections::{HashMap, HashSet};
use std::fmt;
use std::sync::OnceLock;

use super::demangle::{demangle, qualified_name, without_namespaces, without_template_arguments};
use crate::{Function, Module, printable};

/// A message lists at most this many names.
const MAX_LISTED: usize = 20;

/// The one kernel whose name [fits](Fit) `wanted` best.
///
/// ```
/// use ptx_instr::names;
///
/// let module = ptx_instr::parse(".entry _Z4scanPf() { ret; }  .entry _Z9scan_initPf() { ret; }")?;
/// assert_eq!(names::find_kernel(&module, "scan")?.name, "_Z4scanPf");
/// assert_eq!(names::find_kernel(&module, "init")?.name, "_Z9scan_initPf");
///
/// let error = names::find_kernel(&module, "can").unwrap_err();
/// assert!(error.is_ambiguous() && error.candidates().len() == 2);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// If no kernel fits, or several fit equally well.
pub fn find_kernel<'m, I>(module: &'m Module<I>, wanted: &str) -> Result<&'m Function<I>, LookupError> {
    choose(module.kernels(), wanted, |kernel| &kernel.name)
}

/// The one of `candidates` whose name fits `wanted` best. `name_of` gives a candidate's name as it is in the PTX.
///
/// # Errors
/// If no candidate fits, or several fit equally well.
pub fn choose<T>(
    candidates: impl IntoIterator<Item = T>,
    wanted: &str,
    name_of: impl Fn(&T) -> &str,
) -> Result<T, LookupError> {
    let mut candidates = Vec::from_iter(candidates);
    let name_at = |index: usize| name_of(&candidates[index]);
    let best = best_fits((0..candidates.len()).map(|index| (index, name_at(index))), wanted, |(_, name)| name);
    match best[..] {
        [] => Err(LookupError::not_found(wanted, candidates.iter().map(&name_of))),
        [(only, _)] => Ok(candidates.swap_remove(only)),
        _ => Err(LookupError::ambiguous(wanted, best.iter().map(|(_, name)| *name))),
    }
}

/// All `candidates` that fit `wanted` as well as any does. So `scan` does not take `scan_init` where there is a `scan`.
pub fn best_fits<T>(candidates: impl IntoIterator<Item = T>, wanted: &str, name_of: impl Fn(&T) -> &str) -> Vec<T> {
    let fitting: Vec<_> = candidates.into_iter().filter_map(|it| Some((fit(wanted, name_of(&it))?, it))).collect();
    let best = fitting.iter().map(|(fit, _)| *fit).min();
    fitting.into_iter().filter(|(fit, _)| Some(*fit) == best).map(|(_, it)| it).collect()
}

/// How well a name that was asked for fits a function. A better fit compares as less. Spaces do not count.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Fit {
    /// The name as it is in the PTX.
    Mangled,
    /// The demangled name with its namespaces and template arguments, with or without parameters: `ns::scan<float>`.
    Qualified,
    /// The demangled name without its namespaces, its template arguments, or both: `scan<float>`, `scan`.
    Unqualified,
    /// Any part of those: `can<fl`.
    Substring,
}

/// How `wanted` fits the function whose name in the PTX is `mangled`, if at all.
pub fn fit(wanted: &str, mangled: &str) -> Option<Fit> {
    let wanted = normalized(wanted);
    if wanted.is_empty() {
        return None;
    }
    let spellings = spellings(mangled);
    let exact = spellings.iter().find(|(_, name)| *name == wanted).map(|(fit, _)| *fit);
    exact.or_else(|| spellings.iter().any(|(_, name)| name.contains(&wanted)).then_some(Fit::Substring))
}

/// The normalised names that fit a function exactly, the best first.
fn spellings(mangled: &str) -> Vec<(Fit, String)> {
    let mut spellings = vec![(Fit::Mangled, normalized(mangled))];
    if let (Some(signature), Some(qualified)) = (demangle(mangled), qualified_name(mangled)) {
        let short = without_namespaces(&qualified);
        spellings.extend([&signature, &qualified].map(|name| (Fit::Qualified, normalized(name))));
        let unqualified = [without_template_arguments(&qualified), without_template_arguments(&short), short];
        spellings.extend(unqualified.map(|name| (Fit::Unqualified, normalized(&name))));
    }
    spellings
}

/// An index of many functions' names, for a caller that looks up many.
#[derive(Debug)]
pub struct Index {
    mangled: HashMap<String, Vec<usize>>,
    /// Filled by the first look-up of a name that is not mangled, since demangling is slow.
    spelled: OnceLock<HashMap<String, Vec<usize>>>,
}

impl Index {
    /// Indexes names as they are in the PTX.
    pub fn new<'a>(names: impl IntoIterator<Item = &'a str>) -> Self {
        let mut mangled = HashMap::<_, Vec<_>>::new();
        names.into_iter().enumerate().for_each(|(index, name)| mangled.entry(name.into()).or_default().push(index));
        Self { mangled, spelled: OnceLock::new() }
    }

    /// The positions of some names, among which are all that fit `wanted` best. Empty if it is at most a part of a
    /// name.
    pub fn candidates(&self, wanted: &str) -> &[usize] {
        let spell_all = || {
            let mut spelled = HashMap::<_, Vec<_>>::new();
            for (mangled, indices) in &self.mangled {
                let distinct: HashSet<_> = spellings(mangled).into_iter().map(|(_, spelling)| spelling).collect();
                distinct.into_iter().for_each(|spelling| spelled.entry(spelling).or_default().extend(indices));
            }
            spelled.values_mut().for_each(|indices| indices.sort_unstable());
            spelled
        };
        let found = self.mangled.get(wanted).or_else(|| self.spelled.get_or_init(spell_all).get(&normalized(wanted)));
        found.map_or(&[], Vec::as_slice)
    }
}

/// `name` without spaces, and without the return type that every kernel has.
fn normalized(name: &str) -> String {
    name.strip_prefix("void ").unwrap_or(name).replace(' ', "")
}

/// An indented list for the end of a message: the first 20 `names`, each with its demangled signature below it.
///
/// Each line starts with its line break.
pub fn list<'a>(names: impl IntoIterator<Item = &'a str>) -> String {
    let mut names = names.into_iter();
    let mut text = String::new();
    for name in names.by_ref().take(MAX_LISTED) {
        text += &format!("\n  {}", printable(name));
        if let Some(signature) = demangle(name) {
            text += &format!("\n      {}", printable(&signature));
        }
    }
    match names.count() {
        0 => text,
        more => format!("{text}\n  and {more} more"),
    }
}

/// A name fits no kernel, or several. The message lists the names to choose from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LookupError {
    wanted: String,
    candidates: Vec<String>,
    is_ambiguous: bool,
    /// What the message calls the place that was searched.
    place: String,
}

impl LookupError {
    /// The error for a `wanted` that fits none of `all`.
    pub fn not_found<'a>(wanted: &str, all: impl IntoIterator<Item = &'a str>) -> Self {
        let candidates = all.into_iter().map(String::from).collect();
        Self { wanted: wanted.into(), candidates, is_ambiguous: false, place: "the module".into() }
    }

    /// The error for a `wanted` that fits each of `fitting` equally well.
    pub fn ambiguous<'a>(wanted: &str, fitting: impl IntoIterator<Item = &'a str>) -> Self {
        Self { is_ambiguous: true, ..Self::not_found(wanted, fitting) }
    }

    /// Makes the message say `file` instead of "the module".
    #[must_use]
    pub fn in_file(self, file: &str) -> Self {
        Self { place: file.into(), ..self }
    }

    /// Whether several names fit, rather than none.
    pub fn is_ambiguous(&self) -> bool {
        self.is_ambiguous
    }

    /// The mangled names to choose from: those that fit, or all if none does.
    pub fn candidates(&self) -> &[String] {
        &self.candidates
    }
}

impl fmt::Display for LookupError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (place, wanted) = (&self.place, printable(&self.wanted));
        let choices = list(self.candidates.iter().map(String::as_str));
        if self.is_ambiguous {
            write!(f, "`{wanted}` names several kernels of {place}; give one of:{choices}")
        } else if self.candidates.is_empty() {
            write!(f, "{place} has no kernel at all")
        } else {
            write!(f, "{place} has no kernel `{wanted}`; it has:{choices}")
        }
    }
}

impl std::error::Error for LookupError {}
