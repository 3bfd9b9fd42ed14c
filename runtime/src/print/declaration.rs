//! The canonical print of declarations, parameters and the directives that hold no statements.

use super::operand::offset;
use super::{PtxUnparser, enclosed, joined, number};
use crate::ast::*;

/// Writes a space and the word, if there is a word.
fn word(out: &mut String, word: Option<&str>) {
    if let Some(word) = word {
        out.push(' ');
        out.push_str(word);
    }
}

/// Writes `value` between `before` and `after`, if there is a value.
fn optional(out: &mut String, before: &str, value: Option<impl itoa::Integer>, after: &str) {
    if let Some(value) = value {
        out.push_str(before);
        number(out, value);
        out.push_str(after);
    }
}

fn dimensions(out: &mut String, dimensions: &[Option<u64>]) {
    for length in dimensions {
        out.push('[');
        if let Some(length) = length {
            number(out, *length);
        }
        out.push(']');
    }
}

pub(super) fn linkage(out: &mut String, linkage: Option<Linkage>) {
    if let Some(linkage) = linkage {
        out.extend([linkage.as_str(), " "]);
    }
}

pub(super) fn attributes(out: &mut String, attributes: &[Attribute]) {
    if !attributes.is_empty() {
        out.push_str(" .attribute");
        enclosed(out, '(', attributes, ')');
    }
}

fn storage(out: &mut String, storage: &Storage, attribute_list: &[Attribute]) {
    out.push_str(storage.space.as_str());
    optional(out, "[", storage.bank, "]");
    attributes(out, attribute_list);
    optional(out, " .align ", storage.align, "");
    word(out, storage.vector.map(VectorSize::as_str));
    word(out, Some(storage.ty.as_str()));
}

pub(super) fn target_list(out: &mut String, directive: &str, list: &TargetList) {
    out.extend([&list.name, ": ", directive, " "]);
    list.unparse(out);
    out.push(';');
}

fn pragma(out: &mut String, strings: &[Quoted]) {
    out.push_str(".pragma ");
    joined(out, strings, ", ", Quoted::unparse);
    out.push(';');
}

impl PtxUnparser for Quoted {
    fn unparse(&self, out: &mut String) {
        out.extend(["\"", self, "\""]);
    }
}

impl PtxUnparser for Storage {
    fn unparse(&self, out: &mut String) {
        storage(out, self, &[]);
    }
}

impl PtxUnparser for Pragma {
    fn unparse(&self, out: &mut String) {
        pragma(out, &self.strings);
    }
}

impl PtxUnparser for Label {
    fn unparse(&self, out: &mut String) {
        out.extend([&self.name, ":"]);
    }
}

impl PtxUnparser for Invalid {
    fn unparse(&self, out: &mut String) {
        out.push_str(&self.text);
    }
}

impl PtxUnparser for Alias {
    fn unparse(&self, out: &mut String) {
        out.extend([".alias ", &self.name, ", ", &self.target, ";"]);
    }
}

impl PtxUnparser for Guard {
    fn unparse(&self, out: &mut String) {
        out.extend([if self.negated { "@!" } else { "@" }, &self.predicate]);
    }
}

impl PtxUnparser for AddressSize {
    fn unparse(&self, out: &mut String) {
        out.push_str(".address_size ");
        number(out, self.bits);
    }
}

impl PtxUnparser for VersionDirective {
    fn unparse(&self, out: &mut String) {
        out.extend([".version ", &self.version.to_string()]);
    }
}

impl PtxUnparser for TargetDirective {
    fn unparse(&self, out: &mut String) {
        out.push_str(".target ");
        joined(out, &self.specifiers, ", ", |specifier, out| out.push_str(&specifier.to_string()));
    }
}

impl PtxUnparser for Declaration {
    fn unparse(&self, out: &mut String) {
        linkage(out, self.linkage);
        storage(out, &self.storage, &self.attributes);
        out.push(' ');
        joined(out, &self.variables, ", ", Variable::unparse);
        out.push(';');
    }
}

