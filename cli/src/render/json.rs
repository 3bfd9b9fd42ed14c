//! JSON text: records, and a module's stored form.

use std::io::{self, Write};

use ptx_instr::Module;
use serde::Serialize;
use serde_json::ser::Formatter;

/// One object on a line of its own.
pub fn line(record: &impl Serialize) -> String {
    serde_json::to_string(record).expect("all keys are strings") + "\n"
}

/// With each item and statement on a line of its own, which suits `diff` and `grep`.
pub fn stored_form(module: &Module) -> Vec<u8> {
    let mut json = Vec::new();
    let mut writer = serde_json::Serializer::with_formatter(&mut json, LinePerStatement::default());
    module.serialize(&mut writer).expect("a module has only string keys, and a vector takes every write");
    json.push(b'\n');
    json
}

#[derive(Default)]
struct LinePerStatement {
    follows_list_key: bool,
    /// For each open array, whether its elements get lines.
    arrays: Vec<bool>,
}

impl LinePerStatement {
    fn new_line<W: ?Sized + Write>(&self, to: &mut W) -> io::Result<()> {
        let level = self.arrays.iter().filter(|has_lines| **has_lines).count();
        write!(to, "\n{:indent$}", "", indent = 2 * level)
    }
}

impl Formatter for LinePerStatement {
    fn write_string_fragment<W: ?Sized + Write>(&mut self, to: &mut W, text: &str) -> io::Result<()> {
        self.follows_list_key = matches!(text, "items" | "statements" | "entries");
        to.write_all(text.as_bytes())
    }

    fn begin_array<W: ?Sized + Write>(&mut self, to: &mut W) -> io::Result<()> {
        self.arrays.push(std::mem::take(&mut self.follows_list_key));
        to.write_all(b"[")
    }

    fn begin_array_value<W: ?Sized + Write>(&mut self, to: &mut W, is_first: bool) -> io::Result<()> {
        to.write_all(if is_first { b"" } else { b"," })?;
        if self.arrays.last() == Some(&true) { self.new_line(to) } else { Ok(()) }
    }

    fn end_array<W: ?Sized + Write>(&mut self, to: &mut W) -> io::Result<()> {
        if self.arrays.pop() == Some(true) {
            self.new_line(to)?;
        }
        to.write_all(b"]")
    }
}
