//! Chooses the source lines that a block's heading shows, from the `.loc` of its instructions.

use std::cmp::Reverse;
use std::fmt;

use foldhash::HashMap;

use crate::flow::SourceLocation;

/// The longest chain of inlined calls that is followed. No compiler inlines this deep, and a longer chain would cost
/// time at each instruction.
const MAX_CHAIN: usize = 128;

/// A run of lines in one file.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub(super) struct SourceLines {
    file: Option<String>,
    first: u32,
    last: u32,
}

impl SourceLines {
    pub(super) fn at(location: SourceLocation<'_>) -> Self {
        Self { file: location.file().map(String::from), first: location.line(), last: location.line() }
    }
}

/// The range of lines that a block has in each file, starting with the file that has the most instructions.
///
/// In inlined code, the outermost line is often one call for the whole kernel, and the innermost a wrapper of one
/// instruction. So this takes the deepest function that all the instructions are in.
pub(super) fn lines_of<'a>(locations: impl Iterator<Item = SourceLocation<'a>>) -> Vec<SourceLines> {
    let mut chains: Vec<Vec<_>> = locations.map(|location| location.chain().take(MAX_CHAIN).collect()).collect();
    for chain in &mut chains {
        chain.reverse();
    }
    let Some(first) = chains.first() else { return Vec::new() };
    let place = |location: SourceLocation<'a>| (location.file(), location.line(), location.column());
    let is_common_call = |level: &usize| {
        chains.iter().all(|chain| level + 1 < chain.len() && place(chain[*level]) == place(first[*level]))
    };
    let level = (0..first.len()).take_while(is_common_call).count();

    let mut by_file = HashMap::default();
    for location in chains.iter().map(|chain| chain[level]) {
        let (count, lines) = by_file.entry(location.file()).or_insert_with(|| (0, SourceLines::at(location)));
        *count += 1;
        lines.first = lines.first.min(location.line());
        lines.last = lines.last.max(location.line());
    }
    let mut files: Vec<_> = by_file.into_iter().collect();
    files.sort_by_key(|(file, (count, _))| (Reverse(*count), *file));
    files.into_iter().map(|(_, (_, lines))| lines).collect()
}

/// Prints the lines without the file's folder: `scan.cuh:12-20`.
impl fmt::Display for SourceLines {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = self.file.as_deref().and_then(|path| path.rsplit(['/', '\\']).next()).unwrap_or("?");
        write!(f, "{name}:{}", self.first)?;
        if self.last > self.first {
            write!(f, "-{}", self.last)?;
        }
        Ok(())
    }
}
