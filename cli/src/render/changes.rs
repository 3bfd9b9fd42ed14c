//! What has changed between two builds, as text and as JSON.

use ptx_instr::diff::{Diff, FigureChange, ItemDiff, ItemKind, Line, Status};
use serde_json::json;

use crate::render::style::{ACCENT, BAD, FAINT, GOOD, HEADING, Palette, counted, printable};
use crate::render::table::table;
use crate::render::{self, demangle};

/// Of the old and the new module.
type Names<'a> = [Option<&'a str>; 2];

pub fn titled_text(diff: &Diff, names: Names<'_>, context: Option<usize>, palette: Palette) -> String {
    let title = match names {
        [Some(old), Some(new)] => format!("module {old} → {new}"),
        [Some(old), None] => format!("module {old}: removed"),
        [None, new] => format!("module {}: added", new.unwrap_or_default()),
    };
    let body = if names.contains(&None) { String::new() } else { text(diff, context, palette) };
    format!("{}\n{body}\n", palette.paint(HEADING, title))
}

/// All figures, and then the lines unless there is no `context`.
pub fn text(diff: &Diff, context: Option<usize>, palette: Palette) -> String {
    let mut text = String::new();
    for item in &diff.items {
        text += &format!("{}: {}\n", palette.paint(HEADING, title(item)), outcome(item));
        text += &table("  ", &[], &item.figures.iter().map(figure_row).collect::<Vec<_>>(), palette);
    }
    text += &palette.paint(FAINT, format_args!("{} unchanged", counted(diff.unchanged, "function")));
    text.push('\n');
    for item in &diff.items {
        for (index, hunk) in hunks(item, context).into_iter().enumerate() {
            if index == 0 {
                text += &format!("\n{}\n", palette.paint(HEADING, title(item)));
            }
            text += &format!("{}\n", palette.paint(ACCENT, hunk_header(hunk)));
            text.extend(hunk.iter().map(|line| line_text(line, palette)));
        }
    }
    text
}

pub fn json(diff: &Diff, [old, new]: Names<'_>, context: Option<usize>) -> String {
    let record = |item: &ItemDiff| {
        json!({
            "kind": item.kind,
            "name": item.name,
            "status": item.status,
            "figures": item.figures,
            "removed": count(item, Status::Removed),
            "added": count(item, Status::Added),
            "hunks": hunks(item, context),
        })
    };
    let items: Vec<_> = diff.items.iter().map(record).collect();
    render::json::line(&json!({ "old": old, "new": new, "unchanged": diff.unchanged, "items": items }))
}

/// What only one build has is not written out.
fn hunks(item: &ItemDiff, context: Option<usize>) -> Vec<&[Line]> {
    context.filter(|_| item.status == Status::Changed).map(|context| item.hunks(context)).unwrap_or_default()
}

fn title(item: &ItemDiff) -> String {
    let kind = match item.kind {
        ItemKind::Header => return "header".into(),
        ItemKind::Kernel => "kernel",
        ItemKind::Function => "function",
        _ => "variable",
    };
    // With its parameters, which tell overloads apart.
    let name = demangle::signature(&item.name).map_or(item.name.clone(), |it| demangle::without_namespaces(&it));
    format!("{kind} {}", printable(name.strip_prefix("void ").unwrap_or(&name)))
}

fn outcome(item: &ItemDiff) -> String {
    match item.status {
        Status::Added => "added".into(),
        Status::Removed => "removed".into(),
        _ if item.lines.is_empty() => "the same code".into(),
        _ => format!("{} removed, {} added", counted(count(item, Status::Removed), "line"), count(item, Status::Added)),
    }
}

fn count(item: &ItemDiff, status: Status) -> usize {
    item.lines.iter().filter(|line| line.status == status).count()
}

fn figure_row(change: &FigureChange) -> Vec<String> {
    let difference = i128::from(change.new) - i128::from(change.old);
    vec![change.name.clone(), change.old.to_string(), "→".into(), change.new.to_string(), format!("({difference:+})")]
}

/// `@@ old line 40, new line 41 @@`
fn hunk_header(hunk: &[Line]) -> String {
    let old = hunk.iter().find_map(|line| line.old_line).map(|line| format!("old line {line}"));
    let new = hunk.iter().find_map(|line| line.new_line).map(|line| format!("new line {line}"));
    format!("@@ {} @@", old.into_iter().chain(new).collect::<Vec<_>>().join(", "))
}

fn line_text(line: &Line, palette: Palette) -> String {
    let text = printable(&line.text);
    let code = match line.status {
        Status::Removed => palette.paint(BAD, format_args!("- {text}")),
        Status::Added => palette.paint(GOOD, format_args!("+ {text}")),
        _ => format!("  {text}"),
    };
    match &line.source {
        Some(source) => {
            format!("{code}  {}\n", palette.paint(FAINT, format_args!("// {}", printable(&source.to_string()))))
        }
        None => code + "\n",
    }
}