impl PtxUnparser for Variable {
    fn unparse(&self, out: &mut String) {
        out.push_str(&self.name);
        optional(out, "<", self.count, ">");
        dimensions(out, &self.dimensions);
        if let Some(initializer) = &self.initializer {
            out.push_str(" = ");
            initializer.unparse(out);
        }
    }
}

impl PtxUnparser for Attribute {
    fn unparse(&self, out: &mut String) {
        match self {
            Self::Managed => out.push_str(".managed"),
            Self::Unified(upper, lower) => {
                out.push_str(".unified(");
                upper.unparse(out);
                out.push_str(", ");
                lower.unparse(out);
                out.push(')');
            }
        }
    }
}

impl PtxUnparser for Initializer {
    fn unparse(&self, out: &mut String) {
        match self {
            Self::Constant(expr) => expr.unparse(out),
            Self::Address { symbol, generic, offset: bytes } => {
                if *generic {
                    out.extend(["generic(", symbol, ")"]);
                } else {
                    out.push_str(symbol);
                }
                offset(out, bytes.as_deref());
            }
            Self::Masked(mask, value) => {
                mask.unparse(out);
                enclosed(out, '(', std::slice::from_ref(&**value), ')');
            }
            Self::List(elements) => enclosed(out, '{', elements, '}'),
            Self::Fields(fields) => {
                out.push_str("{ ");
                joined(out, fields, ", ", |(name, value), out| {
                    out.extend([name, " = "]);
                    value.unparse(out);
                });
                out.push_str(" }");
            }
        }
    }
}

impl PtxUnparser for FieldInitializer {
    fn unparse(&self, out: &mut String) {
        match self {
            Self::Constant(expr) => expr.unparse(out),
            Self::Mode(name) => out.push_str(name),
        }
    }
}

impl PtxUnparser for Parameter {
    fn unparse(&self, out: &mut String) {
        self.storage.unparse(out);
        if let Some(pointer) = &self.pointer {
            out.push(' ');
            pointer.unparse(out);
        }
        word(out, Some(self.name.as_deref().unwrap_or("_")));
        dimensions(out, &self.dimensions);
    }
}

impl PtxUnparser for Pointer {
    fn unparse(&self, out: &mut String) {
        if self.implicit && self.space.is_none() && self.handle.is_none() {
            return optional(out, ".align ", self.align, "");
        }
        out.push_str(".ptr");
        word(out, self.space.map(|space| space.as_str()));
        word(out, self.handle.map(|ty| ty.as_str()));
        optional(out, " .align ", self.align, "");
    }
}

impl PtxUnparser for FunctionDirective {
    fn unparse(&self, out: &mut String) {
        if let Self::Pragma(strings) = self {
            return pragma(out, strings);
        }
        out.push_str(self.keyword());
        if let Self::Language(languages) = self {
            out.push(' ');
            joined(out, languages, ", ", Language::unparse);
        }
        for (index, value) in self.numbers().iter().enumerate() {
            out.push_str(if index == 0 { " " } else { ", " });
            number(out, *value);
        }
    }
}

impl PtxUnparser for Language {
    fn unparse(&self, out: &mut String) {
        match self {
            Self::Name(name) => name.unparse(out),
            Self::Code(code) => number(out, *code),
        }
    }
}

impl PtxUnparser for CallPrototype {
    fn unparse(&self, out: &mut String) {
        out.extend([&self.name, ": .callprototype "]);
        if !self.results.is_empty() {
            enclosed(out, '(', &self.results, ')');
            out.push(' ');
        }
        out.push_str("_ ");
        enclosed(out, '(', &self.parameters, ')');
        for directive in &self.directives {
            out.push(' ');
            directive.unparse(out);
        }
        out.push(';');
    }
}

impl PtxUnparser for TargetList {
    fn unparse(&self, out: &mut String) {
        joined(out, &self.targets, ", ", TargetName::unparse);
    }
}

impl PtxUnparser for TargetName {
    fn unparse(&self, out: &mut String) {
        out.push_str(&self.name);
        optional(out, "<", self.count, ">");
    }
}
