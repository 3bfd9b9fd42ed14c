//! One statement, from its template to its faults.

use std::cell::OnceCell;
use std::collections::BTreeSet;

use foldhash::HashSet;

use super::constraint::{self, LETTERS, Operand};
use super::fragment::{Fragment, Frame};
use super::host::{Statement, Unresolved, span_of};
use super::scopes::{Braces, Surroundings};
use super::substitute::{Body, Guesses, Unknowns};
use crate::InstructionSet;
use crate::ast::Architecture;
use crate::check::Options;
use crate::diagnostic::{Code, Diagnostic, Warnings};
use crate::{Span, Spanned};
use ptx_instr_runtime::__internal::KnownHeaders;
use ptx_instr_runtime::__internal::quoted;
use ptx_instr_runtime::__internal::{SpecId, Token, next_token};
use ptx_instr_runtime::__private::Catalog;

/// A statement that has been parsed by itself.
pub(super) struct Prepared<'s, I> {
    pub host: &'s Statement,
    pub operands: Vec<Operand>,
    pub body: Body,
    pub frame: Frame,
    pub fragment: Fragment<I>,
    pub has_wrong_constraint: bool,
    guesses: Guesses,
    /// The same, where unknown constants have no value.
    valueless: OnceCell<Fragment<I>>,
}

impl<'s, I: InstructionSet> Prepared<'s, I> {
    pub fn new(host: &'s Statement, spec: SpecId) -> Self {
        let mut faults = Vec::new();
        let operands = constraint::operands(host, &mut faults);
        let has_wrong_constraint = !faults.is_empty();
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
        this.body.faults.append(&mut faults);
        this
    }

    /// Some operands parse only with a value from a list, as `cp-size = { 4, 8, 16 }` does. Finds one for each.
    fn guess_listed_values(&mut self) {
        if self.refused_constants().is_empty() {
            return;
        }
        let mut values = BTreeSet::new();
        Catalog::of::<I>(self.frame.spec).for_each(None, &mut |syntax, _| {
            values.extend(syntax.operands.iter().flat_map(|slot| slot.values).copied());
        });
        // An instruction's second such operand is refused only once its first is taken. After the last value, those
        // that none fits are unknown again.
        for value in values.iter().rev().chain(values.iter().rev()).map(Some).chain([None]) {
            let refused = self.refused_constants();
            if refused.is_empty() {
                return;
            }
            for constant in refused {
                match value {
                    Some(value) => self.guesses.insert(constant, *value),
                    None => self.guesses.remove(&constant),
                };
            }
            self.body = Body::new(self.host, &self.operands, Unknowns::AsNumbers, &self.guesses);
            self.fragment = Fragment::new(self.host, &self.operands, &self.body, &self.frame);
        }
    }

    /// The unknown constants at which the parser stops, by their index in the body's.
    fn refused_constants(&self) -> Vec<usize> {
        let constants = &self.body.constants;
        let constant_at = |fault: &Diagnostic| {
            let part = self.fragment.body_part(fault.span());
            let index = constants.binary_search_by_key(&(part.start, part.end), |(it, _)| (it.start, it.end)).ok()?;
            (self.operands[constants[index].1] == Operand::Constant(None)).then_some(index)
        };
        self.fragment.syntax_faults.iter().filter_map(constant_at).collect()
    }

    fn reframe_if_better(&mut self, frame: Frame) {
        if self.fragment.syntax_faults.is_empty() {
            return;
        }
        let fragment = Fragment::new(self.host, &self.operands, &self.body, &frame);
        // A function's definition can only be meant for the module.
        let has_function = fragment.module.functions().any(|it| fragment.is_in_body(it.span) && it.body.is_some());
        if fragment.syntax_faults.len() < self.fragment.syntax_faults.len() + usize::from(has_function) {
            (self.frame, self.fragment) = (frame, fragment);
        }
    }

    /// Its faults, and what kept it from being checked in full. `index` is its place among the file's statements.
    pub fn check(
        mut self,
        surroundings: &Surroundings,
        index: usize,
        options: Options,
    ) -> (Vec<Diagnostic>, Option<Unresolved>) {
        let mut faults = std::mem::take(&mut self.body.faults);
        let mut unresolved = self.body.unresolved.take().filter(|_| !self.has_wrong_constraint);
        if unresolved.is_none() && !self.body.is_garbled && !self.has_wrong_constraint {
            let unknown_names = self.import_names(surroundings, index);
            unresolved = self.check_ptx(&unknown_names, options, &mut faults);
            self.check_punctuation(surroundings, &mut faults);
            // What a faulty statement means is not known.
            if faults.iter().all(Diagnostic::is_warning) && options.warnings != Warnings::NONE {
                self.check_operands(&mut faults);
                self.check_effects(&mut faults);
                self.check_scope(surroundings.is_within_braces(index), &mut faults);
                if options.warnings.contains(Code::ArchGuard) {
                    faults.extend(self.check_guard());
                }
            }
        }
        faults.retain(|fault| !fault.is_warning() || options.warnings.contains(fault.code()));
        (faults.into_iter().map(|fault| self.with_expansion(fault)).collect(), unresolved)
    }

