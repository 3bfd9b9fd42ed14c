//! Writes CSV that is safe to open in a spreadsheet, for `info --format csv`.

use csv::{QuoteStyle, WriterBuilder};

/// Writes rows of equal length. A cell that a spreadsheet would take for a formula gets a `'` before it.
pub fn csv(rows: impl IntoIterator<Item = Vec<String>>) -> Vec<u8> {
    // Text is always quoted, since some spreadsheets also split at a `;`.
    let mut writer = WriterBuilder::new().quote_style(QuoteStyle::NonNumeric).from_writer(Vec::new());
    for row in rows {
        writer.write_record(row.into_iter().map(as_text)).expect("the rows are equally long");
    }
    writer.into_inner().expect("a vector takes every write")
}

fn as_text(cell: String) -> String {
    if cell.trim_start().starts_with(['=', '+', '-', '@']) { format!("'{cell}") } else { cell }
}
