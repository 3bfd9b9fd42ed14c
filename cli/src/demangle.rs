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
    if let Some(rust) =
        rustc_demangle::try_demangle(name).ok().filter(|_| name.starts_with("_R") || name.contains("17h"))
    {
        return Some(format!("{rust:#}"));
    }
    let mut text = Bounded(String::new());
    Symbol::new(name).ok().filter(|_| name.starts_with("_Z"))?.structured_demangle(&mut text, &options).ok()?;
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
