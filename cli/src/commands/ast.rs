//! `ptxtool ast`

use std::fmt::Display;

use ptx_instr::ast::{Declaration, Parameter};
use ptx_instr::{Block, Function, Instruction, Item, Statement};

use super::{json, with_module};
use crate::args::{Ast, AstFormat};
use crate::output::Output;
use crate::report::Report;
use crate::style::{ACCENT, FAINT, Palette, printable};

pub fn run(args: &Ast, output: &mut Output) {
    with_module(&args.input, output, |module, _, palettes| {
        if args.format == AstFormat::Json {
            return Report::result(json::write(&module));
        }
        let mut outline =
            Outline { text: String::new(), is_compact: args.format == AstFormat::Compact, palette: palettes.result };
        module.items.iter().for_each(|item| outline.write(item_node(item), "", ""));
        Report::result(outline.text)
    });
}

struct Node<'m> {
    kind: &'static str,
    fields: Vec<(&'static str, String)>,
    children: &'m [Statement],
}

impl<'m> Node<'m> {
    fn new(kind: &'static str) -> Self {
        Self { kind, fields: Vec::new(), children: &[] }
    }

    /// A field for each of `values`, which may be none.
    fn with(mut self, name: &'static str, values: impl IntoIterator<Item = impl Display>) -> Self {
        self.fields.extend(values.into_iter().map(|value| (name, printable(&value.to_string()))));
        self
    }

    fn around(self, block: Option<&'m Block>) -> Self {
        Self { children: block.map_or(&[], |block| &block.statements), ..self }
    }

    fn signature(self, results: &[Parameter], parameters: &[Parameter]) -> Self {
        self.with("result", results).with("parameter", parameters)
    }
}

fn item_node(item: &Item) -> Node<'_> {
    match item {
        Item::Version(it) => Node::new("Version").with("version", [it.version]),
        Item::Target(it) => Node::new("Target").with("specifier", &it.specifiers),
        Item::AddressSize(it) => Node::new("AddressSize").with("bits", [it.bits]),
        Item::Declaration(it) => declaration_node(it),
        Item::Function(it) => function_node(it),
        Item::Alias(it) => Node::new("Alias").with("name", [&it.name]).with("target", [&it.target]),
        Item::Pragma(it) => Node::new("Pragma").with("string", &it.strings),
        Item::File(it) => Node::new("File").with("index", [it.index]).with("path", [&it.path]),
        Item::Section(it) => Node::new("Section").with("name", [&it.name]).with("entries", [it.entries.len()]),
        other => Node::new("Directive").with("text", [other]),
    }
}

fn statement_node(statement: &Statement) -> Node<'_> {
    match statement {
        Statement::Instruction(it) => instruction_node(it),
        Statement::Label(it) => Node::new("Label").with("name", [&it.name]),
        Statement::Declaration(it) => declaration_node(it),
        Statement::Block(it) => Node::new("Block").around(Some(it)),
        Statement::Loc(it) => Node::new("Loc").with("position", [it.position]).with("inlined", &it.inlined_at),
        Statement::Pragma(it) => Node::new("Pragma").with("string", &it.strings),
        Statement::CallPrototype(it) => {
            Node::new("CallPrototype").with("name", [&it.name]).signature(&it.results, &it.parameters)
        }
        Statement::CallTargets(it) => Node::new("CallTargets").with("name", [&it.name]).with("target", &it.targets),
        Statement::BranchTargets(it) => Node::new("BranchTargets").with("name", [&it.name]).with("target", &it.targets),
        Statement::Prototype(it) => function_node(it),
        other => Node::new("Directive").with("text", [other]),
    }
}

fn declaration_node(it: &Declaration) -> Node<'_> {
    let node = Node::new("Declaration").with("linkage", it.linkage).with("attribute", &it.attributes);
    node.with("storage", [it.storage]).with("variable", &it.variables)
}

fn function_node(it: &Function) -> Node<'_> {
    let node = Node::new(if it.is_kernel() { "Kernel" } else { "Function" })
        .with("name", [&it.name])
        .with("linkage", it.linkage);
    node.signature(&it.results, &it.parameters).with("directive", &it.directives).around(it.body.as_ref())
}

fn instruction_node(it: &Instruction) -> Node<'_> {
    let node = Node::new(it.form().name()).with("guard", &it.guard);
    it.form().fields().fold(node, |node, field| node.with(field.name, it.field_text(field.name)))
}

struct Outline {
    text: String,
    is_compact: bool,
    palette: Palette,
}

impl Outline {
    /// `first` goes before the node's own line, and `rest` before those under it.
    fn write(&mut self, node: Node<'_>, first: &str, rest: &str) {
        let palette = self.palette;
        self.text.extend([first, &palette.paint(ACCENT, node.kind)]);
        if self.is_compact {
            self.text.extend(
                node.fields
                    .iter()
                    .map(|(name, value)| format!("  {}{value}", palette.paint(FAINT, format_args!("{name}=")))),
            );
            self.text.push('\n');
            let indent = format!("{rest}  ");
            return node.children.iter().for_each(|child| self.write(statement_node(child), &indent, &indent));
        }
        self.text.push('\n');
        let count = node.fields.len() + node.children.len();
        let branches = |index: usize| {
            if index + 1 == count { ["└─ ", "   "] } else { ["├─ ", "│  "] }.map(|it| format!("{rest}{it}"))
        };
        for (index, (name, value)) in node.fields.iter().enumerate() {
            self.text += &format!("{}{} {value}\n", branches(index)[0], palette.paint(FAINT, format_args!("{name}:")));
        }
        for (index, child) in node.children.iter().enumerate() {
            let [first, rest] = branches(node.fields.len() + index);
            self.write(statement_node(child), &first, &rest);
        }
    }
}
