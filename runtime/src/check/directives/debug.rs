//! Checks debug information: `.file`, `.loc`, `.section` and `@@DWARF`.

use std::mem;

use foldhash::{HashMap, HashSet};

use super::feature::{Feature, Features};
use crate::ast::{
    DataType, DebugName, Dwarf, File, Literal, Loc, LocIntermediate, Name, Position, Section, SectionEntry, Value,
    Version,
};
use crate::check::Checker;
use crate::diagnostic::{Code, Diagnostic, quoted};
use crate::print::PtxUnparser;
use crate::table::InstructionSet;
use crate::text::{Span, token_texts};

/// The debug information so far. Its parts refer to one another across items, and are matched at the module's end.
#[derive(Default)]
pub(in crate::check) struct DebugInfo {
    /// The `.target` that has the option `debug`, which requires debug information.
    pub(super) debug_option: Option<Span>,
    has_section: bool,
    has_dwarf_line: bool,
    first_inlining: Option<Span>,
    first_loc_intermediate: Option<Span>,
    pub(super) files: HashMap<u32, Span>,
    /// The file, line and column of each `.loc`.
    positions: HashSet<[u32; 3]>,
    /// Each `inlined_at` whose position no earlier `.loc` has.
    unknown_calls: Vec<(Span, [u32; 3])>,
    /// Each label, with the section that has it.
    labels: Vec<(Name, Span)>,
    /// Each `function_name`, with the first `.loc` that has it.
    function_names: HashMap<DebugName, Span>,
}

impl DebugInfo {
    /// Adds the debug information of a later body or section.
    pub(in crate::check) fn append(&mut self, later: Self) {
        self.has_section |= later.has_section;
        self.first_inlining = self.first_inlining.or(later.first_inlining);
        self.first_loc_intermediate = self.first_loc_intermediate.or(later.first_loc_intermediate);
        self.unknown_calls.extend(later.unknown_calls.into_iter().filter(|(_, call)| !self.positions.contains(call)));
        self.positions.extend(later.positions);
        self.labels.extend(later.labels);
        for (name, loc) in later.function_names {
            self.function_names.entry(name).or_insert(loc);
        }
    }

    /// Takes out what bodies and sections have added, and keeps what later items are checked against.
    pub(in crate::check) fn take_findings(&mut self) -> Self {
        let all = mem::take(self);
        *self = Self {
            debug_option: all.debug_option,
            has_dwarf_line: all.has_dwarf_line,
            files: all.files,
            ..Self::default()
        };
        Self { files: HashMap::default(), ..all }
    }

    pub(super) fn add_loc_intermediate(&mut self, loc: &LocIntermediate) {
        self.first_loc_intermediate.get_or_insert(loc.span);
    }

    #[inline]
    pub(super) fn add_loc(&mut self, loc: &Loc) {
        if let Some(inlined_at) = &loc.inlined_at {
            self.first_inlining.get_or_insert(loc.span);
            if !self.function_names.contains_key(&inlined_at.function_name) {
                self.function_names.insert(inlined_at.function_name.clone(), loc.span);
            }
            let call = key(inlined_at.position);
            if !self.positions.contains(&call) {
                self.unknown_calls.push((loc.span, call));
            }
        }
        self.positions.insert(key(loc.position));
    }
}

fn key(position: Position) -> [u32; 3] {
    [position.file, position.line, position.column]
}

fn is_negated_unsigned(literal: &Literal) -> bool {
    literal.is_negative() && matches!(literal.value(), Value::Unsigned(_))
}

/// The first `-0` in a section's text that ptxas refuses because no other value is in its list.
fn lone_minus_zero(section: &str) -> Option<Span> {
    let tokens: Vec<_> = token_texts(section).collect();
    for window in tokens.windows(4) {
        let [(ty, _), (sign, sign_span), (number, number_span), (next, _)] = *window else { continue };
        if sign != "-" || next == "," {
            continue;
        }
        if let Some(ty) = DataType::from_word(ty)
            && let Ok(literal) = Literal::read(number, true)
            && SectionEntry::Integer(ty, literal).needs_list()
        {
            return Some(sign_span.to(number_span));
        }
    }
    None
}

#[inline]
fn fits(ty: DataType, literal: &Literal) -> bool {
    let value = literal.value().as_u64().unwrap_or(0);
    let bits = 8 * ty.bytes();
    if literal.is_negative() {
        value.wrapping_neg() <= 1 << (bits - 1) && !is_negated_unsigned(literal)
    } else {
        // ptxas looks only at the low 32 bits.
        bits >= 32 || (value as u32) >> bits == 0
    }
}

