//! The text of a picture's title, blocks and loops: short enough for its box, and without control characters.

use std::cmp::Reverse;

use foldhash::HashMap;
use ptx_instr_runtime::__internal::{counted, printable};

use super::graph::{Block, Class, Code, Graph, Loop};

/// The most characters of a line in a block.
const WIDTH: usize = 64;
const TITLE_WIDTH: usize = 120;
/// The last instructions tell where a block goes, so they stay when it is folded.
const KEPT_AT_END: usize = 2;
const MAX_SUMMARY_LINES: usize = 8;

/// The text of one block.
pub(super) struct Caption {
    pub(super) name: String,
    /// The block's source lines. Empty without line information.
    pub(super) source: String,
    pub(super) lines: Vec<Line>,
}

pub(super) struct Line {
    pub(super) text: String,
    pub(super) class: Class,
    /// Whether the line counts folded instructions, instead of showing one.
    pub(super) is_summary: bool,
}

impl Caption {
    /// The width of the longest line, in characters.
    pub(super) fn width(&self) -> usize {
        let heading = self.name.chars().count() + 2 + self.source.chars().count();
        self.lines.iter().map(|line| line.text.chars().count()).fold(heading, usize::max)
    }
}

impl Graph {
    pub(super) fn heading(&self) -> String {
        shortened(&self.title, TITLE_WIDTH)
    }

    /// The line under the title, such as `120 instructions, 7 blocks, 1 loop`.
    pub(super) fn totals(&self) -> String {
        let instructions = counted(self.blocks.iter().map(|block| block.instructions.len()).sum(), "instruction");
        let blocks = self.exit() - usize::from(self.is_one_loop);
        format!("{instructions}, {}, {}", counted(blocks, "block"), counted(self.loops.len(), "loop"))
    }

    pub(super) fn caption(&self, block: &Block) -> Caption {
        let mut name = match &block.label {
            _ if self.is_one_loop && block.id == 0 => "before the loop".into(),
            _ if self.is_one_loop && block.id == self.exit() => "after the loop".into(),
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
    /// The heading of the loop's frame, such as `loop at k.cu:12, 40 instructions`.
    pub(super) fn caption(&self) -> String {
        let kind = if self.reducible { "loop" } else { "irreducible loop" };
        let place = self.source.as_ref().map(|lines| format!(" at {}", shortened(&lines.to_string(), WIDTH / 2)));
        format!("{kind}{}, {}", place.unwrap_or_default(), counted(self.instructions, "instruction"))
    }
}

/// Sums up folded instructions: a line for each frequent memory or collective mnemonic, in the order of their first
/// uses, and one line for all the rest.
fn summary(folded: &[Code]) -> Vec<Line> {
    let mut groups: Vec<(&Code, usize)> = Vec::new();
    let mut indices = HashMap::default();
    for code in folded {
        let index = *indices.entry((&code.group, code.class)).or_insert(groups.len());
        if index == groups.len() {
            groups.push((code, 0));
        }
        groups[index].1 += 1;
    }
    let mut by_count: Vec<_> = (0..groups.len()).collect();
    by_count.sort_by_key(|index| Reverse(groups[*index].1));
    let notable = by_count.iter().copied().filter(|index| groups[*index].0.class != Class::Plain);
    let mut notable: Vec<_> = notable.take(MAX_SUMMARY_LINES).collect();
    notable.sort_unstable();
    by_count.retain(|index| !notable.contains(index));

    let mut lines = Vec::new();
    for (code, count) in notable.into_iter().map(|index| groups[index]) {
        let text = shortened(&format!("{count:>4} × {}", code.group), WIDTH);
        lines.push(Line { text, class: code.class, is_summary: true });
    }
    if !by_count.is_empty() {
        let rest: Vec<_> = by_count.into_iter().map(|index| groups[index]).collect();
        lines.push(Line { text: list_of(&rest), class: Class::Plain, is_summary: true });
    }
    lines
}

/// One line that counts several kinds of instruction, such as `57 × add (40), mov (12), …`, with as many as fit.
fn list_of(groups: &[(&Code, usize)]) -> String {
    let total: usize = groups.iter().map(|(_, count)| count).sum();
    let mut text = format!("{total:>4} ×");
    for (index, (code, count)) in groups.iter().enumerate() {
        let comma = if index == 0 { "" } else { "," };
        let entry =
            if groups.len() == 1 { format!(" {}", code.group) } else { format!("{comma} {} ({count})", code.group) };
        if text.len() + entry.len() + 3 > WIDTH {
            text += &format!("{comma} …");
            break;
        }
        text += &entry;
    }
    shortened(&text, WIDTH)
}

/// Cuts `text` in the middle to at most `width` characters. The end stays, since it tells the lines of one file and the
/// parameters of a kernel apart.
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
