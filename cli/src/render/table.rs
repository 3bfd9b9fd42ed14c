//! Lays rows of text out in aligned columns.

use super::style::{FAINT, Palette};

#[derive(Clone)]
struct Column {
    width: usize,
    has_only_numbers: bool,
}

/// Aligns `rows` under `headings`, which may be empty. A column of numbers, which may end in `+`, is aligned to the
/// right.
pub fn table(indent: &str, headings: &[&str], rows: &[Vec<String>], palette: Palette) -> String {
    let columns = measure(headings, rows);
    let mut text = String::new();
    if !headings.is_empty() && !rows.is_empty() {
        text += &palette.paint(FAINT, line(indent, headings, &columns));
        text.push('\n');
    }
    for row in rows {
        text += &line(indent, row, &columns);
        text.push('\n');
    }
    text
}

fn measure(headings: &[&str], rows: &[Vec<String>]) -> Vec<Column> {
    let count = rows.iter().map(Vec::len).max().unwrap_or(0);
    let mut columns = vec![Column { width: 0, has_only_numbers: true }; count];
    for (column, heading) in columns.iter_mut().zip(headings) {
        column.width = heading.chars().count();
    }
    for row in rows {
        for (column, cell) in columns.iter_mut().zip(row) {
            column.width = column.width.max(cell.chars().count());
            column.has_only_numbers &= cell.trim_end_matches('+').bytes().all(|byte| byte.is_ascii_digit());
        }
    }
    columns
}

fn line(indent: &str, cells: &[impl AsRef<str>], columns: &[Column]) -> String {
    let mut padded = Vec::new();
    for (cell, column) in cells.iter().zip(columns) {
        let cell = cell.as_ref();
        // Not `{:width$}`, which panics above 65,535.
        let padding = " ".repeat(column.width - cell.chars().count());
        padded.push(if column.has_only_numbers { format!("{padding}{cell}") } else { format!("{cell}{padding}") });
    }
    format!("{indent}{}", padded.join("  ").trim_end())
}
