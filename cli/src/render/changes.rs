//! The output of `ptxtool diff` for one pair of modules, as text and as JSON.

use ptx_instr::diff::{Diff, ItemDiff, Status};
use serde_json::json;

use crate::render;
use crate::render::style::{HEADING, Palette};

/// The names of the old and the new module. A module that one build lacks has none there.
type Names<'a> = [Option<&'a str>; 2];

/// [`text`] under a line that names the modules, for a run that compares several pairs.
pub fn titled_text(diff: &Diff, names: Names<'_>, context: Option<usize>, palette: Palette) -> String {
    let title = match names {
        [Some(old), Some(new)] => format!("module {old} → {new}"),
        [Some(old), None] => format!("module {old}: removed"),
        [None, new] => format!("module {}: added", new.unwrap_or_default()),
    };
    let body = if names.contains(&None) { String::new() } else { text(diff, context, palette) };
    format!("{}\n{body}\n", palette.paint(HEADING, title))
}

/// The figures that differ, and then the changed lines unless `context` is `None`.
pub fn text(diff: &Diff, context: Option<usize>, palette: Palette) -> String {
    if palette.is_colored { diff.render_colored(context) } else { diff.render(context) }
}

pub fn json(diff: &Diff, [old, new]: Names<'_>, context: Option<usize>) -> String {
    let record = |item: &ItemDiff| {
        // As in the text, the lines of an item that only one build has are left out.
        let hunks = context.filter(|_| item.status == Status::Changed).map(|context| item.hunks(context));
        json!({
            "kind": item.kind,
            "name": item.name,
            "status": item.status,
            "figures": item.figures,
            "removed": context.map(|_| item.count(Status::Removed)),
            "added": context.map(|_| item.count(Status::Added)),
            "hunks": hunks.unwrap_or_default(),
        })
    };
    let items: Vec<_> = diff.items.iter().map(record).collect();
    render::json::line(&json!({ "old": old, "new": new, "unchanged": diff.unchanged, "items": items }))
}
