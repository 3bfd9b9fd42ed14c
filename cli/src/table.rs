//! Rows of text in aligned columns.

use crate::style::{FAINT, Palette};

/// A column of numbers is aligned to the right. `headings` may be empty.
pub fn table(indent: &str, headings: &[&str], rows: &[Vec<String>], palette: Palette) -> String {
    let columns = rows.iter().map(Vec::len).max().unwrap_or(0);
    let cells = |column: usize| rows.iter().filter_map(move |row| row.get(column)).map(String::as_str);
    let is_number = |cell: &str| cell.bytes().all(|byte| byte.is_ascii_digit());
    let width =
        |column| cells(column).chain(headings.get(column).copied()).map(|cell| cell.chars().count()).max().unwrap_or(0);
    let formats: Vec<_> = (0..columns).map(|column| (width(column), cells(column).all(is_number))).collect();
    let line = |cells: &mut dyn Iterator<Item = &str>| {
        let pad = |(cell, &(width, is_number)): (&str, &(usize, bool))| {
            // Not `{:width$}`, which panics above 65,535.
            let padding = " ".repeat(width - cell.chars().count());
            if is_number { padding + cell } else { cell.to_owned() + &padding }
        };
        format!("{indent}{}", cells.zip(&formats).map(pad).collect::<Vec<_>>().join("  ").trim_end())
    };
    let heading =
        (!headings.is_empty() && !rows.is_empty()).then(|| palette.paint(FAINT, line(&mut headings.iter().copied())));
    heading
        .into_iter()
        .chain(rows.iter().map(|row| line(&mut row.iter().map(String::as_str))))
        .map(|line| line + "\n")
        .collect()
}
