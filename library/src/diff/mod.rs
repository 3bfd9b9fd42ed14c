//! What has changed between two builds, function by function.
//!
//! `docs/inspecting.md` has an example, and says what counts as a difference.

// `items` pairs the functions and variables of the two modules, by the keys that `names` gives their names. `writer`
// turns each into a `listing`: lines with placeholders for names, and without the `types` that make no difference.
// `align` finds the lines and names of two listings that belong together, `figures` compares their counts, and `render`
// prints the result.

mod align;
mod figures;
mod items;
mod listing;
mod names;
#[cfg(feature = "names")]
mod render;
mod types;
mod writer;

use std::ops::Range;

use align::Alignment;
#[doc(hidden)]
pub use align::common as common_subsequence;
use items::{Entry, Pair, Side};
use listing::Listing;
use ptx_instr_runtime::__internal::Places;

use crate::InstructionSet;
use crate::ast::Module;
use crate::figures::{Measurer, SourceLine};

/// The differences between two modules.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Diff {
    /// What differs: the header, kernels, functions and then variables, each in the order of their names.
    pub items: Vec<ItemDiff>,
    /// How many kernels and functions are the same in both.
    pub unchanged: usize,
}

/// A function, a variable or the header, in which the modules differ.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct ItemDiff {
    /// What kind of item it is.
    pub kind: ItemKind,
    /// Its name, in the new module if that has it. Empty for the header.
    pub name: String,
    /// Whether the item was added, removed or changed.
    pub status: Status,
    /// The figures of its own body that differ, if both modules have one, and a kernel's shared memory.
    pub figures: Vec<FigureChange>,
    /// All its lines, the unchanged ones too. Empty with [`Options::figures_only`], and if it has the same code.
    pub lines: Vec<Line>,
    /// Whether the item's own code is the same, so that only its shared memory has changed.
    #[cfg_attr(feature = "serde", serde(skip))]
    pub has_same_code: bool,
}

/// What an [`ItemDiff`] is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum ItemKind {
    /// `.version`, `.target`, and all else at module scope that is not a function or variable.
    Header,
    /// An `.entry`.
    Kernel,
    /// A `.func`.
    Function,
    /// A variable at module scope.
    Variable,
}

/// What has become of an item or a line.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum Status {
    /// Only the old module has it.
    Removed,
    /// Only the new module has it.
    Added,
    /// Both modules have this item, and it differs. A line that has changed counts as removed and added.
    Changed,
    /// Both modules have this line.
    Unchanged,
}

/// A figure that differs.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct FigureChange {
    /// The figure's name, such as `instructions`, or `loads: global, 16 B`.
    pub name: String,
    /// Its value in the old module.
    pub old: u64,
    /// Its value in the new one.
    pub new: u64,
}

/// A statement, a parameter or a directive.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Line {
    /// Whether the line was added, removed or is unchanged.
    pub status: Status,
    /// Its canonical text, with the new module's names even if it was removed.
    ///
    /// A name without a counterpart stays, with a `'` after it if the new module uses it for something else.
    pub text: String,
    /// Its line in the old module's text, from 1.
    pub old_line: Option<u32>,
    /// Its line in the new module's text.
    pub new_line: Option<u32>,
    /// Where an instruction that was removed or added was compiled from.
    pub source: Option<SourceLine>,
}

/// Compares two modules.
///
/// It sees through the names that a function declares, the order of items, layout, debug information, and types that
/// give the same machine code.
///
/// ```
/// use ptx_instr::diff::{self, Status};
///
/// let old = ptx_instr::parse(".entry k() { .reg .b32 a; add.s32 a, a, 1; }")?;
/// let renamed = ptx_instr::parse(".entry k() { .reg .b32 b; add.s32 b, b, 1; }")?;
/// assert!(diff::between(&old, &renamed).is_empty());
///
/// let longer = ptx_instr::parse(".entry k() { .reg .b32 b; add.s32 b, b, 1; trap; }")?;
/// let diff = diff::between(&old, &longer);
/// let line = &diff.items[0].hunks(0)[0][0];
/// assert_eq!((line.status, line.text.as_str()), (Status::Added, "trap;"));
/// # Ok::<(), ptx_instr::PtxParseError>(())
/// ```
pub fn between<I: InstructionSet>(old: &Module<I>, new: &Module<I>) -> Diff {
    between_with(old, new, Options::default())
}

