//! Records a faulty statement under its likeliest cause, and goes on after it.

use super::PtxTokenStream;
use super::declaration::starts_declaration;
use super::slip::Trial;
use crate::ast::{Identity, Invalid};
use crate::diagnostic::{Code, Diagnostic, quoted};
use crate::table::InstructionSet;
use crate::text::{Span, Spanned, Token};

pub(super) const MODULE_DIRECTIVES: &[&str] = &[
    ".version",
    ".target",
    ".address_size",
    ".entry",
    ".func",
    ".visible",
    ".extern",
    ".weak",
    ".common",
    ".global",
    ".const",
    ".shared",
    ".alias",
    ".pragma",
    ".file",
    ".section",
    ".nv_intermediate_source_section",
    ".metadata_section",
];
pub(super) const BODY_DIRECTIVES: &[&str] =
    &[".reg", ".local", ".param", ".shared", ".const", ".global", ".loc", ".loc_intermediate", ".pragma"];
pub(super) const FUNCTION_DIRECTIVES: &[&str] = &[
    ".maxnreg",
    ".maxntid",
    ".reqntid",
    ".minnctapersm",
    ".maxnctapersm",
    ".reqnctapercluster",
    ".maxclusterrank",
    ".explicitcluster",
    ".blocksareclusters",
    ".noreturn",
];
/// What a C programmer may take for a statement.
pub(super) const C_KEYWORDS: &[&str] = &["if", "else", "for", "while", "do", "switch"];

pub(super) fn starts_item(word: &str) -> bool {
    MODULE_DIRECTIVES.contains(&word) || starts_declaration(word) || word == "@@DWARF"
}

pub(super) fn starts_statement(word: &str) -> bool {
    BODY_DIRECTIVES.contains(&word)
}

impl PtxTokenStream<'_> {
    /// Records `fault`, and consumes the statement that begins at `start`: at least one token.
    #[cold]
    pub(super) fn recover_statement<I: InstructionSet>(&mut self, start: u32, fault: Diagnostic) -> Invalid {
        self.seek(start);
        self.skip_statement(fault.span().start);
        self.record(start, fault, Some(|stream| stream.statement::<I>().is_ok()))
    }

    /// The same for an item.
    #[cold]
    pub(super) fn recover_item<I: InstructionSet>(&mut self, start: u32, fault: Diagnostic) -> Invalid {
        let fault_at = fault.span().start;
        let stopped_at = self.previous_end;
        if fault.code() != Code::Limit && self.is_body_brace(start, fault_at) {
            // Its statements were read, and their faults recorded, up to the next function or the end.
            self.seek(self.text[..stopped_at as usize].trim_end().len() as u32);
            return self.record(start, fault, None);
        }
        let trial: Trial = |stream| stream.item::<I>().is_ok();
        if self.begins_header(start) && !self.begins_function(start) {
            let lacks_brace = self.at_statement() || starts_statement(self.word());
            if self.skip_loose_statements() {
                let fault = if lacks_brace { missing_body_brace(stopped_at) } else { fault };
                return self.record(start, fault, None);
            }
        }
        self.seek(start);
        if self.at_statement() {
            let starts_line = self.text[..start as usize].trim_end_matches([' ', '\t']).ends_with('\n');
            let is_instruction = starts_line && matches!(self.token, Token::Mnemonic | Token::At);
            let fault = if self.skip_loose_statements() {
                self.outside_function(fault)
            } else if is_instruction {
                outside_any_body(&fault).with_help("put it in the body of a kernel or function: `.entry k() { ... }`")
            } else {
                fault
            };
            return self.record(start, fault, None);
        }
        self.skip_item(fault_at);
        self.record(start, fault, Some(trial))
    }

    /// Whether the fault is at a `{` of the function at `start`, and that function was read beyond it.
    fn is_body_brace(&self, start: u32, fault_at: u32) -> bool {
        self.text[fault_at as usize..].starts_with('{') && self.previous_end > fault_at && self.begins_function(start)
    }

    /// Whether the next token begins a statement and no item, not even one that lacks its dot.
    fn at_statement(&self) -> bool {
        match self.token {
            Token::Mnemonic | Token::At | Token::OpenBrace => true,
            Token::Name => !starts_item(&format!(".{}", self.word())),
            _ => matches!(self.word(), ".loc" | ".loc_intermediate"),
        }
    }

    /// Records the fault of all that was consumed since `start`. With a `trial`, it may be put down to a slip.
    fn record(&mut self, start: u32, fault: Diagnostic, trial: Option<Trial>) -> Invalid {
        let span = self.since(start);
        if !self.explains() {
            self.faults.push(fault);
        } else if !self.follows_from_bad_name(span, &fault) {
            let cause = self.bad_name(span, &fault).or_else(|| self.slip(span, &fault, trial?));
            self.faults.push(cause.unwrap_or_else(|| within(span, fault)));
        }
        Invalid { text: self.text[span.range()].into(), span, id: Identity::new() }
    }

    /// The error for statements that go on after their function has ended.
    fn outside_function(&self, fault: Diagnostic) -> Diagnostic {
        let before = &self.text[..fault.span().start as usize];
        let fault = outside_any_body(&fault).with_help("before it, a `{` is missing or a `}` is one too many");
        match self.explains().then(|| before.rfind('}')).flatten() {
            Some(at) if !before[at..].contains(".func") => {
                fault.related_to(Span::new(at as u32, at as u32 + 1), "the function ends here")
            }
            _ => fault,
        }
    }

    /// The error for a token that begins nothing `here`.
    #[cold]
    pub(super) fn misplaced(&self, wanted: &str, here: &str, known: &[&str]) -> Box<Diagnostic> {
        if self.token != Token::DotWord {
            return self.expected(wanted);
        }
        let word = self.word();
        let fault = |message| Diagnostic::new(Code::Syntax, self.span, message);
        Box::new(match word {
            ".callprototype" | ".calltargets" | ".branchtargets" => {
                fault(format!("`{word}` stands in a function's body, after a label that names it"))
            }
            _ if starts_item(word) || starts_statement(word) => fault(format!("`{word}` cannot stand {here}")),
            _ if FUNCTION_DIRECTIVES.contains(&word) => fault(format!("`{word}` cannot stand {here}"))
                .with_help("put it between a function's parameters and its `{`"),
            _ if !self.explains() => fault(String::new()),
            _ => fault(format!("{} is no directive that can stand {here}", quoted(word)))
                .suggest(word, known.iter().copied()),
        })
    }
}

fn outside_any_body(fault: &Diagnostic) -> Diagnostic {
    Diagnostic::new(fault.code(), fault.span(), "this statement is outside any function")
}

fn missing_body_brace(at: u32) -> Diagnostic {
    Diagnostic::new(Code::Syntax, Span::new(at, at), "missing `{` before the function's body").label("add `{` here")
}

/// A statement that breaks off is at fault where it ends, and not where the next one begins.
fn within(statement: Span, fault: Diagnostic) -> Diagnostic {
    if fault.span().start <= statement.end {
        return fault;
    }
    fault.at(Span::new(statement.end, statement.end)).label("the statement breaks off here")
}
