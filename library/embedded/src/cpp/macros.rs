//! The history of each macro in a file: every `#define`, `#undef` and `#pragma pop_macro`, with its place and branch.

use foldhash::HashMap;

use super::directives::Macro;

/// A directive that changes what a name means.
#[derive(Clone, Copy)]
pub(super) struct Definition<'a> {
    /// The index among all definitions of the file.
    pub id: usize,
    pub meaning: Meaning<'a>,
    pub origin: Origin<'a>,
    /// The byte of the file from which it holds. For a header's definition, that is the place of the `#include`.
    pub offset: usize,
    pub branch: usize,
}

#[derive(Clone, Copy)]
pub(super) enum Meaning<'a> {
    Macro(&'a Macro<'a>),
    Undefined,
    /// What the name meant after this many of its definitions.
    Restored(usize),
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Origin<'a> {
    File,
    CommandLine,
    /// A header with this file name. `is_conditional` says whether the directive is under an `#if` of a header, or is
    /// [overridden](Macros::note_override) under one.
    Header {
        name: &'a str,
        is_conditional: bool,
    },
}

impl<'a> Definition<'a> {
    pub fn as_macro(&self) -> Option<&'a Macro<'a>> {
        if let Meaning::Macro(it) = self.meaning { Some(it) } else { None }
    }

    /// Whether the definition may be another one in a build that sets macros which we do not know of.
    pub fn is_tentative(&self) -> bool {
        matches!(self.origin, Origin::Header { is_conditional: true, .. })
    }
}

#[derive(Default)]
pub(super) struct Macros<'a> {
    /// All definitions, in order.
    pub all: Vec<Definition<'a>>,
    by_name: HashMap<&'a str, History>,
}

#[derive(Default)]
struct History {
    /// Indices into [`Macros::all`].
    definitions: Vec<usize>,
    /// The length of `definitions` at each `push_macro` that has not been popped.
    pushed: Vec<usize>,
    is_defined_in_file: bool,
}

impl<'a> Macros<'a> {
    pub fn add(&mut self, name: &'a str, meaning: Meaning<'a>, origin: Origin<'a>, offset: usize, branch: usize) {
        let history = self.by_name.entry(name).or_default();
        history.definitions.push(self.all.len());
        history.is_defined_in_file |= origin == Origin::File;
        self.all.push(Definition { id: self.all.len(), meaning, origin, offset, branch });
    }

    /// Notes that a header changes `name` in a branch which the plain build does not take.
    pub fn note_override(&mut self, name: &str) {
        if let Some(&last) = self.by_name.get(name).and_then(|history| history.definitions.last())
            && let Origin::Header { is_conditional, .. } = &mut self.all[last].origin
        {
            *is_conditional = true;
        }
    }

    pub fn push(&mut self, name: &'a str) {
        let history = self.by_name.entry(name).or_default();
        history.pushed.push(history.definitions.len());
    }

    /// The meaning that a `pop_macro` gives to `name`, if it has been pushed.
    pub fn pop(&mut self, name: &str) -> Option<Meaning<'a>> {
        self.by_name.get_mut(name)?.pushed.pop().map(Meaning::Restored)
    }

    pub fn contains(&self, name: &str) -> bool {
        self.by_name.contains_key(name)
    }

    pub fn is_defined_in_file(&self, name: &str) -> bool {
        self.by_name.get(name).is_some_and(|history| history.is_defined_in_file)
    }

    /// The last `#define` or `#undef` of `name` up to the byte `offset`, among those for which `applies` holds.
    pub fn find<E>(
        &self,
        name: &str,
        offset: usize,
        mut applies: impl FnMut(&Definition<'a>) -> Result<bool, E>,
    ) -> Result<Option<Definition<'a>>, E> {
        let Some(History { definitions, .. }) = self.by_name.get(name) else { return Ok(None) };
        let mut earlier = &definitions[..definitions.partition_point(|id| self.all[*id].offset <= offset)];
        while let Some(id) = earlier.split_off_last() {
            let definition = self.all[*id];
            match definition.meaning {
                _ if !applies(&definition)? => {}
                Meaning::Restored(count) => earlier = &earlier[..count],
                _ => return Ok(Some(definition)),
            }
        }
        Ok(None)
    }
}