/// How [`between_with`] compares.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Options {
    /// Whether to leave out the [lines](ItemDiff::lines) of each item. Aligning them takes most of the time.
    pub figures_only: bool,
    /// Whether to leave out the lines of the items that only one module has. The rendered text does not show those.
    pub changed_lines_only: bool,
    /// Whether to use the threads of the current [rayon](https://docs.rs/rayon) pool.
    #[cfg(feature = "parallel")]
    pub parallel: bool,
}

/// As [`between`], with options.
pub fn between_with<'m, I: InstructionSet>(old: &'m Module<I>, new: &'m Module<I>, options: Options) -> Diff {
    let (old, new) = (Side::new(old), Side::new(new));
    let (pairs, renamed) = (items::pair(&old, &new), old.names_with_other_keys(&new));
    let measurer = || Measurer::new(&new.places, crate::figures::Options::default());
    let is_copy = |&(was, is): &Pair<'_, 'm, I>| was.zip(is).is_some_and(|(was, is)| was.is_copy_of(is, &renamed));
    let compare = |measurer: &mut Measurer<'_>, (&(was, is), is_copy): (&Pair<'_, 'm, I>, bool)| {
        if is_copy {
            return None;
        }
        let mut item = ItemDiff::of(is.or(was).expect("one module has it"), Vec::new());
        if was.and(is).is_some() || !(options.figures_only || options.changed_lines_only) {
            let (before, after) = (old.listing(was), new.listing(is));
            if before.is_same_as(&after) {
                return None;
            }
            if !options.figures_only {
                item.lines = lines(&before, &after, &old.places, &new.places);
            }
        }
        match (was, is) {
            (None, _) => item.status = Status::Added,
            (_, None) => item.status = Status::Removed,
            (Some(was), Some(is)) => item.figures = figures::changes(measurer, (&old, was), (&new, is)),
        }
        Some(item)
    };
    let compared: Vec<_> = match options {
        #[cfg(feature = "parallel")]
        Options { parallel: true, .. } => {
            use rayon::prelude::*;
            let copies: Vec<_> = pairs.par_iter().map(is_copy).collect();
            let has_two_kernels =
                |(was, is): &Pair<'_, 'm, I>| was.and(*is).is_some_and(|it| it.kind == ItemKind::Kernel);
            if pairs.iter().zip(&copies).any(|(pair, is_copy)| has_two_kernels(pair) && !is_copy) {
                // Each takes a pass over its module, for which all threads would otherwise wait in turn.
                rayon::join(|| old.shared_bytes_by_kernel(), || new.shared_bytes_by_kernel());
            }
            pairs.par_iter().zip(copies).with_max_len(1).map_init(measurer, compare).collect()
        }
        _ => pairs.iter().scan(measurer(), |measurer, pair| Some(compare(measurer, (pair, is_copy(pair))))).collect(),
    };
    let mut diff = Diff { items: Vec::new(), unchanged: 0 };
    let mut same_kernels = Vec::new();
    for (item, &(was, is)) in compared.into_iter().zip(&pairs) {
        if item.is_none() {
            diff.unchanged += usize::from(is.or(was).is_some_and(|entry| entry.function().is_some()));
            same_kernels.extend(was.zip(is).filter(|(_, entry)| entry.kind == ItemKind::Kernel));
        }
        diff.items.extend(item);
    }
    // A variable or a callee may have changed a kernel's shared memory. The order of items alone is not a difference.
    if !diff.items.is_empty() {
        for (was, is) in same_kernels {
            if let Some(change) = figures::shared_change((&old, was), (&new, is)) {
                diff.unchanged -= 1;
                diff.items.push(ItemDiff {
                    figures: vec![change],
                    has_same_code: true,
                    ..ItemDiff::of(is, Vec::new())
                });
            }
        }
    }
    diff.items.sort_by(|one, other| (one.kind, &one.name).cmp(&(other.kind, &other.name)));
    diff
}

