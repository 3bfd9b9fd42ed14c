//! Writes the picture as SVG.

use std::fmt;

use super::caption::Caption;
use super::graph::{Block, Class, Graph};
use super::layout::{Layout, Rectangle};
use super::theme::{FAINT, LOOP, LOOP_FILL, Stroke};
use super::{MAX_BLOCKS, MAX_EDGES, TooLarge};

const FONT: &str = r#"font-family="'DejaVu Sans Mono', Menlo, Consolas, monospace" font-size="12""#;
const LINE_HEIGHT: i64 = 16;
const HEADING_HEIGHT: i64 = 22;
const PADDING: i64 = 8;
const MARGIN: i64 = 16;
/// The title, the totals and the legend are above the layout's 0.
const TITLE_HEIGHT: i64 = 72;
const CORNER: i64 = 5;

impl Graph {
    /// A picture that a browser shows. It has no script, and refers to no other file.
    ///
    /// # Errors
    /// If the graph is beyond [`MAX_BLOCKS`] or [`MAX_EDGES`].
    pub fn to_svg(&self) -> Result<String, TooLarge> {
        let (blocks, edges) = (self.blocks.len(), self.edges.len());
        if blocks > MAX_BLOCKS || edges > MAX_EDGES {
            return Err(TooLarge { blocks, edges });
        }
        let captions: Vec<_> = self.blocks.iter().map(|block| self.caption(block)).collect();
        let of_loops = self.loops.iter().map(|it| it.caption().chars().count());
        let widest = captions.iter().map(Caption::width).chain(of_loops).max().unwrap_or(0);
        let heights: Vec<_> = captions.iter().map(height).collect();
        let layout = Layout::new(self, text_width(widest) + 2 * PADDING, &heights);
        Ok(Picture { graph: self, captions, layout }.to_string())
    }
}

/// The width in pixels of so many characters. No common monospaced font is wider than 0.61 of its size.
fn text_width(characters: usize) -> i64 {
    (characters * 73).div_ceil(10) as i64
}

fn height(caption: &Caption) -> i64 {
    match caption.lines.len() as i64 {
        0 => HEADING_HEIGHT,
        lines => HEADING_HEIGHT + lines * LINE_HEIGHT + PADDING,
    }
}

struct Picture<'a> {
    graph: &'a Graph,
    captions: Vec<Caption>,
    layout: Layout,
}

