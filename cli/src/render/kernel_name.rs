//! `--kernel NAME` over many modules, for `info`, `grep` and `lint`. [`ptx_instr::names`] decides how well a name fits.

use std::collections::BTreeSet;
use std::path::PathBuf;

use ptx_instr::Module;
use ptx_instr::names::{Fit, LookupError, fit};

use super::style::printable_path;

/// What `--kernel` chooses in one module, for a command that takes all kernels of all modules that fit best.
pub struct Choice {
    /// How well the chosen kernels fit. `None` if none does.
    pub fit: Option<Fit>,
    /// The names of the chosen kernels. If none fits, the names of all kernels, for the error message.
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

/// Keeps the results of the modules whose kernels fit best, or fails if no kernel fits. `paths` are all that were
/// searched.
pub fn closest<T>(modules: Vec<(Choice, T)>, paths: &[PathBuf], wanted: &str) -> Result<Vec<T>, String> {
    let Some(best) = modules.iter().filter_map(|(choice, _)| choice.fit).min() else {
        let names: BTreeSet<_> = modules.iter().flat_map(|(choice, _)| &choice.names).map(String::as_str).collect();
        return Err(LookupError::not_found(wanted, names).in_file(&whole_input(paths)).to_string());
    };
    Ok(modules.into_iter().filter(|(choice, _)| choice.fit == Some(best)).map(|(_, made)| made).collect())
}

/// What a message calls all `paths` together.
pub fn whole_input(paths: &[PathBuf]) -> String {
    if let [only] = paths { printable_path(only) } else { "the input".into() }
}
