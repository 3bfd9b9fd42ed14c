//! Reports bytes that the parser tolerates and ptxas refuses: a byte-order mark, NUL, lone CRs and non-ASCII strings.

use crate::ast::Item;
use crate::check::Checker;
use crate::diagnostic::{Code, Diagnostic, quoted};
use crate::table::InstructionSet;
use crate::text::{BYTE_ORDER_MARK, Span, Spanned};

fn bytes_at(start: usize, length: usize) -> Span {
    Span::new(start as u32, (start + length) as u32)
}

impl<I: InstructionSet> Checker<'_, I> {
    pub(super) fn check_encoding(&mut self) {
        let text = self.module.source();
        if text.starts_with(BYTE_ORDER_MARK) {
            let span = bytes_at(0, BYTE_ORDER_MARK.len_utf8());
            let error = Diagnostic::new(Code::NotPtx, span, "the file starts with a byte-order mark");
            self.report(error.with_help("save it as ASCII, or as UTF-8 without the mark"));
        }
        if let Some(at) = memchr::memchr(0, text.as_bytes()) {
            let (message, help) = if text[at..].trim_matches(['\0', '\r', '\n']).is_empty() {
                ("the file ends with a NUL byte", "remove it; the size that NVRTC gives counts this terminator")
            } else {
                ("the file has a NUL byte", "remove it; ptxas refuses one even in a comment or string")
            };
            self.report(Diagnostic::new(Code::NotPtx, bytes_at(at, 1), message).with_help(help));
        }
        self.check_line_ends();
    }

    /// Without any LF, ptxas takes the first `//` comment to last until the end of the file.
    fn check_line_ends(&mut self) {
        let bytes = self.module.source.bytes();
        if memchr::memchr(b'\n', bytes).is_some() || !bytes.contains(&b'\r') {
            return;
        }
        let Some(comment) = memchr::memmem::find(bytes, b"//") else { return };
        let is_cut_off = |item: &Item<I>| match item {
            Item::Version(_) | Item::Target(_) => comment < item.span().range().end,
            Item::Function(_) | Item::Section(_) => item.span().range().contains(&comment),
            _ => false,
        };
        if self.module.items.iter().any(is_cut_off) {
            let message = "the lines end with a lone CR, so for ptxas this comment never ends";
            self.report(
                Diagnostic::new(Code::NotPtx, bytes_at(comment, 2), message).with_help("convert the CRs to LFs"),
            );
        }
    }

    pub(super) fn check_string(&mut self, string: &str, span: Span) {
        if let Some(character) = string.chars().find(|character| !character.is_ascii()) {
            let message = format!("the string {} is not ASCII: it has U+{:04X}", quoted(string), u32::from(character));
            let error = Diagnostic::new(Code::NotPtx, span, message);
            self.report(error.with_help("replace the character; outside comments, ptxas takes only ASCII"));
        }
    }
}