impl ItemKind {
    /// `header`, `kernel`, `function` or `variable`.
    pub const fn as_str(self) -> &'static str {
        match self {
            Self::Header => "header",
            Self::Kernel => "kernel",
            Self::Function => "function",
            Self::Variable => "variable",
        }
    }
}

impl Status {
    /// `removed`, `added`, `changed` or `unchanged`.
    pub const fn as_str(self) -> &'static str {
        match self {
            Self::Removed => "removed",
            Self::Added => "added",
            Self::Changed => "changed",
            Self::Unchanged => "unchanged",
        }
    }
}

impl Diff {
    /// Whether nothing differs.
    pub fn is_empty(&self) -> bool {
        self.items.is_empty()
    }
}

impl ItemDiff {
    fn of<I>(entry: &Entry<'_, I>, lines: Vec<Line>) -> Self {
        Self {
            kind: entry.kind,
            name: entry.name.into(),
            status: Status::Changed,
            figures: Vec::new(),
            lines,
            has_same_code: false,
        }
    }

    /// How many of the item's lines have this status.
    pub fn count(&self, status: Status) -> usize {
        self.lines.iter().filter(|line| line.status == status).count()
    }

    /// The runs of lines that were removed or added, each with up to `context` unchanged ones before and after it.
    pub fn hunks(&self, context: usize) -> Vec<&[Line]> {
        let mut hunks: Vec<Range<usize>> = Vec::new();
        for (index, _) in self.lines.iter().enumerate().filter(|(_, line)| line.status != Status::Unchanged) {
            let start = index.saturating_sub(context);
            let end = (index + 1).saturating_add(context).min(self.lines.len());
            match hunks.last_mut() {
                Some(last) if last.end >= start => last.end = end,
                _ => hunks.push(start..end),
            }
        }
        hunks.into_iter().map(|hunk| &self.lines[hunk]).collect()
    }
}

#[inline]
fn lines(old: &Listing, new: &Listing, old_places: &Places<'_>, new_places: &Places<'_>) -> Vec<Line> {
    let alignment = Alignment::of(old, new);
    let old_names = alignment.old_names(old, new);
    let new_names: Vec<_> = new.symbols.iter().map(|symbol| symbol.name.as_str()).collect();
    let mut lines = Vec::with_capacity(old.lines.len() + new.lines.len() - alignment.lines.len());
    let (mut next_old, mut next_new) = (0, 0);
    for &(was, is) in alignment.lines.iter().chain([&(old.lines.len(), new.lines.len())]) {
        for line in &old.lines[next_old..was] {
            let source = line.origin.map(|origin| old_places.source(origin));
            let (text, old_line) = (line.text(&old_names), old_places.line(line.span));
            lines.push(Line { status: Status::Removed, text, old_line, new_line: None, source });
        }
        for line in &new.lines[next_new..is] {
            let source = line.origin.map(|origin| new_places.source(origin));
            let (text, new_line) = (line.text(&new_names), new_places.line(line.span));
            lines.push(Line { status: Status::Added, text, old_line: None, new_line, source });
        }
        if let (Some(before), Some(after)) = (old.lines.get(was), new.lines.get(is)) {
            let (old_line, new_line) = (old_places.line(before.span), new_places.line(after.span));
            lines.push(Line {
                status: Status::Unchanged,
                text: after.text(&new_names),
                old_line,
                new_line,
                source: None,
            });
        }
        (next_old, next_new) = (was + 1, is + 1);
    }
    lines
}
