//! The words in a picture. They are short enough for their boxes, and have no control characters.

use std::cmp::Reverse;

use foldhash::HashMap;

use super::graph::{Block, Class, Code, Graph, Loop};
use ptx_instr_runtime::__internal::{counted, printable};

/// The most characters of a line in a block.
const WIDTH: usize = 64;
const TITLE_WIDTH: usize = 120;
/// The last instructions tell where a block goes, so they stay when it is folded.
const KEPT_AT_END: usize = 2;
const MAX_SUMMARY_LINES: usize = 8;

/// The text of one block.
pub(super) struct Caption {
    pub(super) name: String,
    /// Empty without line information.
    pub(super) source: String,
    pub(super) lines: Vec<Line>,
}

pub(super) struct Line {
    pub(super) text: String,
    pub(super) class: Class,
    /// Whether it counts folded instructions.
    pub(super) is_summary: bool,
}

impl Caption {
    /// In characters.
    pub(super) fn width(&self) -> usize {
        let heading = self.name.chars().count() + 2 + self.source.chars().count();
        self.lines.iter().map(|line| line.text.chars().count()).fold(heading, usize::max)
    }
}

impl Graph {
    pub(super) fn heading(&self) -> String {
        shortened(&self.title, TITLE_WIDTH)
    }

    /// `120 instructions, 7 blocks, 1 loop`
    pub(super) fn totals(&self) -> String {
        let instructions = counted(self.blocks.iter().map(|block| block.instructions.len()).sum(), "instruction");
        format!("{instructions}, {}, {}", counted(self.exit(), "block"), counted(self.loops.len(), "loop"))
    }

    pub(super) fn caption(&self, block: &Block) -> Caption {
        let mut name = match &block.label {
            _ if block.id == self.exit() => "exit".into(),
            Some(label) => shortened(label, WIDTH / 3),
            None if block.id == 0 => "entry".into(),
            None if block.instructions.is_empty() => "any label".into(),
            None => format!("block {}", block.id),
        };
        if !block.reachable {
            name += " (unreachable)";
        }
        let files: Vec<_> = block.source.iter().map(ToString::to_string).collect();
        let source = shortened(&files.join(", "), WIDTH - 2 - name.chars().count());

        let count = block.instructions.len();
        let shown = if count <= self.fold { count } else { KEPT_AT_END.min(self.fold) };
        let (folded, shown) = block.instructions.split_at(count - shown);
        let mut lines = summary(folded);
        for code in shown {
            lines.push(Line { text: shortened(&code.text, WIDTH), class: code.class, is_summary: false });
        }
        Caption { name, source, lines }
    }
}

impl Loop {
    /// `loop at k.cu:12, 40 instructions`
    pub(super) fn caption(&self) -> String {
        let kind = if self.reducible { "loop" } else { "irreducible loop" };
        let place = self.source.as_ref().map(|lines| format!(" at {}", shortened(&lines.to_string(), WIDTH / 2)));
        format!("{kind}{}, {}", place.unwrap_or_default(), counted(self.instructions, "instruction"))
    }
}

/// A line for each mnemonic that is worth a look, in the order of their first uses, and one for all the rest.
fn summary(folded: &[Code]) -> Vec<Line> {
    let mut sorts: Vec<(&Code, usize)> = Vec::new();
    let mut indices = HashMap::default();
    for code in folded {
        let index = *indices.entry((&code.sort, code.class)).or_insert(sorts.len());
        if index == sorts.len() {
            sorts.push((code, 0));
        }
        sorts[index].1 += 1;
    }
    let mut by_count: Vec<_> = (0..sorts.len()).collect();
    by_count.sort_by_key(|index| Reverse(sorts[*index].1));
    let notable = by_count.iter().copied().filter(|index| sorts[*index].0.class != Class::Plain);
    let mut notable: Vec<_> = notable.take(MAX_SUMMARY_LINES).collect();
    notable.sort_unstable();
    by_count.retain(|index| !notable.contains(index));

    let mut lines = Vec::new();
    for (code, count) in notable.into_iter().map(|index| sorts[index]) {
        let text = shortened(&format!("{count:>4} × {}", code.sort), WIDTH);
        lines.push(Line { text, class: code.class, is_summary: true });
    }
    if !by_count.is_empty() {
        let rest: Vec<_> = by_count.into_iter().map(|index| sorts[index]).collect();
        lines.push(Line { text: list_of(&rest), class: Class::Plain, is_summary: true });
    }
    lines
}

/// `  57 × 40 add, 12 mov, …`, with as many as fit.
fn list_of(sorts: &[(&Code, usize)]) -> String {
    let total: usize = sorts.iter().map(|(_, count)| count).sum();
    let mut text = format!("{total:>4} ×");
    for (index, (code, count)) in sorts.iter().enumerate() {
        let comma = if index == 0 { "" } else { "," };
        let entry =
            if sorts.len() == 1 { format!(" {}", code.sort) } else { format!("{comma} {} ({count})", code.sort) };
        if text.len() + entry.len() + 3 > WIDTH {
            text += &format!("{comma} …");
            break;
        }
        text += &entry;
    }
    shortened(&text, WIDTH)
}

/// At most `width` characters. The end stays, since it tells the lines of one file and the parameters of a kernel apart.
fn shortened(text: &str, width: usize) -> String {
    // XML has no way to write these two.
    let allowed = |it| if matches!(it, '\u{FFFE}' | '\u{FFFF}') { char::REPLACEMENT_CHARACTER } else { printable(it) };
    let mut characters: Vec<char> = text.chars().map(allowed).collect();
    if characters.len() > width {
        let tail = width / 5;
        characters.splice(width - tail - 1..characters.len() - tail, ['…']);
    }
    characters.into_iter().collect()
}
