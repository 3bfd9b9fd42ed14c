//! The nodes of debug information: `.file`, `.loc`, `.section` and `@@DWARF`.

use super::{Bytes, DebugName, Identity, Literal, Name, Quoted, Value, node, parts};
use crate::text::{Span, keywords};

node! {
    /// `.file 1 "kernel.cu", 1700000000, 4096`
    pub struct File {
        /// The number by which `.loc` refers to the file.
        pub index: u32,
        /// The file's path.
        pub path: Quoted,
        /// When the file was last changed.
        pub timestamp: Option<Literal>,
        /// The file's size in bytes, which is printed only after a timestamp.
        pub size: Option<Literal>,
    }
}

node! {
    /// `.loc 1 12 5`: where the instructions that follow come from.
    pub struct Loc {
        /// The place in the source.
        pub position: Position,
        /// Where that source was inlined.
        pub inlined_at: Option<Box<InlinedAt>>,
    }
}

node! {
    /// `.section .debug_info { .. }`
    pub struct Section {
        /// The name, with its dot.
        pub name: DebugName,
        /// The labels and values. How they were spread over lines is not kept.
        pub entries: Vec<SectionEntry>,
    }
}

node! {
    /// An `@@DWARF` line, the way of writing debug information before PTX had `.section`.
    pub struct Dwarf {
        /// The rest of the line, which is in the host assembler's language.
        pub text: String,
    }
}

parts! {
    /// A place in a source file.
    #[derive(Copy, Eq, Hash)]
    pub struct Position {
        /// The index of a `.file`.
        pub file: u32,
        /// The line.
        pub line: u32,
        /// The column.
        pub column: u32,
    }

    /// `function_name label+4, inlined_at 1 9 3`
    pub struct InlinedAt {
        /// Where in `.debug_str` the inlined function's name is.
        pub function_name: DebugName,
        /// The offset in bytes from `function_name`.
        pub offset: u32,
        /// The place of the call.
        pub position: Position,
    }

    /// A label or data in a section. A variant for a single value has the value's type first.
    pub enum SectionEntry {
        /// `label:`
        Label(Name),
        /// `.b8 1, 17`: a whole run of bytes in plain decimal, which most of a section is.
        Bytes(Bytes),
        /// `.b32 17`, or a byte in another spelling.
        Integer(DataType, Literal),
        /// `.b64 label+4`, with the offset last.
        Address(DataType, DebugName, #[cfg_attr(feature = "serde", serde(with = "super::lengths::one"))] u64),
        /// `.b32 end-start`
        Difference(DataType, Box<(Name, Name)>),
    }
}

const _: () = assert!(size_of::<SectionEntry>() <= 32);

keywords! {
    /// The type of a value in a section. ptxas also takes the three spellings of `@@DWARF` lines.
    pub enum DataType {
        B8 = ".b8",
        B16 = ".b16",
        B32 = ".b32",
        B64 = ".b64",
        Byte = ".byte",
        FourByte = ".4byte",
        Quad = ".quad",
    }
}

impl DataType {
    /// The size of one value.
    pub const fn bytes(self) -> u32 {
        match self {
            Self::B8 | Self::Byte => 1,
            Self::B16 => 2,
            Self::B32 | Self::FourByte => 4,
            Self::B64 | Self::Quad => 8,
        }
    }
}

impl File {
    /// `.file index "path"`
    pub fn new(index: u32, path: Quoted) -> Self {
        Self { index, path, timestamp: None, size: None, span: Span::default(), id: Identity::new() }
    }
}

impl Loc {
    /// `.loc` for code that was not inlined.
    pub fn new(position: Position) -> Self {
        Self { position, inlined_at: None, span: Span::default(), id: Identity::new() }
    }
}

impl Section {
    /// `.section name { entries }`
    pub fn new(name: DebugName, entries: Vec<SectionEntry>) -> Self {
        Self { name, entries, span: Span::default(), id: Identity::new() }
    }
}

impl SectionEntry {
    /// Whether ptxas accepts the entry only in a list with another value. That is so for `-0`, except as a `.b64`.
    pub(crate) fn needs_list(&self) -> bool {
        let Self::Integer(ty, literal) = self else { return false };
        literal.is_negative() && literal.value() == Value::Signed(0) && ty.bytes() < 8
    }
}

impl Position {
    /// A line and column of the `.file` with the index `file`.
    pub fn new(file: u32, line: u32, column: u32) -> Self {
        Self { file, line, column }
    }
}

impl InlinedAt {
    /// `function_name name, inlined_at position`
    pub fn new(function_name: DebugName, position: Position) -> Self {
        Self { function_name, offset: 0, position }
    }
}