impl fmt::Display for Picture<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { graph, captions, layout } = self;
        let canvas = self.canvas();
        let Rectangle { left, top, right, bottom } = canvas;
        let (width, height) = (right - left, bottom - top);
        let size = format!(r#"width="{width}" height="{height}" viewBox="{left} {top} {width} {height}""#);
        writeln!(f, r#"<svg xmlns="http://www.w3.org/2000/svg" {size} {FONT}>"#)?;
        writeln!(f, "<title>{}</title>", escaped(&graph.heading()))?;
        for stroke in Stroke::ALL {
            let marker = r#"viewBox="0 0 8 8" refX="7" refY="4" markerWidth="5" markerHeight="5" orient="auto""#;
            let (id, color) = (stroke as u8, stroke.color());
            writeln!(f, r#"<marker id="tip{id}" {marker}><path d="M0 0L8 4L0 8z" fill="{color}"/></marker>"#)?;
        }
        rectangle(f, canvas, r#"fill="white""#)?;
        self.write_title(f, left + MARGIN)?;
        for frame in &layout.loops {
            let paint = format!(r#"fill="{LOOP_FILL}" stroke="{LOOP}" stroke-opacity="0.4""#);
            rectangle(f, *frame, &format!(r#"class="loop" rx="6" {paint}"#))?;
        }
        for (edge, corners) in graph.edges.iter().zip(&layout.edges) {
            arrow(f, "edge", corners, Stroke::of(edge))?;
        }
        for (found, frame) in graph.loops.iter().zip(&layout.loops) {
            // The caption gets a background, since edges pass here.
            let caption = found.caption();
            let (left, top) = (frame.left + PADDING, frame.top + 3);
            let patch = Rectangle { left, top, right: left + text_width(caption.chars().count()), bottom: top + 14 };
            rectangle(f, patch, &format!(r#"fill="{LOOP_FILL}""#))?;
            text(f, (left, top + 11), LOOP, BOLD, &caption)?;
        }
        for ((block, caption), place) in graph.blocks.iter().zip(captions).zip(&layout.blocks) {
            write_block(f, block, caption, *place)?;
        }
        writeln!(f, "</svg>")
    }
}

const BOLD: &str = r#" font-weight="bold""#;

impl Picture<'_> {
    fn canvas(&self) -> Rectangle {
        let boxes = self.layout.blocks.iter().chain(&self.layout.loops);
        let corners = boxes.flat_map(|it| [(it.left, it.top), (it.right, it.bottom)]);
        let mut canvas = Rectangle { top: -TITLE_HEIGHT, ..Rectangle::default() };
        for (x, y) in corners.chain(self.layout.edges.iter().flatten().copied()) {
            canvas.left = canvas.left.min(x - MARGIN);
            canvas.right = canvas.right.max(x + MARGIN);
            canvas.bottom = canvas.bottom.max(y + MARGIN);
        }
        let totals = self.graph.totals().len() + CLASS_LEGEND.iter().map(|(_, word)| word.len() + 3).sum::<usize>();
        let longest = self.graph.heading().chars().count().max(totals).max(LEGEND_WIDTH);
        canvas.right = canvas.right.max(canvas.left + text_width(longest) + 2 * MARGIN);
        canvas
    }

    fn write_title(&self, f: &mut fmt::Formatter<'_>, left: i64) -> fmt::Result {
        let [first, second, third] = [24, 44, 64].map(|y| y - TITLE_HEIGHT);
        text(f, (left, first), Class::Plain.color(), BOLD, &self.graph.heading())?;
        let totals = self.graph.totals();
        text(f, (left, second), FAINT, "", &totals)?;
        let mut x = left + text_width(totals.len() + 3);
        for (class, word) in CLASS_LEGEND {
            text(f, (x, second), class.color(), "", word)?;
            x += text_width(word.len() + 3);
        }
        x = left;
        for stroke in Stroke::ALL.into_iter().filter(|it| self.graph.edges.iter().any(|edge| Stroke::of(edge) == *it)) {
            arrow(f, "legend", &[(x, third - 4), (x + text_width(3), third - 4)], stroke)?;
            text(f, (x + text_width(4), third), stroke.color(), "", stroke.meaning())?;
            x += text_width(stroke.meaning().len() + 6);
        }
        Ok(())
    }
}

const CLASS_LEGEND: [(Class, &str); 2] = [(Class::Memory, "memory"), (Class::Collective, "collective or call")];
/// The width of the legend of arrows, in characters.
const LEGEND_WIDTH: usize = 60;

fn write_block(f: &mut fmt::Formatter<'_>, block: &Block, caption: &Caption, place: Rectangle) -> fmt::Result {
    writeln!(f, r#"<g id="block{}">"#, block.id)?;
    let dashes = if block.reachable { "" } else { r#" stroke-dasharray="4 3""# };
    rectangle(f, place, r#"rx="4" fill="white""#)?;
    rectangle(f, Rectangle { bottom: place.top + HEADING_HEIGHT, ..place }, r##"rx="4" fill="#e8ecf0""##)?;
    rectangle(f, place, &format!(r##"class="block" rx="4" fill="none" stroke="#818b98"{dashes}"##))?;
    let mut y = place.top + 15;
    text(f, (place.left + PADDING, y), Class::Plain.color(), BOLD, &caption.name)?;
    if !caption.source.is_empty() {
        text(f, (place.right - PADDING, y), FAINT, r#" text-anchor="end""#, &caption.source)?;
    }
    y = place.top + HEADING_HEIGHT;
    for line in &caption.lines {
        y += LINE_HEIGHT;
        let color = if line.is_summary && line.class == Class::Plain { FAINT } else { line.class.color() };
        // A browser drops leading spaces.
        let words = line.text.trim_start();
        let x = place.left + PADDING + text_width(line.text.len() - words.len());
        text(f, (x, y), color, if line.is_summary { r#" font-style="italic""# } else { "" }, words)?;
    }
    writeln!(f, "</g>")
}

fn rectangle(f: &mut fmt::Formatter<'_>, place: Rectangle, attributes: &str) -> fmt::Result {
    let Rectangle { left, top, right, bottom } = place;
    writeln!(f, r#"<rect x="{left}" y="{top}" width="{}" height="{}" {attributes}/>"#, right - left, bottom - top)
}

fn text(f: &mut fmt::Formatter<'_>, (x, y): (i64, i64), color: &str, attributes: &str, words: &str) -> fmt::Result {
    writeln!(f, r#"<text x="{x}" y="{y}" fill="{color}"{attributes}>{}</text>"#, escaped(words))
}

/// Draws an edge. Its corners are round, which tells lines that join from those that cross.
fn arrow(f: &mut fmt::Formatter<'_>, class: &str, corners: &[(i64, i64)], stroke: Stroke) -> fmt::Result {
    let towards = |(x, y): (i64, i64), other: (i64, i64)| {
        (x + CORNER * (other.0 - x).signum(), y + CORNER * (other.1 - y).signum())
    };
    let (start, end) = (corners[0], corners[corners.len() - 1]);
    write!(f, r#"<path class="{class}" d="M{} {}"#, start.0, start.1)?;
    for turn in corners.windows(3) {
        let (before, corner, after) = (towards(turn[1], turn[0]), turn[1], towards(turn[1], turn[2]));
        write!(f, "L{} {}Q{} {} {} {}", before.0, before.1, corner.0, corner.1, after.0, after.1)?;
    }
    let dashes = if stroke == Stroke::Possible { r#" stroke-dasharray="4 3""# } else { "" };
    let paint = format!(r#"fill="none" stroke="{}" stroke-width="1.6"{dashes}"#, stroke.color());
    writeln!(f, r#"L{} {}" {paint} marker-end="url(#tip{})"/>"#, end.0, end.1, stroke as u8)
}

/// Escapes a text for the content of an element. No text of the input goes into an attribute.
fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}
