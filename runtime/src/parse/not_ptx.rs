//! Recognises a file that is too large, or is something else than PTX.

use super::Parsed;
use crate::diagnostic::{Code, Diagnostic};
use crate::limits::MAX_SOURCE_BYTES;
use crate::text::{BYTE_ORDER_MARK, Span};

pub(super) fn check_size(length: usize) -> Parsed<()> {
    if length <= MAX_SOURCE_BYTES {
        return Ok(());
    }
    let message = format!("the text has {length} bytes; the limit is {MAX_SOURCE_BYTES}");
    Err(Diagnostic::new(Code::Limit, Span::default(), message).into())
}

fn not_ptx(message: &str, help: &str) -> Diagnostic {
    Diagnostic::new(Code::NotPtx, Span::default(), message).with_help(help)
}

/// Recognises a file that is no 8-bit text.
pub(super) fn check_format(bytes: &[u8]) -> Parsed<()> {
    const DUMP: &str = "`cuobjdump -ptx FILE` extracts the PTX, if it holds any; `nvcc -ptx` compiles to PTX";
    check_size(bytes.len())?;
    Err(Box::new(match bytes {
        [0x7F, b'E', b'L', b'F', ..] => not_ptx("this is a cubin or another ELF binary, not PTX", DUMP),
        [0x50, 0xED, 0x55, 0xBA, ..] | [0xB1, 0x43, 0x62, 0x46, ..] => not_ptx("this is a fatbin, not PTX", DUMP),
        [0x1F, 0x8B, ..] | [0x28, 0xB5, 0x2F, 0xFD, ..] | [b'P', b'K', 3, 4, ..] => {
            not_ptx("this is a compressed file, not PTX", "unpack it first")
        }
        [0xFF, 0xFE, 0, 0, ..] | [0, 0, 0xFE, 0xFF, ..] => not_ptx("this file is UTF-32", "save it as ASCII or UTF-8"),
        [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..] | [1..=255, 0, 1..=255, 0, ..] | [0, 1..=255, 0, 1..=255, ..] => {
            not_ptx("this file is UTF-16", "save it as ASCII or UTF-8, or convert it: `iconv -f UTF-16 -t UTF-8 FILE`")
        }
        _ => return Ok(()),
    }))
}

pub(super) fn empty() -> Diagnostic {
    not_ptx("the file is empty, or holds only comments", "a PTX module starts with `.version` and `.target`")
}

/// What a text that failed to parse is instead, if that is plain to see.
pub(super) fn other_language(text: &str) -> Option<Diagnostic> {
    let has_any = |marks: &[&str]| marks.iter().any(|mark| text.contains(mark));
    let has_header =
        text.lines().any(|line| line.trim_start_matches([' ', '\t', BYTE_ORDER_MARK]).starts_with(".version"));
    if has_any(&["Fatbin ptx code:"]) {
        Some(not_ptx("this is a listing by cuobjdump, not PTX", "`cuobjdump -xptx all FILE` writes the modules alone"))
    } else if has_header {
        None
    } else if has_any(&["__global__", "__device__", "#include"]) {
        Some(not_ptx("this is CUDA or C++ source, not PTX", "compile it first: `nvcc -ptx FILE`"))
    } else if has_any(&["target triple", "target datalayout"]) {
        Some(not_ptx("this is LLVM IR, not PTX", "compile it first: `llc -march=nvptx64 FILE`"))
    } else {
        None
    }
}
