//! Reads the text files that hold the descriptions of `explain`.

/// A paragraph of such a file: a line of names, the lines of their meaning, and maybe an indented example.
pub struct Entry {
    pub names: &'static str,
    pub meaning: Vec<&'static str>,
    pub example: Vec<&'static str>,
}

pub fn read(text: &'static str) -> Vec<Entry> {
    let lines: Vec<_> = text.lines().collect();
    let entry = |paragraph: &[&'static str]| {
        let (example, meaning) = paragraph[1..].iter().partition(|line| line.starts_with(' '));
        Entry { names: paragraph[0], meaning, example }
    };
    lines.split(|line| line.is_empty()).map(entry).collect()
}
