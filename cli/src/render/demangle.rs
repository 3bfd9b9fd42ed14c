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

/// `scale<float>`
pub fn path(name: &str) -> Option<String> {
    demangle(name, DemangleOptions::new().no_params().no_return_type())
}

/// `math::scale`, of `math::scale<float>`
pub fn template_name(name: &str) -> Option<String> {
    let path = path(name)?;
    path.split('<').next().map(String::from)
}

/// `scale`, of `math::scale<float>`
pub fn unqualified_name(name: &str) -> Option<String> {
    let template = template_name(name)?;
    template.rsplit("::").next().map(String::from)
}
