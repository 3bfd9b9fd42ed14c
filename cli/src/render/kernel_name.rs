//! What `--kernel NAME` means, in every command.

use ptx_instr::{Function, Module};

use super::demangle;
use super::style::printable;

const LISTED_KERNELS: usize = 20;

/// The ways to write a mangled name whole, from the most exact.
const SPELLINGS: [fn(&str) -> Option<String>; 5] = [
    |mangled| Some(mangled.into()),
    demangle::signature,
    demangle::path,
    demangle::template_name,
    demangle::unqualified_name,
];

/// How closely a name fits what was asked for. Less is closer.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fit {
    /// With the index of its spelling.
    Whole(usize),
    Part,
}

/// How `wanted` fits the function that is called `mangled`, if at all.
pub fn fit(wanted: &str, mangled: &str) -> Option<Fit> {
    let wanted = comparable(wanted);
    if wanted.is_empty() {
        return None;
    }
    let mut fit = None;
    for (index, spell) in SPELLINGS.iter().enumerate() {
        let Some(name) = spell(mangled).as_deref().map(comparable) else { continue };
        if name == wanted {
            return Some(Fit::Whole(index));
        }
        if name.contains(&wanted) {
            fit = Some(Fit::Part);
        }
    }
    fit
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
    let named = all_named(kernels.iter().copied(), wanted, |kernel| &kernel.name);
    match named[..] {
        [] => Err(none_named(kernels.iter().map(|kernel| kernel.name.as_str()), path, wanted)),
        [only] => Ok(only),
        _ => {
            let choices = list(named.iter().map(|kernel| kernel.name.as_str()));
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
