//! Checks one `asm` statement: parses its template, runs the checker on it, and moves the diagnostics back to the file.

use std::cell::OnceCell;

use foldhash::HashSet;
use ptx_instr_runtime::__internal::{SpecId, Token, next_token, quoted};

use super::constraint::{self, Operand};
use super::fragment::{Fragment, Frame};
use super::host::{LanguageHint, Statement, Unresolved, Verdict, span_of};
use super::scopes::{Braces, FileScope};
use super::substitute::{Body, ConstantSource, Guesses, Unknowns};
use crate::check::Options;
use crate::diagnostic::{Code, Diagnostic, Warnings};
use crate::{InstructionSet, Span, Spanned};

/// A statement that has been parsed by itself, before the names of other statements are known.
pub(super) struct ParsedStatement<'s, I> {
    pub host: &'s Statement,
    pub operands: Vec<Operand>,
    pub body: Body,
    pub frame: Frame,
    pub fragment: Fragment<I>,
    pub has_wrong_constraint: bool,
    pub guesses: Guesses,
    /// A second parse of `fragment`, in which unknown constants have no value. It shows which diagnostics hold for any
    /// value.
    valueless: OnceCell<Fragment<I>>,
}

impl<'s, I: InstructionSet> ParsedStatement<'s, I> {
    pub fn new(host: &'s Statement, spec: SpecId) -> Self {
        let mut diagnostics = Vec::new();
        let operands = constraint::operands(host, &mut diagnostics);
        let has_wrong_constraint = !diagnostics.is_empty();
        let guesses = Guesses::default();
        let body = Body::new(host, &operands, Unknowns::AsNumbers, &guesses);
        let frame = Frame { spec, braces: Braces::of(&body.text), ..Frame::default() };
        let fragment = Fragment::new(host, &operands, &body, &frame);
        let mut this =
            Self { host, operands, body, frame, fragment, has_wrong_constraint, guesses, valueless: OnceCell::new() };
        if this.operands.is_empty() && next_token(&this.body.text, 0).0 == Token::DotWord {
            this.reframe_if_better(Frame { is_module_level: true, ..this.frame.clone() });
        }
        this.reframe_if_better(Frame { adds_semicolon: true, ..this.frame.clone() });
        this.guess_listed_values();
        this.guess_types();
        this.body.diagnostics.append(&mut diagnostics);
        this
    }

    /// Parses the body again in `frame`, and keeps that result if it has fewer syntax errors.
    fn reframe_if_better(&mut self, frame: Frame) {
        if self.fragment.syntax_errors.is_empty() {
            return;
        }
        let fragment = Fragment::new(self.host, &self.operands, &self.body, &frame);
        // A function's definition can only be meant for the module.
        let has_function = fragment.module.functions().any(|it| fragment.is_in_body(it.span) && it.body.is_some());
        if fragment.syntax_errors.len() < self.fragment.syntax_errors.len() + usize::from(has_function) {
            (self.frame, self.fragment) = (frame, fragment);
        }
    }