    /// Declares the names of other statements. Returns those that may be declared out of sight.
    fn import_names(&mut self, surroundings: &Surroundings, index: usize) -> HashSet<String> {
        let mut unknown = HashSet::default();
        let mut imported = HashSet::default();
        for free in self.fragment.free_names() {
            match surroundings.declaration(free.name, index) {
                Some(import) if imported.insert(import) => self.frame.imports.push(import.clone()),
                None if free.may_be_symbol || surroundings.has_gaps => _ = unknown.insert(free.name.to_string()),
                _ => {}
            }
        }
        if !self.frame.imports.is_empty() {
            self.fragment = Fragment::new(self.host, &self.operands, &self.body, &self.frame);
        }
        unknown
    }

    fn check_ptx(
        &self,
        unknown: &HashSet<String>,
        options: Options,
        faults: &mut Vec<Diagnostic>,
    ) -> Option<Unresolved> {
        // These are about whole modules.
        let warnings =
            options.warnings.without(Code::ResourceLimit).without(Code::ModeDependent).without(Code::Ignored);
        let is_compiled_for =
            |target: &Architecture| self.host.targets.contains(target) || !KnownHeaders::built_in().has_target(*target);
        let target = options.target.filter(is_compiled_for);
        let version = options.version.filter(|_| target == options.target);
        let mut unresolved = None;
        faults.extend(self.fragment.syntax_faults.iter().map(|fault| self.in_host(fault)));
        let mut options = options;
        (options.warnings, options.target, options.version, options.mode) = (warnings, target, version, None);
        for fault in self.checker_faults(options) {
            let name = self.fragment.module.source().get(fault.span().range()).unwrap_or_default();
            if fault.code() == Code::Undeclared && unknown.contains(name) {
                let reason = format!("{} may be declared elsewhere", quoted(name));
                unresolved.get_or_insert(Unresolved { span: self.place(fault.span()).range(), reason });
            } else if fault.span().is_empty() {
                faults.push(fault);
            } else {
                faults.push(self.in_host(&fault));
            }
        }
        unresolved
    }

    /// What the checker finds in the body, whatever the values of the unknown constants.
    fn checker_faults(&self, options: Options) -> Vec<Diagnostic> {
        let is_about_body = |fault: &Diagnostic| {
            // A target or version that does not exist is the options' fault, and has no place.
            let is_about_options = fault.span().is_empty() && (options.target.is_some() || options.version.is_some());
            self.fragment.is_in_body(fault.span()) || is_about_options
        };
        let mut faults: Vec<_> = self.fragment.module.check_with(options).into_iter().filter(is_about_body).collect();
        let may_turn_on_value =
            |fault: &Diagnostic| matches!(fault.code(), Code::Value | Code::Rule | Code::Target | Code::Version);
        if !self.guesses.is_empty() {
            faults.retain(|fault| !matches!(fault.code(), Code::Value | Code::Rule));
        }
        if faults.iter().any(may_turn_on_value) && self.operands.contains(&Operand::Constant(None)) {
            let valueless = self.valueless.get_or_init(|| {
                let body = Body::new(self.host, &self.operands, Unknowns::AsValueless, &self.guesses);
                Fragment::new(self.host, &self.operands, &body, &self.frame)
            });
            let certain = valueless.module.check_with(options);
            faults
                .retain(|fault| !may_turn_on_value(fault) || certain.iter().any(|it| it.message() == fault.message()));
        }
        faults
    }

    fn check_punctuation(&self, surroundings: &Surroundings, faults: &mut Vec<Diagnostic>) {
        let mut report = |span: Span, message: &str, help: &str| {
            let place = self.host.place(self.body.origin(span.range()));
            faults.push(Diagnostic::new(Code::Syntax, place, message).with_help(help));
        };
        if let Some((_, last)) = self.body.last_token().filter(|_| self.frame.adds_semicolon) {
            report(last, "the template ends without a `;`", "add `;` after this");
        }
        if surroundings.has_gaps || !self.fragment.syntax_faults.is_empty() {
            return;
        }
        let braces = &self.frame.braces;
        if braces.opened > 0 && !surroundings.closes_braces {
            report(braces.first_opened, "this `{` is never closed", "add the missing `}`");
        }
        if braces.closed > 0 && !surroundings.opens_braces {
            report(braces.first_closed, "this `}` closes nothing", "remove it, or add the missing `{`");
        }
    }

