//! The source names of C++ and Rust kernels.

use cpp_demangle::{DemangleOptions, Symbol};

/// Substitutions let a short name stand for an enormous one.
const LONGEST: usize = 1 << 16;

struct Bounded(String);

impl std::fmt::Write for Bounded {
    fn write_str(&mut self, text: &str) -> std::fmt::Result {
        self.0.push_str(text);
        if self.0.len() > LONGEST { Err(std::fmt::Error) } else { Ok(()) }
    }
}

fn demangle(name: &str, options: DemangleOptions) -> Option<String> {
    // Rust's older scheme is also valid C++, but ends in a hash.
    let may_be_rust = name.starts_with("_R") || name.contains("17h");
    if may_be_rust && let Ok(rust) = rustc_demangle::try_demangle(name) {
        return Some(format!("{rust:#}"));
    }
    if !name.starts_with("_Z") {
        return None;
    }
    let symbol = Symbol::new(name).ok()?;
    let mut text = Bounded(String::new());
    symbol.structured_demangle(&mut text, &options).ok()?;
    Some(text.0)
}

/// `void scale<float>(float*, int)`
pub fn signature(name: &str) -> Option<String> {
    demangle(name, DemangleOptions::new())
}

/// `math::scale<math::half>`
pub fn path(name: &str) -> Option<String> {
    demangle(name, DemangleOptions::new().no_params().no_return_type())
}

/// The signature, or for a long one the path, or that without its template arguments.
pub fn title(name: &str) -> String {
    const LONGEST_TITLE: usize = 100;
    let fitting = [signature, path].into_iter().filter_map(|spell| spell(name)).find(|it| it.len() <= LONGEST_TITLE);
    fitting.or_else(|| path(name).map(|path| without_arguments(&path).into())).unwrap_or_else(|| name.into())
}

/// `math::scale`, of `math::scale<math::half>`
pub fn without_arguments(path: &str) -> &str {
    path.split_once('<').map_or(path, |(template, _)| template)
}

/// `scale<half>`, or the name itself if it is not mangled.
pub fn short_name(name: &str) -> String {
    path(name).map_or_else(|| name.into(), |path| without_namespaces(&path))
}

/// `scale<half>`, of `math::scale<math::half>`
pub fn without_namespaces(path: &str) -> String {
    let path = path.replace("(anonymous namespace)::", "");
    let mut short = String::new();
    for piece in path.split_inclusive("::") {
        // What a template's instance qualifies, as in `policy<int>::type`, says too little without it.
        let name = piece.strip_suffix("::").filter(|name| name.ends_with(is_in_identifier));
        short += name.map_or(piece, |name| name.trim_end_matches(is_in_identifier));
    }
    short
}

fn is_in_identifier(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}
