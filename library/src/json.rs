//! The stored form of a module: its tree as JSON, which `ptxtool ast --format json` writes and `ptxtool emit` reads.
//!
//! The tree works with any serde format. These two functions add a layout that suits `diff` and `grep`, and reading of
//! trees that nest deeper than `serde_json` allows by default. `docs/json.md` describes the format.
//!
//! ```
//! use ptx_instr::{json, spec::Spec};
//!
//! let module = ptx_instr::parse(".entry k() { ret; }")?;
//! let stored = json::to_string(&module);
//! assert_eq!(json::from_slice(stored.as_bytes(), &Spec::default())?, module);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use std::fmt;
use std::io::{self, Write};

use serde::Serialize;
use serde_json::ser::Formatter;

use crate::spec::Spec;
use crate::{MAX_NESTING, Module};

/// The deepest JSON that a valid tree gives: a block takes three levels, and an initialiser two.
const MAX_DEPTH: usize = 5 * MAX_NESTING + 32;

/// The JSON of `module`, with each item and statement on a line of its own.
pub fn to_string(module: &Module) -> String {
    let mut json = Vec::new();
    let mut writer = serde_json::Serializer::with_formatter(&mut json, LinePerStatement::default());
    module.serialize(&mut writer).expect("a module has only string keys, and a vector takes every write");
    json.push(b'\n');
    String::from_utf8(json).expect("serde_json writes UTF-8")
}

/// Reads a stored module, which may have the instructions of `spec`. `json` is UTF-8, or UTF-16 with a byte-order mark.
///
/// # Errors
/// If `json` is not the stored form of a module.
pub fn from_slice(json: &[u8], spec: &Spec) -> Result<Module, Error> {
    let (text, ..) = encoding_rs::UTF_8.decode(json);
    let json = text.as_bytes();
    if !json.trim_ascii_start().starts_with(b"{") {
        return Err(Error("this is not the JSON that `ptxtool ast --format json` writes".into()));
    }
    if json_depth(json) > MAX_DEPTH {
        return Err(Error(format!("the JSON nests more than {MAX_DEPTH} deep")));
    }
    let mut reader = serde_json::Deserializer::from_str(&text);
    reader.disable_recursion_limit();
    let module = spec.deserialize(&mut reader).and_then(|module| reader.end().map(|()| module));
    module.map_err(|error| Error(error.to_string()))
}

/// Why a text is not the stored form of a module. The message may quote the text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(String);

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Error {}

/// How deep the arrays and objects of `json` nest. It is measured first, so that reading cannot overflow the stack.
fn json_depth(json: &[u8]) -> usize {
    let mut depth = 0_usize;
    let mut deepest = 0;
    let mut bytes = json.iter();
    while let Some(byte) = bytes.next() {
        match byte {
            b'"' => {
                while bytes.find(|byte| matches!(byte, b'"' | b'\\')) == Some(&b'\\') {
                    bytes.next();
                }
            }
            b'[' | b'{' => {
                depth += 1;
                deepest = deepest.max(depth);
            }
            b']' | b'}' => depth = depth.saturating_sub(1),
            _ => {}
        }
    }
    deepest
}

/// Compact JSON, except that each element of a list of items, statements or section entries starts a line.
#[derive(Default)]
struct LinePerStatement {
    /// Whether the last string was the key of such a list.
    follows_list_key: bool,
    /// For each open array, whether its elements get lines.
    arrays: Vec<bool>,
}

impl LinePerStatement {
    fn new_line<W: ?Sized + Write>(&self, to: &mut W) -> io::Result<()> {
        to.write_all(b"\n")?;
        self.arrays.iter().filter(|has_lines| **has_lines).try_for_each(|_| to.write_all(b"  "))
    }
}

impl Formatter for LinePerStatement {
    #[inline]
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
