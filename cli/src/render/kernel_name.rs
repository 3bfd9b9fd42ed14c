//! What `--kernel NAME` means, in every command.

use std::collections::BTreeSet;
use std::path::PathBuf;

use ptx_instr::{Function, Module};

use super::demangle;
use super::style::{printable, printable_path};

const LISTED_KERNELS: usize = 20;

/// The ways to write a mangled name whole, from the most exact.
fn spellings(mangled: &str) -> Vec<String> {
    let mut spellings = vec![mangled.to_owned()];
    if let (Some(signature), Some(path)) = (demangle::signature(mangled), demangle::path(mangled)) {
        let short = demangle::without_namespaces(&path);
        let templates = [&path, &short].map(|name| demangle::without_arguments(name).to_owned());
        spellings.extend([signature, path, short]);
        spellings.extend(templates);
    }
    spellings
}

/// How closely a name fits what was asked for. Less is closer.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fit {
    Mangled,
    /// With its namespaces and template arguments.
    Qualified,
    /// Without some of those.
    Whole,
    Part,
}

/// How `wanted` fits the function that is called `mangled`, if at all.
pub fn fit(wanted: &str, mangled: &str) -> Option<Fit> {
    let wanted = comparable(wanted);
    if wanted.is_empty() {
        return None;
    }
    let names: Vec<_> = spellings(mangled).iter().map(|name| comparable(name)).collect();
    match names.iter().position(|name| *name == wanted) {
        Some(0) => Some(Fit::Mangled),
        Some(1 | 2) => Some(Fit::Qualified),
        Some(_) => Some(Fit::Whole),
        None if names.iter().any(|name| name.contains(&wanted)) => Some(Fit::Part),
        None => None,
    }
}

/// All of `candidates` that `wanted` names. So that `scan` can be told from `scan_init`, only the closest fits count.
pub fn all_named<T>(candidates: impl IntoIterator<Item = T>, wanted: &str, mangled: impl Fn(&T) -> &str) -> Vec<T> {
    let fitting = candidates.into_iter().filter_map(|it| Some((fit(wanted, mangled(&it))?, it)));
    let fitting: Vec<_> = fitting.collect();
    let closest = fitting.iter().map(|(fit, _)| *fit).min();
    fitting.into_iter().filter(|(fit, _)| Some(*fit) == closest).map(|(_, it)| it).collect()
}

/// The one kernel that `wanted` names, or a message with those to choose from.
pub fn choose_kernel<'m>(module: &'m Module, path: &str, wanted: &str) -> Result<&'m Function, String> {
    choose_among(&module.kernels().collect::<Vec<_>>(), path, wanted)
}

/// [`choose_kernel`] for a command that also takes other functions.
pub fn choose_among<'m>(kernels: &[&'m Function], path: &str, wanted: &str) -> Result<&'m Function, String> {
    let names: Vec<_> = kernels.iter().map(|kernel| kernel.name.as_str()).collect();
    Ok(kernels[choose(&names, path, wanted)?])
}

/// The index of the one name that `wanted` fits best.
pub fn choose(names: &[&str], path: &str, wanted: &str) -> Result<usize, String> {
    let named = all_named(names.iter().enumerate(), wanted, |(_, name)| name);
    match named[..] {
        [] => Err(none_named(names.iter().copied(), path, wanted)),
        [(only, _)] => Ok(only),
        _ => {
            let choices = list(named.iter().map(|(_, name)| **name));
            Err(format!("`{}` names several kernels of {path}; give one of:{choices}", printable(wanted)))
        }
    }
}

/// The message for a `wanted` that names none of the kernels of `path`.
pub fn none_named<'a>(kernels: impl ExactSizeIterator<Item = &'a str>, path: &str, wanted: &str) -> String {
    if kernels.len() == 0 {
        return format!("{path} has no kernel at all");
    }
    format!("{path} has no kernel `{}`; it has:{}", printable(wanted), list(kernels))
}

/// A line for each of the first names, with its signature below it. Each line has its line break before it.
pub fn list<'a>(names: impl ExactSizeIterator<Item = &'a str>) -> String {
    let count = names.len();
    let mut text = String::new();
    for name in names.take(LISTED_KERNELS) {
        text += &format!("\n  {}", printable(name));
        if let Some(signature) = demangle::signature(name) {
            text += &format!("\n      {}", printable(&signature));
        }
    }
    if count > LISTED_KERNELS {
        text += &format!("\n  and {} more, which `ptxtool info` shows", count - LISTED_KERNELS);
    }
    text
}

/// Without spaces, and without the return type that every kernel has.
fn comparable(name: &str) -> String {
    name.strip_prefix("void ").unwrap_or(name).replace(' ', "")
}

/// What `--kernel` chooses in one module, for a command that takes all kernels of all modules that fit best.
pub struct Choice {
    /// How well the chosen kernels fit. `None` if none does.
    pub fit: Option<Fit>,
    /// The chosen kernels, or all if there are none.
    names: BTreeSet<String>,
}

impl Choice {
    pub fn in_module(module: &Module, wanted: &str) -> Self {
        let fits: Vec<_> = module.kernels().map(|kernel| (fit(wanted, &kernel.name), &kernel.name)).collect();
        let closest = fits.iter().filter_map(|(fit, _)| *fit).min();
        let names = fits.into_iter().filter(|(fit, _)| *fit == closest).map(|(_, name)| name.to_string()).collect();
        Self { fit: closest, names }
    }

    pub fn takes(&self, kernel: &str) -> bool {
        self.fit.is_some() && self.names.contains(kernel)
    }
}

/// Keeps what was made of the modules whose kernels fit best. `paths` are all that were searched.
pub fn closest<T>(modules: Vec<(Choice, T)>, paths: &[PathBuf], wanted: &str) -> Result<Vec<T>, String> {
    let Some(best) = modules.iter().filter_map(|(choice, _)| choice.fit).min() else {
        let names: BTreeSet<_> = modules.iter().flat_map(|(choice, _)| &choice.names).map(String::as_str).collect();
        return Err(none_named(names.into_iter(), &whole_input(paths), wanted));
    };
    Ok(modules.into_iter().filter(|(choice, _)| choice.fit == Some(best)).map(|(_, made)| made).collect())
}

/// What a message calls all `paths` together.
pub fn whole_input(paths: &[PathBuf]) -> String {
    if let [only] = paths { printable_path(only) } else { "the input".into() }
}
