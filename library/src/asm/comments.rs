//! Warns of a comment that hides an instruction by mistake.

use ptx_instr_runtime::__internal::tokens;

use super::host::Statement;
use crate::diagnostic::{Code, Diagnostic};

/// How many bytes between two string literals are searched for a line end.
const MAX_GAP: usize = 1024;

impl Statement {
    /// Finds a `//` comment whose string lacks a `\n`, so that it goes on into the code of the file's next line.
    pub(super) fn check_comments(&self, file: &str) -> Option<Diagnostic> {
        let breaks_line = |at: &usize| {
            let gap = file.as_bytes().get(self.origins[at - 1].end..self.origins[*at].start).unwrap_or_default();
            gap.len() <= MAX_GAP && gap.contains(&b'\n')
        };
        let code = tokens(&self.text, 0..self.text.len()).map(|(_, span)| span.range());
        let mut gap_start = 0;
        for token in code.chain(std::iter::once(self.text.len()..self.text.len())) {
            let mut line_start = std::mem::replace(&mut gap_start, token.end);
            let gap = &self.text[line_start..token.start];
            for line in gap.split_inclusive('\n').filter(|_| !gap.contains("/*")) {
                let end = line_start + line.trim_end().len();
                let comment = line.find("//").map_or(end, |at| line_start + at + 2)..end;
                line_start += line.len();
                let Some(next_line) = comment.clone().find(breaks_line) else { continue };
                let hidden = self.text[next_line..end].split("//").next().unwrap_or_default();
                if hidden.contains([';', '{', '}']) {
                    let start = next_line + hidden.len() - hidden.trim_start().len();
                    let place = self.place(start..start + hidden.trim().len());
                    let warning =
                        Diagnostic::new(Code::CommentHidesCode, place, "this is part of the comment before it");
                    let warning =
                        warning.related_to(self.place(comment.start - 2..next_line), "no `\\n` ends this comment");
                    return Some(warning.with_help("add `\\n` after the comment").into_warning());
                }
            }
        }
        None
    }
}
