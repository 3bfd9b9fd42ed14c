//! Turns the mangled names of C++ and Rust functions back into their source names, at several lengths.

use cpp_demangle::{DemangleOptions, Symbol};

/// The longest demangled name, in bytes. Substitutions let a short mangled name expand to an enormous one.
const MAX_BYTES: usize = 1 << 16;

/// A text that refuses to grow beyond [`MAX_BYTES`].
struct Bounded(String);

impl std::fmt::Write for Bounded {
    fn write_str(&mut self, text: &str) -> std::fmt::Result {
        self.0.push_str(text);
        if self.0.len() > MAX_BYTES { Err(std::fmt::Error) } else { Ok(()) }
    }
}

fn demangle_with(name: &str, options: DemangleOptions) -> Option<String> {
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

/// The full signature that a mangled name stands for. `None` if `name` is not mangled.
///
/// ```
/// use ptx_instr::names;
///
/// let name = "_ZN4math5scaleIfEEvPT_i";
/// assert_eq!(names::demangle(name).unwrap(), "void math::scale<float>(float*, int)");
/// assert_eq!(names::short_name(name), "scale<float>");
/// ```
pub fn demangle(name: &str) -> Option<String> {
    demangle_with(name, DemangleOptions::new())
}

/// The name without return type and parameters: `math::scale<math::half>`.
pub(super) fn qualified_name(name: &str) -> Option<String> {
    demangle_with(name, DemangleOptions::new().no_params().no_return_type())
}

/// A name for a heading: the signature, without its parameters and then its template arguments if it is too long.
///
/// A name that is not mangled stays as it is.
pub fn title(name: &str) -> String {
    const LONGEST_TITLE: usize = 100;
    let fitting =
        [demangle, qualified_name].into_iter().filter_map(|spell| spell(name)).find(|it| it.len() <= LONGEST_TITLE);
    fitting
        .or_else(|| qualified_name(name).map(|path| without_template_arguments(&path)))
        .unwrap_or_else(|| name.into())
}

/// Turns `math::scale<math::half>` into `math::scale`, and `tile<8>::load` into `tile::load`.
pub(super) fn without_template_arguments(path: &str) -> String {
    let (mut short, mut depth) = (String::new(), 0_usize);
    for character in path.chars() {
        match character {
            '<' if depth > 0 || !short.trim_end_matches('<').ends_with("operator") => depth += 1,
            '>' if depth > 0 => depth -= 1,
            _ if depth == 0 => short.push(character),
            _ => {}
        }
    }
    short
}

/// A name for a table, without namespaces and parameters: `scale<half>`. A name that is not mangled stays as it is.
pub fn short_name(name: &str) -> String {
    qualified_name(name).map_or_else(|| name.into(), |path| without_namespaces(&path))
}

/// Turns `math::scale<math::half>` into `scale<half>`.
pub(crate) fn without_namespaces(path: &str) -> String {
    let path = path.replace("(anonymous namespace)::", "");
    let mut short = String::new();
    for piece in path.split_inclusive("::") {
        // A qualifier with template arguments stays: `type` alone says too little of `policy<int>::type`.
        let name = piece.strip_suffix("::").filter(|name| name.ends_with(is_in_identifier));
        short += name.map_or(piece, |name| name.trim_end_matches(is_in_identifier));
    }
    short
}

fn is_in_identifier(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}
