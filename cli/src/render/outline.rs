//! Shows a module's tree as an indented outline, for `ast --format tree` and `compact`.

use std::fmt::Display;

use ptx_instr::ast::{Declaration, Parameter};
use ptx_instr::{Block, Function, Instruction, Item, Statement};

use super::style::{ACCENT, FAINT, Palette, printable};

/// An item's outline, with a line for each field.
pub fn tree(item: &Item, palette: Palette) -> String {
    let mut outline = Outline { text: String::new(), palette };
    outline.write_tree(&item_node(item), "");
    outline.text
}

/// An item's outline, with a line for each statement.
pub fn compact(item: &Item, palette: Palette) -> String {
    let mut outline = Outline { text: String::new(), palette };
    outline.write_compact(&item_node(item), "");
    outline.text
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

    /// Adds a field for each of `values`, of which there may be none.
    fn with(mut self, name: &'static str, values: impl IntoIterator<Item = impl Display>) -> Self {
        self.fields.extend(values.into_iter().map(|value| (name, printable(&value.to_string()))));
        self
    }

    fn with_body(self, block: Option<&'m Block>) -> Self {
        Self { children: block.map_or(&[], |block| &block.statements), ..self }
    }

    fn with_signature(self, results: &[Parameter], parameters: &[Parameter]) -> Self {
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
        Statement::Block(it) => Node::new("Block").with_body(Some(it)),
        Statement::Loc(it) => Node::new("Loc").with("position", [it.position]).with("inlined", &it.inlined_at),
        Statement::Pragma(it) => Node::new("Pragma").with("string", &it.strings),
        Statement::CallPrototype(it) => {
            Node::new("CallPrototype").with("name", [&it.name]).with_signature(&it.results, &it.parameters)
        }
        Statement::CallTargets(it) => Node::new("CallTargets").with("name", [&it.name]).with("target", &it.targets),
        Statement::BranchTargets(it) => Node::new("BranchTargets").with("name", [&it.name]).with("target", &it.targets),
        Statement::Prototype(it) => function_node(it),
        other => Node::new("Directive").with("text", [other]),
    }
}

fn declaration_node(declaration: &Declaration) -> Node<'_> {
    Node::new("Declaration")
        .with("linkage", declaration.linkage)
        .with("attribute", &declaration.attributes)
        .with("storage", [declaration.storage])
        .with("variable", &declaration.variables)
}

fn function_node(function: &Function) -> Node<'_> {
    Node::new(if function.is_kernel() { "Kernel" } else { "Function" })
        .with("name", [&function.name])
        .with("linkage", function.linkage)
        .with_signature(&function.results, &function.parameters)
        .with("directive", &function.directives)
        .with_body(function.body.as_ref())
}

fn instruction_node(instruction: &Instruction) -> Node<'_> {
    let mut node = Node::new(instruction.form().name()).with("guard", &instruction.guard);
    for field in instruction.form().fields() {
        node = node.with(field.name, instruction.field_text(field.name));
    }
    node
}

struct Outline {
    text: String,
    palette: Palette,
}

impl Outline {
    fn write_compact(&mut self, node: &Node<'_>, indent: &str) {
        self.text += indent;
        self.palette.append(ACCENT, [node.kind], &mut self.text);
        for (name, value) in &node.fields {
            self.text += "  ";
            self.palette.append(FAINT, [name, "="], &mut self.text);
            self.text += value;
        }
        self.text.push('\n');
        if !node.children.is_empty() {
            let inner_indent = format!("{indent}  ");
            node.children.iter().for_each(|child| self.write_compact(&statement_node(child), &inner_indent));
        }
    }

    /// Ends the current line with the node's kind. `indent` goes before each line under it.
    fn write_tree(&mut self, node: &Node<'_>, indent: &str) {
        self.palette.append(ACCENT, [node.kind], &mut self.text);
        self.text.push('\n');
        let mut branches_left = node.fields.len() + node.children.len();
        for (name, value) in &node.fields {
            branches_left -= 1;
            self.start_branch(indent, branches_left == 0);
            self.palette.append(FAINT, [name, ":"], &mut self.text);
            self.text.extend([" ", value, "\n"]);
        }
        for child in node.children {
            branches_left -= 1;
            self.start_branch(indent, branches_left == 0);
            let trunk = if branches_left == 0 { "   " } else { "│  " };
            self.write_tree(&statement_node(child), &[indent, trunk].concat());
        }
    }

    fn start_branch(&mut self, indent: &str, is_last: bool) {
        self.text += indent;
        self.text += if is_last { "└─ " } else { "├─ " };
    }
}
