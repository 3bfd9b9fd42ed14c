//! Gives names at module scope a key that is the same in both builds, although a compiler generates a part of the name.

use std::borrow::Cow;

use foldhash::{HashMap, HashSet};

use crate::PtxUnparser;
use crate::ast::{Declaration, Module, Name, Variable};

/// The prefixes of the identifiers in a mangled name that continue with a hash of the file.
const HASHED: [&str; 2] = ["_INTERNAL_", "_GLOBAL__N_"];
/// A part of the namespaces by which CUB and Thrust keep versions and targets apart.
const VERSIONED: &str = "_SM_";
/// The prefixes of the names of string literals and similar constants, which compilers number in order of appearance.
const NUMBERED: [&str; 3] = ["$str", "_$_str", "__unnamed_"];

/// The keys of the names that have a generated part; any other name is its own key. No two names share a key, except
/// for equal literals.
pub(super) struct Keys<'m>(HashMap<&'m str, String>);

impl<'m> Keys<'m> {
    pub(super) fn of<I>(module: &'m Module<I>) -> Self {
        let variables = module.variables().map(|(_, variable)| &variable.name);
        let names: HashSet<_> = module.functions().map(|function| &function.name).chain(variables).collect();
        let mut by_key = HashMap::<_, Vec<&Name>>::default();
        for name in names {
            if let Cow::Owned(key) = without_generated_parts(name) {
                by_key.entry(key).or_default().push(name);
            }
        }
        let unique = by_key.into_iter().filter(|(_, names)| names.len() == 1);
        let mut keys: HashMap<_, _> = unique.map(|(key, names)| (names[0].as_str(), key)).collect();
        for (declaration, variable) in module.variables() {
            keys.extend(content_of_literal(declaration, variable).map(|content| (variable.name.as_str(), content)));
        }
        Self(keys)
    }

    pub(super) fn get<'a>(&'a self, name: &'a str) -> &'a str {
        self.0.get(name).map_or(name, String::as_str)
    }
}

fn content_of_literal(declaration: &Declaration, variable: &Variable) -> Option<String> {
    if declaration.linkage.is_some() || !NUMBERED.iter().any(|start| variable.name.starts_with(start)) {
        return None;
    }
    Some(format!("={}", variable.initializer.as_ref()?.to_ptx()))
}

/// Replaces each generated identifier in a mangled name by `*`, which no name has. In a mangled name, each identifier
/// follows its length.
fn without_generated_parts(name: &str) -> Cow<'_, str> {
    let mut key = String::new();
    let mut copied = 0;
    let mut at = 0;
    while at < name.len() {
        let digits = name[at..].bytes().take_while(u8::is_ascii_digit).count();
        let start = at + digits;
        // Other numbers, such as a template's argument, look like lengths too. So only a generated identifier is
        // skipped whole.
        let part = name[at..start].parse().ok().and_then(|length: usize| name[start..].get(..length));
        match part {
            Some(part) if is_generated(part) => {
                key.extend([&name[copied..at], "*"]);
                at = start + part.len();
                copied = at;
            }
            _ => at += digits.max(1),
        }
    }
    if key.is_empty() { Cow::Borrowed(name) } else { Cow::Owned(key + &name[copied..]) }
}

fn is_generated(part: &str) -> bool {
    let is_versioned = || {
        let rest = ["_V_", "CUB_", "THRUST_"].iter().find_map(|start| part.strip_prefix(start));
        rest.is_some_and(|rest| rest.trim_start_matches(|it: char| it.is_ascii_digit()).starts_with(VERSIONED))
    };
    HASHED.iter().any(|start| part.starts_with(start)) || is_versioned()
}
