//! Declarations, parameters and directives: all that holds no statement.

use std::fmt::Write;

use super::operand::offset;
use super::{PtxUnparser, enclosed, joined, number};
use crate::ast::*;

/// `PtxUnparser` from the body of `unparse`.
macro_rules! unparse {
    ($($name:ident($node:pat, $out:ident) $body:block)+) => {$(
        impl PtxUnparser for $name {
            fn unparse(&self, $out: &mut String) {
                let $node = self;
                $body
            }
        }
    )+};
}

fn word(out: &mut String, word: Option<&str>) {
    if let Some(word) = word {
        out.push(' ');
        out.push_str(word);
    }
}

/// The number between `before` and `after`, if there is one.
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
        optional(out, "", *length, "]");
        out.extend(length.is_none().then_some(']'));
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

unparse! {
    Quoted(text, out) { out.extend(["\"", text, "\""]) }
    Storage(node, out) { storage(out, node, &[]) }
    Pragma(node, out) { pragma(out, &node.strings) }
    Label(node, out) { out.extend([&node.name, ":"]) }
    Invalid(node, out) { out.push_str(&node.text) }
    Dwarf(node, out) { out.extend(["@@DWARF ", &node.text]) }
    Alias(node, out) { out.extend([".alias ", &node.name, ", ", &node.target, ";"]) }
    Guard(node, out) { out.extend([if node.negated { "@!" } else { "@" }, &node.predicate]) }
    AddressSize(node, out) { optional(out, ".address_size ", Some(node.bits), "") }
    VersionDirective(node, out) { let _ = write!(out, ".version {}", node.version); }

    TargetDirective(node, out) {
        out.push_str(".target ");
        joined(out, &node.specifiers, ", ", |specifier, out| out.push_str(&specifier.to_string()));
    }

    Declaration(node, out) {
        linkage(out, node.linkage);
        storage(out, &node.storage, &node.attributes);
        out.push(' ');
        joined(out, &node.variables, ", ", Variable::unparse);
        out.push(';');
    }

    Variable(node, out) {
        out.push_str(&node.name);
        optional(out, "<", node.count, ">");
        dimensions(out, &node.dimensions);
        if let Some(initializer) = &node.initializer {
            out.push_str(" = ");
            initializer.unparse(out);
        }
    }

    Attribute(node, out) {
        match node {
            Attribute::Managed => out.push_str(".managed"),
            Attribute::Unified(upper, lower) => { let _ = write!(out, ".unified({upper}, {lower})"); }
        }
    }

    Initializer(node, out) {
        match node {
            Initializer::Constant(expr) => expr.unparse(out),
            Initializer::Address { symbol, generic, offset: bytes } => {
                out.extend(if *generic { ["generic(", symbol, ")"] } else { ["", symbol, ""] });
                offset(out, bytes.as_deref());
            }
            Initializer::Masked(mask, value) => {
                mask.unparse(out);
                enclosed(out, '(', std::slice::from_ref(&**value), ')');
            }
            Initializer::List(elements) => enclosed(out, '{', elements, '}'),
            Initializer::Fields(fields) => {
                out.push_str("{ ");
                joined(out, fields, ", ", |(name, value), out| {
                    out.extend([name, " = "]);
                    value.unparse(out);
                });
                out.push_str(" }");
            }
        }
    }

    FieldInitializer(node, out) {
        match node {
            FieldInitializer::Constant(expr) => expr.unparse(out),
            FieldInitializer::Mode(name) => out.push_str(name),
        }
    }

    Parameter(node, out) {
        node.storage.unparse(out);
        if let Some(pointer) = &node.pointer {
            out.push(' ');
            pointer.unparse(out);
        }
        word(out, Some(node.name.as_deref().unwrap_or("_")));
        dimensions(out, &node.dimensions);
    }

    Pointer(node, out) {
        if node.implicit && node.space.is_none() && node.handle.is_none() {
            return optional(out, ".align ", node.align, "");
        }
        out.push_str(".ptr");
        word(out, node.space.map(|space| space.as_str()));
        word(out, node.handle.map(|ty| ty.as_str()));
        optional(out, " .align ", node.align, "");
    }

    FunctionDirective(node, out) {
        if let FunctionDirective::Pragma(strings) = node {
            return pragma(out, strings);
        }
        out.push_str(node.keyword());
        if let FunctionDirective::Language(languages) = node {
            out.push(' ');
            joined(out, languages, ", ", Language::unparse);
        }
        joined(out, node.numbers(), ",", |value, out| optional(out, " ", Some(*value), ""));
    }

    Language(node, out) {
        match node {
            Language::Name(name) => name.unparse(out),
            Language::Code(code) => number(out, *code),
        }
    }

    CallPrototype(node, out) {
        out.extend([&node.name, ": .callprototype "]);
        if !node.results.is_empty() {
            enclosed(out, '(', &node.results, ')');
            out.push(' ');
        }
        out.push_str("_ ");
        enclosed(out, '(', &node.parameters, ')');
        for directive in &node.directives {
            out.push(' ');
            directive.unparse(out);
        }
        out.push(';');
    }

    TargetList(node, out) { joined(out, &node.targets, ", ", TargetName::unparse) }

    TargetName(node, out) {
        out.push_str(&node.name);
        optional(out, "<", node.count, ">");
    }

    File(node, out) {
        optional(out, ".file ", Some(node.index), " ");
        node.path.unparse(out);
        for value in [&node.timestamp, &node.size].into_iter().map_while(Option::as_ref) {
            out.push_str(", ");
            value.unparse(out);
        }
    }

    Position(node, out) { joined(out, &[node.file, node.line, node.column], " ", |value, out| number(out, *value)) }

    Loc(node, out) {
        out.push_str(".loc ");
        node.position.unparse(out);
        if let Some(inlined_at) = &node.inlined_at {
            out.push_str(", ");
            inlined_at.unparse(out);
        }
    }

    InlinedAt(node, out) {
        out.extend(["function_name ", &node.function_name]);
        optional(out, "+", (node.offset > 0).then_some(node.offset), "");
        out.push_str(", inlined_at ");
        node.position.unparse(out);
    }

}