impl<I: InstructionSet> Checker<'_, I> {
    pub(super) fn check_file(&mut self, file: &File) {
        let File { index, span, .. } = *file;
        self.check_string(&file.path, span);
        if file.timestamp.is_some() {
            self.require_feature(span, Feature::new("a timestamp in `.file`", 3, 2));
        }
        if let Some(earlier) = self.debug.files.insert(index, span) {
            let error = Diagnostic::new(Code::Redeclared, span, format!("the file index {index} is used twice"));
            self.report(error.related_to(earlier, "also used here").with_help("give each `.file` its own number"));
        }
    }

    pub(super) fn check_section(&mut self, section: &Section) {
        self.debug.has_section = true;
        let mut features = Features::default();
        features.add(Feature::new(".section", 2, 0));
        let mut has_minus_zero = false;
        for entry in &section.entries {
            match entry {
                SectionEntry::Bytes(_) => {}
                SectionEntry::Integer(ty, literal) => {
                    if literal.is_negative() {
                        features.add(Feature::new("a negative number in a section", 7, 5));
                    }
                    has_minus_zero |= entry.needs_list();
                    if !fits(*ty, literal) {
                        self.refuse_section_integer(*ty, literal, section.span);
                    }
                }
                SectionEntry::Label(name) => {
                    features.add(Feature::new("a label in a section", 7, 0));
                    self.debug.labels.push((name.clone(), section.span));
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
        if has_minus_zero {
            self.check_minus_zero(section);
        }
    }

    /// The tree does not say which values share a list, so this looks at the source, and at what would be printed.
    #[cold]
    fn check_minus_zero(&mut self, section: &Section) {
        let written = self.module.source().get(section.span.range()).unwrap_or_default();
        let start = section.span.start;
        let span = match lone_minus_zero(written) {
            Some(span) => Span::new(start + span.start, start + span.end),
            None if lone_minus_zero(&section.to_ptx()).is_some() => section.span,
            None => return,
        };
        let error = Diagnostic::new(Code::Value, span, "`-0` cannot be the only value of a `.b8`, `.b16` or `.b32`");
        self.report(error.with_help("write `0`"));
    }

    #[cold]
    fn refuse_section_integer(&mut self, ty: DataType, literal: &Literal, section: Span) {
        let text = literal.to_string();
        let (message, help) = if is_negated_unsigned(literal) {
            (format!("{} negates an unsigned number", quoted(&text)), "in a section, only a signed number takes a `-`")
        } else {
            (format!("{} does not fit in a `{ty}`", quoted(&text)), "use a wider type")
        };
        self.report(Diagnostic::new(Code::Value, self.word_in(section, &text), message).with_help(help));
    }

    fn refuse_second_label(&mut self, name: &str, section: Span, earlier: Span) {
        let label = format!("{name}:");
        let first = self.word_in(earlier, &label);
        let rest = if earlier == section { Span::new(first.end, section.end) } else { section };
        let message = format!("the label {} is declared twice", quoted(name));
        let error = Diagnostic::new(Code::Redeclared, self.word_in(rest, &label), message);
        self.report(error.related_to(first, "first declared here").with_help("all sections share their labels"));
    }

    fn check_address_width(&mut self, ty: DataType, name: &str, section: Span) {
        if ty.bytes() < 4 {
            let message = format!("a `{ty}` cannot hold the address of {}", quoted(name));
            let error = Diagnostic::new(Code::Type, self.word_in(section, name), message);
            self.report(error.with_help("write `.b32` or `.b64`"));
        }
    }

    pub(super) fn check_dwarf(&mut self, line: &Dwarf) {
        if !self.debug.has_dwarf_line {
            self.debug.has_dwarf_line = true;
            self.refuse_since(line.span, "`@@DWARF`", Version::new(2, 0), "write the data in a `.section`");
        }
    }

    /// Checks the references between the parts of the debug information, after the last item.
    pub(super) fn check_debug_info(&mut self) {
        let debug = mem::take(&mut self.debug);
        if let Some(loc) = debug.first_inlining {
            self.require_feature(loc, Feature::new("inlined_at", 7, 0));
        }
        if let Some(loc) = debug.first_loc_intermediate {
            self.require_feature(loc, Feature::new(".loc_intermediate", 9, 4));
        }
        let mut labels = HashMap::default();
        for (name, section) in &debug.labels {
            if let Some(earlier) = labels.insert(name.as_str(), *section) {
                self.refuse_second_label(name, *section, earlier);
            }
        }
        if !self.has_unparsed_declarations {
            self.check_debug_references(&debug, &labels);
        }
    }

    fn check_debug_references(&mut self, debug: &DebugInfo, labels: &HashMap<&str, Span>) {
        for &(loc, [file, line, column]) in &debug.unknown_calls {
            let message = format!("`inlined_at {file} {line} {column}` refers to no earlier `.loc`");
            let error = Diagnostic::new(Code::Undeclared, self.word_in(loc, "inlined_at"), message);
            self.report(error.with_help(format!("put `.loc {file} {line} {column}` before it")));
        }
        if let Some(target) = debug.debug_option
            && !debug.has_section
            && !debug.has_dwarf_line
        {
            let message = "the option `debug` needs debug information, but the module has no `.section`";
            self.report(
                Diagnostic::new(Code::Header, self.word_in(target, "debug"), message).with_help("remove the option"),
            );
        }
        let mut missing: Vec<_> = debug.function_names.iter().map(|(name, loc)| (*loc, name.as_str())).collect();
        missing.retain(|(_, name)| *name != ".debug_str" && !labels.contains_key(name));
        missing.sort();
        for (loc, name) in missing {
            let message = format!("no section has the label {}", quoted(name));
            let error = Diagnostic::new(Code::Undeclared, self.word_in(loc, name), message);
            self.report(error.with_help("put it before the function's name in `.section .debug_str`"));
        }
    }
}
