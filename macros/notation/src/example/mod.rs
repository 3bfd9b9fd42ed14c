//! Makes up statements of a form from its table.
//!
//! rustdoc shows an [`example`] module for each form, and finds the form by its [`aliases`]. At run time, the checker
//! picks the example for `ptxtool explain` from the same [`statements`].

mod aliases;
mod draft;
mod header;
mod modifiers;
mod rivals;

use std::fmt;

pub use aliases::{MAX_ALIASES, aliases};
use draft::Draft;

use crate::model::Form;
use crate::table::{Header, Syntax};

/// A statement that agrees with all the facts of its form. It prints as a whole module.
pub struct Example(Draft);

/// Statements whose modifiers keep the form's rules, from the most ordinary on. Their names are not declared.
///
/// Each has all the dotted words of `mnemonic`, which may be empty, and its types in that order.
pub fn statements(syntax: &'static Syntax, mnemonic: &str) -> impl Iterator<Item = String> {
    let drafts =
        modifiers::search(syntax, mnemonic).filter_map(move |values| Draft::new(syntax, values, Header::default()));
    drafts.map(|draft| draft.statement())
}

/// A short example of the form at `index`. `None` if none is found, as where its rules contradict one another.
pub fn example(forms: &[Form], index: usize) -> Option<Example> {
    let syntax = forms[index].syntax;
    // Whether an earlier form takes the statement is only estimated, so the second round accepts that risk.
    for rivals in [&forms[..index], &[]] {
        for header in header::preferred() {
            let found = modifiers::search(syntax, "")
                .filter_map(|values| Draft::new(syntax, values, header)?.with_sufficient_header())
                .filter(|draft| draft.environment().broken_rules().next().is_none())
                .find(|draft| !rivals.iter().any(|rival| draft.also_fits(rival.syntax)));
            if let Some(draft) = found {
                return Some(Example(draft));
            }
        }
    }
    None
}

impl fmt::Display for Example {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self(draft) = self;
        if let Header { version: Some(version), target: Some(target), .. } = draft.header {
            writeln!(f, ".version {version}\n.target {target}")?;
        }
        // The versions that lack `.address_size` also refuse an empty list of parameters.
        let is_recent = draft.header.address_size == Some(64);
        if is_recent {
            writeln!(f, ".address_size 64")?;
        }
        for line in draft.given_operands().flat_map(|(_, argument)| &argument.module_lines) {
            writeln!(f, "{line}")?;
        }
        writeln!(f, "\n.entry example{}\n{{", if is_recent { "()" } else { "" })?;
        for line in draft.given_operands().flat_map(|(_, argument)| &argument.body_lines) {
            writeln!(f, "    {line}")?;
        }
        writeln!(f, "    {}\n}}", draft.statement())
    }
}