    fn check_scope(&self, is_within_braces: bool, faults: &mut Vec<Diagnostic>) {
        let mut exports = self.fragment.exports().into_iter().filter(|export| {
            let name = self.fragment.body_part(export.span);
            let is_unique = self.body.unique_numbers.iter().any(|at| name.contains(at));
            export.is_register_or_label && !export.is_in_own_braces && !is_unique
        });
        if let Some(export) = exports.next().filter(|_| !is_within_braces) {
            let message = format!("{} is declared outside braces, so a second copy redeclares it", quoted(export.name));
            let warning = Diagnostic::new(Code::UnscopedName, self.place(export.span), message);
            let warning = warning.with_note("inlining and unrolling copy a statement");
            faults.push(warning.with_help("put `{` and `}` around the template").into_warning());
        }
    }

    /// The first fault on a target within the statement's guard.
    fn check_guard(&self) -> Option<Diagnostic> {
        let known = KnownHeaders::built_in();
        let targets = &self.host.targets;
        if targets.len() == known.targets().count() {
            return None;
        }
        let fault_on = |target: &Architecture| {
            let mut options = Options::default();
            options.target = Some(*target);
            let faults = self.checker_faults(options);
            Some((*target, faults.into_iter().find(|fault| fault.code() != Code::Undeclared)?))
        };
        // A guard without a lower bound leaves it to the build how old a target may be.
        let (target, fault) = if targets.first().copied() == known.targets().next() {
            targets.iter().rev().map(fault_on).collect::<Option<Vec<_>>>()?.into_iter().next()?
        } else {
            targets.iter().find_map(fault_on)?
        };
        let fault = self.in_host(&fault);
        let cause = fault.message().split("; ").next().unwrap_or_default();
        let message = format!("the `__CUDA_ARCH__` guard admits `{target}`, but {cause}");
        let warning = Diagnostic::new(Code::ArchGuard, fault.span(), message).into_warning();
        Some(warning.with_help("narrow the `#if` to the targets that have it"))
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
        name.strip_prefix(self.host.spelling.sigil())?.parse().ok().filter(|index| *index < self.operands.len())
    }

    /// Points also at the constraint of an operand.
    pub fn with_constraint(&self, fault: Diagnostic, operand: usize) -> Diagnostic {
        let span = span_of(&self.host.constraints[operand].span);
        fault.related_to(span, format!("`{}` is bound here", self.host.operand_name(operand)))
    }

    /// A fault of the fragment, at its place in the file and in the words of the template.
    fn in_host(&self, fault: &Diagnostic) -> Diagnostic {
        let part = self.fragment.body_part(fault.span());
        let constants = &self.body.constants;
        let from_part = &constants[constants.partition_point(|(span, _)| span.end <= part.start)..];
        let within: Vec<_> = from_part.iter().take_while(|(span, _)| span.start < part.end).map(|it| it.1).collect();
        let mend = |text: &str| {
            let text = within.iter().fold(text.to_owned(), |text, it| Body::without_stand_in(&text, self.host, *it));
            // That brace is the frame's.
            let is_past_end = fault.span().range().start >= self.fragment.body.end;
            if is_past_end { text.replace("found `}`", "found the end of the template") } else { text }
        };
        let mut moved = Diagnostic::new(fault.code(), self.place(fault.span()), mend(fault.message()));
        moved = moved.label(mend(fault.location().label()));
        if fault.is_warning() {
            moved = moved.into_warning();
        }
        if let Some(note) = fault.note() {
            moved = moved.with_note(mend(note));
        }
        if let Some(help) = fault.help() {
            moved = moved.with_help(mend(help));
        }

        let related_text = fault.related().and_then(|it| self.fragment.module.source().get(it.span().range()));
        let register = related_text.and_then(|name| self.operand_named(name));
        if let Some(operand) = register.or(within.first().copied()) {
            moved = self.with_constraint(moved, operand);
            let is_unknown_constant = within.len() == 1 && self.operands[operand] == Operand::Constant(None);
            let needs_other_constraint =
                fault.code() == Code::Type || (fault.code() == Code::Operands && is_unknown_constant);
            if needs_other_constraint {
                moved = moved.with_help(format!("its constraint sets its type: {LETTERS}"));
            }
        } else if let Some(related) = fault.related().filter(|it| self.fragment.is_in_body(it.span())) {
            moved = moved.related_to(self.place(related.span()), related.label());
        }
        moved
    }

    /// Points also at the use of the macro, if a fault has no other place to show.
    fn with_expansion(&self, fault: Diagnostic) -> Diagnostic {
        match &self.host.expanded_at {
            _ if fault.span().is_empty() => fault,
            Some(used) if !used.contains(&fault.span().range().start) && fault.related().is_none() => {
                fault.related_to(span_of(used), "in this use of a macro")
            }
            Some(used) if fault.related().is_none() && !used.contains(&self.host.span.start) => {
                fault.related_to(span_of(&self.host.span), "the macro puts it into this statement")
            }
            _ => fault,
        }
    }
}
