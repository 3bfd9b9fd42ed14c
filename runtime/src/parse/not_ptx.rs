//! Recognises input that is too large or is not PTX, such as a cubin or CUDA source, so that the user gets one clear
//! error.
//!
//! `module.rs` checks the size and format before parsing, and asks for the language only after parsing has failed.

use super::Parsed;
use crate::diagnostic::{Code, Diagnostic};
use crate::limits::MAX_SOURCE_BYTES;
use crate::table::Catalog;
use crate::text::{BYTE_ORDER_MARK, Span, Token, source, tokens};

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

/// Recognises a file that is not text, or whose encoding cannot be read.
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
        #[cfg(not(feature = "utf16"))]
        [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..] => not_ptx("this file is UTF-16", "save it as ASCII or UTF-8"),
        [1..=255, 0, 1..=255, 0, ..] | [0, 1..=255, 0, 1..=255, ..] => not_ptx(
            "this file is UTF-16 without a byte-order mark",
            "save it as ASCII or UTF-8, or convert it: `iconv -f UTF-16 -t UTF-8 FILE`",
        ),
        [0xED, 0x43, 0x4E, 0x7F, ..] => not_ptx(
            "this is OptiX IR or LTO IR, not PTX",
            "compile the source with `nvcc -ptx` instead of `--optix-ir` or `--ltoir`",
        ),
        [b'B', b'C', 0xC0, 0xDE, ..] | [0xDE, 0xC0, 0x17, 0x0B, ..] => {
            not_ptx("this is LLVM bitcode, not PTX", "compile it first: `llc -march=nvptx64 FILE`")
        }
        _ => return Ok(()),
    }))
}

pub(super) fn empty() -> Diagnostic {
    not_ptx("the file is empty, or holds only comments", "a PTX module starts with `.version` and `.target`")
}

/// The error that says what a text is, if it failed to parse and is plainly something other than a PTX module.
pub(super) fn other_language(text: &str, catalog: Catalog) -> Option<Diagnostic> {
    let has_any = |marks: &[&str]| marks.iter().any(|mark| text.contains(mark));
    let has_header =
        text.lines().any(|line| line.trim_start_matches([' ', '\t', BYTE_ORDER_MARK]).starts_with(".version"));
    if has_any(&["Fatbin ptx code:"]) {
        Some(not_ptx("this is a listing by cuobjdump, not PTX", "`cuobjdump -xptx all FILE` writes the modules alone"))
    } else if let Some(signature) = demangled_signature(text) {
        let help = "use the compiler's output as it is: without `c++filt`, or with \"Demangle identifiers\" off in \
                    Compiler Explorer; `ptxtool info` shows the C++ names";
        Some(not_ptx("this is PTX whose C++ names were demangled, which ptxas cannot read", help).at(signature))
    } else if has_header {
        None
    } else if is_bare_statements(text, catalog) {
        let help = "put them in the body of a kernel, `.entry k() { ... }`, with a `.reg` for each register, and \
                    start the file with `.version` and `.target`";
        Some(not_ptx("this is a list of PTX statements, not a module", help))
    } else if starts_as_ptx(text) {
        None
    } else if has_any(&["__global__", "__device__", "#include"]) {
        Some(not_ptx("this is CUDA or C++ source, not PTX", "compile it first: `nvcc -ptx FILE`"))
    } else if has_any(&["target triple", "target datalayout"]) {
        Some(not_ptx("this is LLVM IR, not PTX", "compile it first: `llc -march=nvptx64 FILE`"))
    } else {
        None
    }
}

/// The tokens of `text` with their spellings, without comments and preprocessor lines.
fn code_tokens(text: &str) -> impl Iterator<Item = (Token, &str)> {
    let code = tokens(text, source::content(text)).filter(|(token, _)| *token != Token::Preprocessor);
    code.map(|(token, span)| (token, &text[span.range()]))
}

/// Whether the code begins with a directive, or is nothing but preprocessor lines that include PTX.
fn starts_as_ptx(text: &str) -> bool {
    code_tokens(text).next().map_or_else(|| text.contains(".ptx"), |(token, _)| token == Token::DotWord)
}

/// Whether the text has instructions, and neither a module's directives nor the header of a function in any language.
fn is_bare_statements(text: &str, catalog: Catalog) -> bool {
    let mut has_instruction = false;
    let mut starts_statement = true;
    let mut code = code_tokens(text).peekable();
    while let Some((token, word)) = code.next() {
        let next = code.peek().map_or(Token::End, |(next, _)| *next);
        if matches!(word, ".version" | ".target" | ".entry" | ".func")
            || (token, next) == (Token::CloseParen, Token::OpenBrace)
        {
            return false;
        }
        if starts_statement && !has_instruction && !matches!(next, Token::OpenParen | Token::Equals) {
            let opcode = word.split('.').next().unwrap_or_default();
            if token == Token::Mnemonic || (token, next) == (Token::Name, Token::Semicolon) {
                catalog.for_each(Some(opcode), &mut |_, _| has_instruction = true);
            }
        }
        starts_statement = match token {
            // The instruction follows its guard.
            Token::At => {
                code.next_if(|(token, _)| *token == Token::Bang);
                code.next().is_some()
            }
            _ => matches!(token, Token::Semicolon | Token::Colon | Token::OpenBrace | Token::CloseBrace),
        };
    }
    has_instruction
}

/// The first line that has a C++ signature in the place of a name: `.entry scale(int)(`, or `scale(int)_param_0`.
fn demangled_signature(text: &str) -> Option<Span> {
    let mut line_start = 0;
    for line in text.split_inclusive('\n') {
        let indented = line.trim_start_matches([' ', '\t', BYTE_ORDER_MARK]);
        let start = (line_start + line.len() - indented.len()) as u32;
        line_start += line.len();
        if !indented.starts_with('.') {
            continue;
        }
        let code = indented.split("//").next().unwrap_or_default().trim_end();
        let is_header = code.contains(".entry") || code.contains(".func");
        if (is_header && has_cpp_parameters(code)) || (code.starts_with(".param") && code.contains(")_param_")) {
            return Some(Span::new(start, start + code.len() as u32));
        }
    }
    None
}

/// Whether a function's header has a list of C++ types directly before its list of parameters.
fn has_cpp_parameters(header: &str) -> bool {
    let Some((before, _)) = header.split_once(")(").or_else(|| header.split_once(") const(")) else { return false };
    // A PTX list, unlike a C++ one, starts with a state space.
    before.rsplit_once('(').is_some_and(|(_, list)| !list.trim_start().starts_with('.'))
}
