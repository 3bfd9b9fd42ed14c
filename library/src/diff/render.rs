//! A [`Diff`] as the text that `ptxtool diff` prints.

use anstyle::{AnsiColor, Style};
use ptx_instr_runtime::__internal::counted;

use super::{Diff, FigureChange, ItemDiff, ItemKind, Line, Status};
use crate::{names, printable};

const HEADING: Style = Style::new().bold();
const FAINT: Style = Style::new().dimmed();
const HUNK_HEADER: Style = AnsiColor::Cyan.on_default();
const REMOVED: Style = AnsiColor::Red.on_default().bold();
const ADDED: Style = AnsiColor::Green.on_default();

/// Applies a style to a text, or leaves the text plain.
type Paint = fn(Style, &str) -> String;

impl Diff {
    /// The text that `ptxtool diff` prints: the figures of each item that differs, and then its changed lines.
    ///
    /// `context` is the number of unchanged lines around a change; `None` leaves all lines out. An empty diff gives an
    /// empty text. This needs the feature `names`.
    pub fn render(&self, context: Option<usize>) -> String {
        self.render_with(context, |_, text| text.into())
    }

    /// As [`render`](Self::render), with ANSI colours.
    pub fn render_colored(&self, context: Option<usize>) -> String {
        self.render_with(context, |style, text| format!("{style}{text}{style:#}"))
    }

    fn render_with(&self, context: Option<usize>, paint: Paint) -> String {
        let mut text = String::new();
        if self.is_empty() {
            return text;
        }
        for item in &self.items {
            text += &format!("{}: {}\n{}", paint(HEADING, &title(item)), outcome(item), figure_table(&item.figures));
        }
        text += &(paint(FAINT, &format!("{} unchanged", counted(self.unchanged, "function"))) + "\n");
        let Some(context) = context else { return text };
        // The lines of an item that only one build has are left out.
        for item in self.items.iter().filter(|item| item.status == Status::Changed) {
            for (index, hunk) in item.hunks(context).into_iter().enumerate() {
                if index == 0 {
                    text += &format!("\n{}\n", paint(HEADING, &title(item)));
                }
                text += &(paint(HUNK_HEADER, &hunk_header(hunk)) + "\n");
                text.extend(hunk.iter().map(|line| line_text(line, paint)));
            }
        }
        text
    }
}

/// `kernel saxpy(int, float*)`. The parameters tell overloads apart.
fn title(item: &ItemDiff) -> String {
    if item.kind == ItemKind::Header {
        return item.kind.as_str().into();
    }
    let name = names::demangle(&item.name).map_or(item.name.clone(), |name| names::without_namespaces(&name));
    format!("{} {}", item.kind.as_str(), printable(name.strip_prefix("void ").unwrap_or(&name)))
}

fn outcome(item: &ItemDiff) -> String {
    match item.status {
        Status::Added | Status::Removed => item.status.as_str().into(),
        _ if item.has_same_code => "the same code".into(),
        _ if item.lines.is_empty() => item.status.as_str().into(),
        _ => format!("{} removed, {} added", counted(item.count(Status::Removed), "line"), item.count(Status::Added)),
    }
}

/// An aligned row for each figure: `instructions  20  →  21  (+1)`.
fn figure_table(figures: &[FigureChange]) -> String {
    let widest = |cell: fn(&FigureChange) -> String| figures.iter().map(|it| cell(it).len()).max().unwrap_or(0);
    let name_width = widest(|figure| figure.name.clone());
    let (old_width, new_width) = (widest(|figure| figure.old.to_string()), widest(|figure| figure.new.to_string()));
    let mut table = String::new();
    for FigureChange { name, old, new } in figures {
        let difference = i128::from(*new) - i128::from(*old);
        // Not `{:width$}`, which panics above 65,535. A name holds a mnemonic, whose length the input decides.
        let padding = " ".repeat(name_width - name.len());
        table += &format!("  {name}{padding}  {old:old_width$}  →  {new:new_width$}  ({difference:+})\n");
    }
    table
}

/// `@@ old line 40, new line 41 @@`
fn hunk_header(hunk: &[Line]) -> String {
    let old = hunk.iter().find_map(|line| line.old_line).map(|line| format!("old line {line}"));
    let new = hunk.iter().find_map(|line| line.new_line).map(|line| format!("new line {line}"));
    format!("@@ {} @@", old.into_iter().chain(new).collect::<Vec<_>>().join(", "))
}

fn line_text(line: &Line, paint: Paint) -> String {
    let text = printable(&line.text);
    let code = match line.status {
        Status::Removed => paint(REMOVED, &format!("- {text}")),
        Status::Added => paint(ADDED, &format!("+ {text}")),
        _ => format!("  {text}"),
    };
    match &line.source {
        Some(source) => format!("{code}  {}\n", paint(FAINT, &format!("// {}", printable(&source.to_string())))),
        None => code + "\n",
    }
}
