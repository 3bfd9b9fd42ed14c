//! Warns of what is wrong with the way a statement is written down: a comment that hides code, and the notation of
//! other compilers that nvcc refuses.

use ptx_instr_runtime::__internal::{quoted, tokens};

use super::dialect::Dialect;
use super::host::{Statement, span_of};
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

    /// Finds the first constraint, clobber or reference to an operand that clang takes and nvcc does not.
    pub(super) fn check_for_nvcc(&self) -> Option<Diagnostic> {
        let constraint = || {
            self.constraints.iter().find_map(|constraint| {
                let help = match constraint.text.trim_start_matches(['=', '+', '&']) {
                    "c" => "write `h`".into(),
                    "N" => "write `l`".into(),
                    "i" => "write `n`".into(),
                    tied if tied.parse::<usize>().is_ok() => format!("remove it, and begin that of `%{tied}` with `+`"),
                    other if other.contains(['%', ' ']) => "leave only the letter".into(),
                    _ => return None,
                };
                Some((span_of(&constraint.span), format!("the constraint {}", quoted(&constraint.text)), help))
            })
        };
        let clobber = || {
            let clobber = self.clobbers.iter().find(|clobber| clobber.name != "memory")?;
            let help = "remove it: `memory` is the only clobber of device code".into();
            Some((span_of(&clobber.span), format!("the clobber {}", quoted(&clobber.name)), help))
        };
        let name = || {
            let at = self.text.find("%[").filter(|_| self.constraints.iter().any(|it| it.name.is_some()))?;
            Some((self.place(at..at + 2), "an operand's name".into(), "write the operand's number".into()))
        };
        let found: Option<(_, String, String)> = constraint().or_else(clobber).or_else(name);
        let (place, what, help) = found.filter(|_| self.dialect == Dialect::Cuda)?;
        let warning = Diagnostic::new(Code::NvccRefuses, place, format!("nvcc refuses {what} in device code"));
        Some(warning.with_help(help).into_warning())
    }
}
