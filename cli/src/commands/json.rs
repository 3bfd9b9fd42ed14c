//! A module as JSON text, and `ptxtool emit`, which reads it back.

use std::io::{self, Write};

use ptx_instr::{MAX_NESTING, Module, PtxUnparser};
use serde::{Deserialize, Serialize};
use serde_json::ser::Formatter;

use crate::args::OneFile;
use crate::input::Input;
use crate::output::Output;
use crate::report::{Report, Status};
use crate::style::printable;

/// A block takes three levels of JSON and an initialiser two. serde_json's own limit is below that.
const MAX_DEPTH: usize = 5 * MAX_NESTING + 32;

pub fn emit(file: &OneFile, output: &mut Output) {
    let (input, palette) = (Input::new(&file.file), output.palettes.messages);
    let fail = |reason: String| {
        Report::error(Status::FaultyInput, palette, format_args!("{}: {}", input.name, printable(&reason)))
    };
    output.show(
        input.read(palette).and_then(|bytes| read(&bytes).map_err(fail)).map(|module| Report::result(module.to_ptx())),
    );
}

fn read(bytes: &[u8]) -> Result<Module, String> {
    let bytes = bytes.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(bytes);
    if bytes.starts_with(b"\xFF\xFE") || bytes.starts_with(b"\xFE\xFF") {
        return Err("this file is UTF-16; save it as UTF-8".into());
    }
    if !bytes.trim_ascii_start().starts_with(b"{") {
        return Err("this is not the JSON that `ptxtool ast --format json` writes".into());
    }
    if depth(bytes) > MAX_DEPTH {
        return Err(format!("the JSON nests more than {MAX_DEPTH} deep"));
    }
    let mut reader = serde_json::Deserializer::from_slice(bytes);
    reader.disable_recursion_limit();
    Module::deserialize(&mut reader).and_then(|module| reader.end().map(|()| module)).map_err(|error| error.to_string())
}

fn depth(json: &[u8]) -> usize {
    let (mut depth, mut deepest, mut in_string, mut bytes) = (0_usize, 0, false, json.iter());
    while let Some(byte) = bytes.next() {
        match (byte, in_string) {
            (b'\\', true) => _ = bytes.next(),
            (b'"', _) => in_string = !in_string,
            (b'[' | b'{', false) => depth += 1,
            (b']' | b'}', false) => depth = depth.saturating_sub(1),
            _ => {}
        }
        deepest = deepest.max(depth);
    }
    deepest
}

/// With each item and statement on a line of its own, which suits `diff` and `grep`.
pub fn write(module: &Module) -> Vec<u8> {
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
        write!(to, "\n{:1$}", "", 2 * self.arrays.iter().filter(|has_lines| **has_lines).count())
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
