//! `.file`, `.loc`, `.section` and `@@DWARF`.

use foldhash::{HashMap, HashSet};

use super::feature::{Feature, Features};
use crate::ast::{Dwarf, File, InlinedAt, Literal, Loc, Position, Section, SectionEntry, Version};
use crate::check::Checker;
use crate::diagnostic::{Code, Diagnostic, quoted};
use crate::{InstructionSet, ScalarType, Span};

/// The debug information so far.
#[derive(Default)]
pub(super) struct Seen<'m> {
    /// The `.target` that has the option `debug`.
    pub(super) promised_at: Option<Span>,
    has_section: bool,
    has_dwarf_line: bool,
    has_inlining: bool,
    files: HashMap<u32, Span>,
    positions: HashSet<[u32; 3]>,
    /// Each label, with the section that has it.
    labels: HashMap<&'m str, Span>,
    /// Each `function_name`, with the first `.loc` that has it.
    function_names: HashMap<&'m str, Span>,
}

fn key(position: Position) -> [u32; 3] {
    [position.file, position.line, position.column]
}

#[inline]
fn fits(ty: ScalarType, literal: &Literal) -> bool {
    let (value, bits) = (literal.value().as_u64().unwrap_or(0), ty.bits().clamp(1, 64));
    if literal.is_negative() {
        value.wrapping_neg() <= 1 << (bits - 1)
    } else {
        // ptxas looks only at the low 32 bits.
        bits >= 32 || (value as u32) >> bits == 0
    }
}

impl<'m, I: InstructionSet> Checker<'m, I> {
    pub(super) fn check_file(&mut self, file: &File) {
        let File { index, span, .. } = *file;
        self.check_string(&file.path, span);
        if file.timestamp.is_some() {
            self.require_feature(span, Feature::new("a timestamp in `.file`", 3, 2));
        }
        if let Some(earlier) = self.seen.debug.files.insert(index, span) {
            let fault = Diagnostic::new(Code::Redeclared, span, format!("the file index {index} is used twice"));
            self.report(fault.related_to(earlier, "also used here").with_help("give each `.file` its own number"));
        }
    }

    #[inline]
    pub(super) fn check_loc(&mut self, loc: &'m Loc) {
        if let Some(inlined_at) = &loc.inlined_at {
            self.check_inlining(inlined_at, loc.span);
        }
        self.seen.debug.positions.insert(key(loc.position));
    }

    fn check_inlining(&mut self, inlined_at: &'m InlinedAt, span: Span) {
        if !std::mem::replace(&mut self.seen.debug.has_inlining, true) {
            self.require_feature(span, Feature::new("inlined_at", 7, 0));
        }
        self.seen.debug.function_names.entry(&inlined_at.function_name).or_insert(span);
        let call @ [file, line, column] = key(inlined_at.position);
        if !self.seen.debug.positions.contains(&call) && !self.has_lost_declarations {
            let message = format!("`inlined_at {file} {line} {column}` refers to no earlier `.loc`");
            let fault = Diagnostic::new(Code::Undeclared, self.word_in(span, "inlined_at"), message);
            self.report(fault.with_help(format!("put `.loc {file} {line} {column}` before it")));
        }
    }

    pub(super) fn check_section(&mut self, section: &'m Section) {
        self.seen.debug.has_section = true;
        let mut features = Features::default();
        features.add(Feature::new(".section", 2, 0));
        for entry in &section.entries {
            match entry {
                SectionEntry::Bytes(_) => {}
                SectionEntry::Integer(ty, literal) => {
                    if literal.is_negative() {
                        features.add(Feature::new("a negative number in a section", 7, 5));
                    }
                    if !fits(*ty, literal) {
                        self.refuse_section_integer(*ty, literal, section.span);
                    }
                }
                SectionEntry::Label(name) => {
                    features.add(Feature::new("a label in a section", 7, 0));
                    self.declare_section_label(name, section.span);
                }
                SectionEntry::Address(ty, name, offset) => {
                    if *offset != 0 {
                        features.add(Feature::new("an offset from a label in a section", 3, 2));
                    }
                    self.check_address_width(*ty, name, section.span);
                }
                SectionEntry::Difference(ty, labels) => {
                    features.add(Feature::new("a difference of labels", 7, 5));
                    self.check_address_width(*ty, &labels.0, section.span);
                }
            }
        }
        self.require_features(section.span, features);
    }

    #[cold]
    fn refuse_section_integer(&mut self, ty: ScalarType, literal: &Literal, section: Span) {
        let text = literal.to_string();
        let message = format!("{} does not fit in a `{ty}`", quoted(&text));
        self.report(Diagnostic::new(Code::Value, self.word_in(section, &text), message).with_help("use a wider type"));
    }

    fn declare_section_label(&mut self, name: &'m str, section: Span) {
        if let Some(earlier) = self.seen.debug.labels.insert(name, section) {
            let label = format!("{name}:");
            let first = self.word_in(earlier, &label);
            let rest = if earlier == section { Span::new(first.end, section.end) } else { section };
            let message = format!("the label {} is declared twice", quoted(name));
            let fault = Diagnostic::new(Code::Redeclared, self.word_in(rest, &label), message);
            self.report(fault.related_to(first, "first declared here").with_help("all sections share their labels"));
        }
    }

    fn check_address_width(&mut self, ty: ScalarType, name: &str, section: Span) {
        if ty.bits() < 32 {
            let message = format!("a `{ty}` cannot hold the address of {}", quoted(name));
            let fault = Diagnostic::new(Code::Type, self.word_in(section, name), message);
            self.report(fault.with_help("write `.b32` or `.b64`"));
        }
    }

    pub(super) fn check_dwarf(&mut self, line: &Dwarf) {
        if !std::mem::replace(&mut self.seen.debug.has_dwarf_line, true) {
            self.refuse_since(line.span, "`@@DWARF`", Version::new(2, 0), "write the data in a `.section`");
        }
    }

    /// What must be somewhere in the module, maybe further down.
    pub(super) fn check_debug_references(&mut self) {
        let seen = std::mem::take(&mut self.seen.debug);
        if let Some(target) = seen.promised_at.filter(|_| !seen.has_section && !seen.has_dwarf_line) {
            let message = "the option `debug` needs debug information, but the module has no `.section`";
            self.report(
                Diagnostic::new(Code::Header, self.word_in(target, "debug"), message).with_help("remove the option"),
            );
        }
        let mut missing: Vec<_> = seen.function_names.into_iter().map(|(name, loc)| (loc, name)).collect();
        missing.retain(|(_, name)| *name != ".debug_str" && !seen.labels.contains_key(name));
        missing.sort();
        for (loc, name) in missing {
            let message = format!("no section has the label {}", quoted(name));
            let fault = Diagnostic::new(Code::Undeclared, self.word_in(loc, name), message);
            self.report(fault.with_help("put it before the function's name in `.section .debug_str`"));
        }
    }
}
