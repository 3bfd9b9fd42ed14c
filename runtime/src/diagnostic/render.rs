//! Shows a diagnostic with its source line, as rustc does. [`locate`] copies the lines from the source, and
//! `annotate-snippets` draws them.

use std::ops::Range;

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};

use super::wording::printable;
use super::{Diagnostic, LineIndex, Location};
use crate::text::BYTE_ORDER_MARK;

/// How many characters an excerpt keeps before the marked text, and from its start on. A line can be megabytes long.
const BEFORE: usize = 80;
const AFTER: usize = 120;

/// The part of a source line that a diagnostic shows, and the range in it to underline.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Excerpt {
    text: String,
    marked: Range<usize>,
}

impl Excerpt {
    fn new(before: &str, marked: &str, after: &str) -> Self {
        let show = |character| if character == '\t' { character } else { printable(character) };
        let mut text = String::new();
        let cut = before.char_indices().rev().nth(BEFORE).map_or(0, |(at, _)| at);
        if cut > 0 {
            text.push_str("...");
        }
        text.extend(before[cut..].chars().map(show));
        let start = text.len();
        let mut end = start;
        let mut unshown_marked_bytes = marked.len();
        for (count, character) in marked.chars().chain(after.chars()).enumerate() {
            if matches!(character, '\r' | '\n') {
                break;
            }
            if count == AFTER {
                text.push_str("...");
                break;
            }
            text.push(show(character));
            if unshown_marked_bytes > 0 {
                unshown_marked_bytes -= character.len_utf8();
                end = text.len();
            }
        }
        Self { text, marked: start..end }
    }

    pub(super) fn text(&self) -> &str {
        &self.text
    }

    pub(super) fn marked_characters(&self) -> u32 {
        self.text[self.marked.clone()].chars().count() as u32
    }
}

/// Fills in lines, columns and excerpts, in one pass over the text.
pub(super) fn locate<'a>(locations: impl Iterator<Item = &'a mut Location>, text: &str) {
    let mut locations: Vec<_> = locations.filter(|location| text.get(location.span.range()).is_some()).collect();
    locations.sort_by_key(|location| location.span.start);
    let Some(last) = locations.last() else { return };
    let lines = LineIndex::new(&text[..last.span.range().start]);
    let mut line_start = text.len() - text.trim_start_matches(BYTE_ORDER_MARK).len();
    let mut cursor = line_start;
    let mut column = 1;
    for location in locations {
        let start = location.span.range().start.max(cursor);
        let end = location.span.range().end.max(start);
        let line = lines.line(start);
        // Within one line the column is counted on from the previous place, since a line can be megabytes long.
        if lines.start_of(line) > cursor {
            line_start = lines.start_of(line);
            (cursor, column) = (line_start, 1);
        }
        column += text[cursor..start].chars().count() as u32;
        cursor = start;
        location.line = line;
        location.column = column;
        location.excerpt = Some(Excerpt::new(&text[line_start..start], &text[start..end], &text[end..]));
    }
}

impl Diagnostic {
    /// The diagnostic as rustc would print it, for a file called `path`.
    pub fn render(&self, path: &str) -> String {
        self.render_with(Renderer::plain(), path)
    }

    /// As [`render`](Self::render), with ANSI colours.
    pub fn render_colored(&self, path: &str) -> String {
        self.render_with(Renderer::styled(), path)
    }

    fn render_with(&self, renderer: Renderer, path: &str) -> String {
        let path: String = path.chars().map(printable).collect();
        let level = if self.is_warning() { Level::WARNING } else { Level::ERROR };
        let mut group = Group::with_title(level.primary_title(&self.message).id(self.code.as_str()));
        let places =
            [(Some(&self.location), AnnotationKind::Primary), (self.related.as_ref(), AnnotationKind::Context)];
        for (location, kind) in places {
            let Some(location) = location else { continue };
            let Some(excerpt) = &location.excerpt else {
                group = group.element(Origin::path(&*path));
                continue;
            };
            let label = if location.label.is_empty() { None } else { Some(&location.label) };
            let mark = kind.span(excerpt.marked.clone()).label(label);
            let snippet = Snippet::source(&excerpt.text).line_start(location.line as usize).annotation(mark);
            // A snippet counts its column from its own start, which is wrong once the line is cut.
            group = if location.column as usize > BEFORE + 1 {
                let origin = Origin::path(&*path).line(location.line as usize).char_column(location.column as usize);
                group.element(origin).element(snippet)
            } else {
                group.element(snippet.path(&*path))
            };
        }
        group = group.elements(self.note.iter().map(|note| Level::NOTE.message(note)));
        group = group.elements(self.help.iter().map(|help| Level::HELP.message(help)));
        group = group.elements(self.repeats.iter().map(|repeats| Level::NOTE.message(repeats.to_string())));
        let rendered = renderer.term_width(4 * (BEFORE + AFTER)).render(&[group]);
        // `annotate-snippets` gives a snippet without a path an empty `:::` line, which is removed here.
        let is_empty_origin = |line: &&str| {
            line.contains("::: ") && line.chars().all(|it| " :\x1B[;m".contains(it) || it.is_ascii_digit())
        };
        rendered.lines().filter(|line| !is_empty_origin(line)).collect::<Vec<_>>().join("\n")
    }
}
