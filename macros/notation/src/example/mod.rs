//! Statements of a form, for its documentation: a valid one, and the mnemonics by which it is looked up.

mod aliases;
mod draft;
mod header;
mod operands;
mod rivals;

pub use aliases::{MAX_ALIASES, aliases};

use std::fmt;

use draft::Draft;
use header::Header;

use crate::model::{Form, Instruction, Presence, Target, Version, Vocabulary};

/// How many modifiers one search tries before it gives up.
const MAX_STEPS: usize = 2000;

/// A statement that keeps all the facts of its form. It prints as a whole module.
#[derive(Clone, Debug, PartialEq)]
pub struct Example {
    /// With its `;`.
    pub statement: String,
    version: Version,
    target: Target,
    address_size: Option<u8>,
    /// What the statement needs before its kernel.
    module_lines: Vec<String>,
    /// What it needs within.
    body_lines: Vec<String>,
}

/// A short statement of the form at `index`. `None` if none is found, as where its rules contradict one another.
pub fn example(instruction: &Instruction, vocabulary: &Vocabulary, index: usize) -> Option<Example> {
    // Which earlier form takes a statement is only estimated, so it is a reason to look further and no more.
    for rivals in [&instruction.forms[..index], &[]] {
        for lowest in Header::PREFERRED {
            let draft = Draft::new(instruction, vocabulary, &instruction.forms[index]);
            let mut search = Search { draft, rivals, lowest, steps: 0 };
            if let Some(example) = search.choose_from(0) {
                return Some(example);
            }
        }
    }
    None
}

/// Chooses one modifier after another, and takes a choice back as soon as it breaks a rule.
struct Search<'a> {
    draft: Draft<'a>,
    /// The forms that must not take the statement.
    rivals: &'a [Form],
    lowest: Header,
    steps: usize,
}

impl Search<'_> {
    fn choose_from(&mut self, index: usize) -> Option<Example> {
        if index == self.draft.values.len() {
            return self.finish();
        }
        for value in self.candidates(index) {
            self.steps += 1;
            if self.steps > MAX_STEPS {
                break;
            }
            self.draft.values[index] = Some(value);
            if !self.draft.breaks_a_rule()
                && let Some(example) = self.choose_from(index + 1)
            {
                return Some(example);
            }
        }
        self.draft.values[index] = None;
        None
    }

    /// The values of a modifier, from the most ordinary on: none, then the plain types of 32 bits.
    fn candidates(&self, index: usize) -> Vec<u16> {
        let mut numbered: Vec<_> = self.draft.choices[index].iter().zip(1..).collect();
        numbered.sort_by_key(|(choice, _)| !matches!(**choice, ".b32" | ".u32" | ".s32" | ".f32"));
        let mut values: Vec<_> = numbered.into_iter().map(|(_, value)| value).collect();
        match self.draft.form.modifiers[index].presence {
            Presence::Optional => values.insert(0, 0),
            Presence::WithPrevious if self.draft.values[index - 1] == Some(0) => values = vec![0],
            Presence::WithPrevious | Presence::Required => {}
        }
        values
    }

    fn finish(&self) -> Option<Example> {
        let mut draft = self.draft.clone();
        draft.header = Some(self.lowest);
        draft.choose_operands()?;
        let header = draft.raise_header()?;
        if draft.breaks_a_rule() || self.rivals.iter().any(|rival| draft.also_fits(rival)) {
            return None;
        }
        let arguments = draft.arguments.iter().flatten().flatten();
        Some(Example {
            statement: draft.statement(),
            version: header.version,
            target: header.target,
            address_size: header.address_size(),
            module_lines: arguments.clone().flat_map(|argument| argument.module_lines.clone()).collect(),
            body_lines: arguments.flat_map(|argument| argument.body_lines.clone()).collect(),
        })
    }
}

impl fmt::Display for Example {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, ".version {}\n.target {}", self.version, self.target)?;
        if let Some(bits) = self.address_size {
            writeln!(f, ".address_size {bits}")?;
        }
        for line in &self.module_lines {
            writeln!(f, "{line}")?;
        }
        // The first versions have no empty list of parameters.
        let parameters = if self.address_size.is_some() { "()" } else { "" };
        writeln!(f, "\n.entry example{parameters}\n{{")?;
        for line in &self.body_lines {
            writeln!(f, "    {line}")?;
        }
        writeln!(f, "    {}\n}}", self.statement)
    }
}