    /// Checks the statement, whose position among the statements of `file` is `index`.
    pub fn check(mut self, file: &str, file_scope: &FileScope, index: usize, options: Options) -> Verdict<'s> {
        let mut diagnostics = std::mem::take(&mut self.body.diagnostics);
        let mut unresolved = self.body.unresolved.take().filter(|_| !self.has_wrong_constraint);
        if unresolved.is_none() && !self.body.has_fatal_error && !self.has_wrong_constraint {
            let unknown_names = self.import_names(file_scope, index);
            let mut found = Vec::new();
            unresolved = self.check_ptx(&unknown_names, options, &mut found);
            self.check_punctuation(file_scope, &mut found);
            match self.misread_piece(&found).or_else(|| self.misread_operand(&found)) {
                Some(guess) => unresolved = Some(guess),
                None => {
                    diagnostics.extend(found.iter().map(|diagnostic| self.in_host(diagnostic)));
                    // The warnings need to know what the statement does, which is unknown if it has an error.
                    if diagnostics.iter().all(Diagnostic::is_warning) && options.warnings != Warnings::NONE {
                        self.check_behavior(file_scope.is_within_braces(index), options.warnings, &mut diagnostics);
                    }
                }
            }
        }
        diagnostics.extend(self.host.check_comments(file));
        // A template without instructions is as common in code for the CPU.
        if self.host.language == LanguageHint::Device || self.fragment.instructions().next().is_some() {
            diagnostics.extend(self.host.check_for_nvcc().filter(|_| !self.has_wrong_constraint));
        }
        diagnostics.retain(|diagnostic| !diagnostic.is_warning() || options.warnings.contains(diagnostic.code()));
        let diagnostics = diagnostics.into_iter().map(|diagnostic| self.with_context(diagnostic)).collect();
        Verdict { statement: self.host, diagnostics, unresolved }
    }

    fn check_behavior(&self, is_within_braces: bool, warnings: Warnings, diagnostics: &mut Vec<Diagnostic>) {
        self.check_operands(diagnostics);
        self.check_effects(diagnostics);
        self.check_scope(is_within_braces, diagnostics);
        if warnings.contains(Code::ArchGuard) {
            diagnostics.extend(self.check_guard());
        }
    }

    /// Declares the names that come from other statements. Returns the names that may be declared where we cannot see.
    fn import_names(&mut self, file_scope: &FileScope, index: usize) -> HashSet<String> {
        let mut unknown = HashSet::default();
        let mut imported = HashSet::default();
        for free in self.fragment.free_names() {
            match file_scope.declaration(free.name, index) {
                Some(import) if imported.insert(import) => self.frame.imports.push(import.clone()),
                None if free.may_be_symbol || file_scope.has_unknown_text => _ = unknown.insert(free.name.to_string()),
                _ => {}
            }
        }
        if !self.frame.imports.is_empty() {
            self.fragment = Fragment::new(self.host, &self.operands, &self.body, &self.frame);
        }
        unknown
    }

    /// Adds what the parser and the checker find, with places in the fragment.
    fn check_ptx(
        &self,
        unknown: &HashSet<String>,
        mut options: Options,
        found: &mut Vec<Diagnostic>,
    ) -> Option<Unresolved> {
        // These warnings are about whole modules.
        options.warnings =
            options.warnings.without(Code::ResourceLimit).without(Code::ModeDependent).without(Code::Ignored);
        options.mode = None;
        found.extend(self.fragment.syntax_errors.iter().cloned());
        let mut unresolved = None;
        for diagnostic in self.run_checker(options) {
            let name = self.fragment.module.source().get(diagnostic.span().range()).unwrap_or_default();
            if diagnostic.code() == Code::Undeclared && unknown.contains(name) {
                let reason = format!("{} may be declared elsewhere", quoted(name));
                unresolved.get_or_insert(Unresolved::new(self.place(diagnostic.span()).range(), reason));
            } else {
                found.push(diagnostic);
            }
        }
        if found.iter().all(Diagnostic::is_warning) {
            found.extend(self.check_obsolete(options));
        }
        unresolved
    }

    /// What the checker finds in the body, whatever the values of the unknown constants.
    pub fn run_checker(&self, options: Options) -> Vec<Diagnostic> {
        let is_about_body = |diagnostic: &Diagnostic| {
            // The error for a target or version that does not exist is about the options, and has no place.
            let is_about_options =
                diagnostic.span().is_empty() && (options.target.is_some() || options.version.is_some());
            self.fragment.is_in_body(diagnostic.span()) || is_about_options
        };
        let mut diagnostics: Vec<_> =
            self.fragment.module.check_with(options).into_iter().filter(is_about_body).collect();
        let may_depend_on_value = |diagnostic: &Diagnostic| {
            matches!(diagnostic.code(), Code::Value | Code::Rule | Code::Target | Code::Version)
        };
        if !self.guesses.is_empty() {
            diagnostics.retain(|diagnostic| !matches!(diagnostic.code(), Code::Value | Code::Rule));
        }
        if diagnostics.iter().any(may_depend_on_value) && self.body.constants.iter().any(|it| !it.is_known) {
            let valueless = self.valueless.get_or_init(|| {
                let body = Body::new(self.host, &self.operands, Unknowns::AsValueless, &self.guesses);
                Fragment::new(self.host, &self.operands, &body, &self.frame)
            });
            let certain = valueless.module.check_with(options);
            diagnostics.retain(|diagnostic| {
                !may_depend_on_value(diagnostic) || certain.iter().any(|it| it.message() == diagnostic.message())
            });
        }
        diagnostics
    }

    fn check_punctuation(&self, file_scope: &FileScope, diagnostics: &mut Vec<Diagnostic>) {
        let mut report = |span: Span, message: &str, help: &str| {
            let start = self.fragment.body.start;
            let place = span_of(&(start + span.range().start..start + span.range().end));
            diagnostics.push(Diagnostic::new(Code::Syntax, place, message).with_help(help));
        };
        if let Some((_, last)) = self.body.last_token().filter(|_| self.frame.adds_semicolon) {
            report(last, "the template ends without a `;`", "add `;` after this");
        }
        if file_scope.has_unknown_text || !self.fragment.syntax_errors.is_empty() {
            return;
        }
        let braces = &self.frame.braces;
        if braces.opened > 0 && !file_scope.closes_braces {
            report(braces.first_opened, "this `{` is never closed", "add the missing `}`");
        }
        if braces.closed > 0 && !file_scope.opens_braces {
            report(braces.first_closed, "this `}` closes nothing", "remove it, or add the missing `{`");
        }
    }

    fn check_scope(&self, is_within_braces: bool, diagnostics: &mut Vec<Diagnostic>) {
        let mut exports = self.fragment.exports().into_iter().filter(|export| {
            let name = self.fragment.body_part(export.span);
            let is_unique = self.body.unique_numbers.iter().any(|at| name.contains(at));
            export.is_register_or_label && !export.is_in_own_braces && !is_unique
        });
        if let Some(export) = exports.next().filter(|_| !is_within_braces) {
            let message = format!("{} is declared outside braces, so a second copy redeclares it", quoted(export.name));
            let warning = Diagnostic::new(Code::UnscopedName, self.place(export.span), message);
            let warning = warning.with_note("inlining and unrolling copy a statement");
            diagnostics.push(warning.with_help("put `{` and `}` around the template").into_warning());
        }
    }

    /// Where the file spells a part of the fragment. What follows the body counts as its last token.
    pub fn place(&self, span: Span) -> Span {
        let mut part = self.fragment.body_part(span);
        if part.is_empty() && span.range().start >= self.fragment.body.start {
            part = self.body.last_token().map_or(part, |(_, last)| last.range());
        }
        self.host.place(self.body.origin(part))
    }

    /// The register operand that `name` stands for.
    pub fn operand_named(&self, name: &str) -> Option<usize> {
        name.strip_prefix(self.host.dialect.sigil())?.parse().ok().filter(|index| *index < self.operands.len())
    }

    /// Makes a diagnostic point also at the constraint of an operand.
    pub fn with_constraint(&self, diagnostic: Diagnostic, operand: usize) -> Diagnostic {
        let span = span_of(&self.host.constraints[operand].span);
        diagnostic.related_to(span, format!("`{}` is bound here", self.host.operand_name(operand)))
    }

    /// Moves a diagnostic of the fragment to its place in the file, and rewords it in the terms of the template.
    pub fn in_host(&self, diagnostic: &Diagnostic) -> Diagnostic {
        // An error about the options has no place.
        if diagnostic.span() == Span::default() {
            return diagnostic.clone();
        }
        let part = self.fragment.body_part(diagnostic.span());
        let constants = &self.body.constants;
        let from_part = &constants[constants.partition_point(|it| it.bytes.end <= part.start)..];
        let sources = from_part.iter().take_while(|it| it.bytes.start < part.end).map(|it| it.source);
        let within: Vec<_> = sources
            .filter_map(|it| if let ConstantSource::Operand(number) = it { Some(number) } else { None })
            .collect();
        let reword = |text: &str| {
            let text = within.iter().fold(text.to_owned(), |text, it| Body::without_placeholder(&text, self.host, *it));
            // A `}` after the body belongs to the wrapping, which the user has not written.
            let is_past_end = diagnostic.span().range().start >= self.fragment.body.end;
            if is_past_end { text.replace("found `}`", "found the end of the template") } else { text }
        };
        let mut moved = Diagnostic::new(diagnostic.code(), self.place(diagnostic.span()), reword(diagnostic.message()));
        moved = moved.label(reword(diagnostic.location().label()));
        if diagnostic.is_warning() {
            moved = moved.into_warning();
        }
        if let Some(note) = diagnostic.note() {
            moved = moved.with_note(reword(note));
        }
        if let Some(help) = diagnostic.help() {
            moved = moved.with_help(reword(help));
        }

        let related_text = diagnostic.related().and_then(|it| self.fragment.module.source().get(it.span().range()));
        let register = related_text.and_then(|name| self.operand_named(name));
        if let Some(operand) = register.or(within.first().copied()) {
            moved = self.with_constraint(moved, operand);
            let is_unknown_constant = within.len() == 1 && self.operands[operand] == Operand::Constant(None);
            let needs_other_constraint =
                diagnostic.code() == Code::Type || (diagnostic.code() == Code::Operands && is_unknown_constant);
            if needs_other_constraint {
                moved = moved.with_help(self.host.dialect.change_type());
            }
        } else if let Some(related) = diagnostic.related().filter(|it| self.fragment.is_in_body(it.span())) {
            moved = moved.related_to(self.place(related.span()), related.label());
        }
        moved
    }

    /// Says where the statement's text comes from, as far as the diagnostic has room for that, and puts the diagnostic
    /// in the terms of the statement's language.
    fn with_context(&self, diagnostic: Diagnostic) -> Diagnostic {
        let mut diagnostic = diagnostic.reworded(|text| self.host.dialect.reword(text));
        if let (Some(note), None) = (&self.host.note, diagnostic.note()) {
            diagnostic = diagnostic.with_note(note);
        }
        match &self.host.expanded_at {
            _ if diagnostic.span().is_empty() => diagnostic,
            Some(used) if !used.contains(&diagnostic.span().range().start) && diagnostic.related().is_none() => {
                diagnostic.related_to(span_of(used), self.host.dialect.expansion_label())
            }
            Some(used) if diagnostic.related().is_none() && !used.contains(&self.host.span.start) => {
                diagnostic.related_to(span_of(&self.host.span), "it is put into this statement")
            }
            _ => diagnostic,
        }
    }
}
