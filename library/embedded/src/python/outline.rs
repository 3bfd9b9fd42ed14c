//! One walk over a Python file, which lists its scopes, its branches, what binds each name, and its calls.

use std::ops::Range;

use foldhash::HashMap;
use tree_sitter::Node;

use super::syntax::{arguments, callee, children, field, spelling, targets};

/// How deep the syntax tree is followed.
const MAX_DEPTH: usize = 200;

/// A point of the program.
#[derive(Clone, Copy)]
pub(super) struct Place {
    pub scope: usize,
    pub branch: usize,
    pub offset: usize,
}

/// The module, or the body of a function, class or comprehension.
pub(super) struct Scope<'t> {
    pub parent: Option<usize>,
    /// The name of a function.
    pub function: Option<&'t str>,
    /// Whether the function's first parameter is `self` or `cls`.
    pub is_method: bool,
    pub is_class: bool,
}

/// Code that does not run exactly once when its parent runs.
pub(super) struct Branch<'t> {
    /// `None` for the module, which is the first branch.
    pub parent: Option<usize>,
    pub kind: BranchKind<'t>,
}

#[derive(Clone)]
pub(super) enum BranchKind<'t> {
    /// It runs if `test`, which stands at `place`, has this outcome. The arms of one `if` share `statement`.
    Arm { test: Node<'t>, outcome: bool, place: Place, statement: usize },
    /// The body of a loop, with the bytes of the loop.
    Loop(Range<usize>),
    /// It is not known when it runs, as for an `except`.
    Other,
}

/// A statement or parameter that gives a name a value, or changes that value.
pub(super) struct Binding<'t> {
    /// Where the value is computed. The name has the value after the byte `from`.
    pub place: Place,
    pub from: usize,
    pub kind: BindingKind<'t>,
}

pub(super) enum BindingKind<'t> {
    /// `name = value`, with the name's positions in the tuples on the left.
    Assign(Node<'t>, Vec<usize>),
    /// `name += value`, or `name.extend(value)`.
    Extend(Node<'t>),
    /// `name.append(value)`.
    Append(Node<'t>),
    /// `for name in values`, with the name's positions as for `Assign`.
    Iterate(Node<'t>, Vec<usize>),
    Parameter {
        position: Option<usize>,
        default: Option<Node<'t>>,
    },
    Other,
}

pub(super) struct Call<'t> {
    pub node: Node<'t>,
    /// The last name of the function, and whether a `.` stands before it.
    pub name: &'t str,
    pub is_attribute: bool,
    pub place: Place,
    pub is_result_unused: bool,
}

#[derive(Default)]
pub(super) struct Outline<'t> {
    pub text: &'t str,
    pub scopes: Vec<Scope<'t>>,
    pub branches: Vec<Branch<'t>>,
    /// The bindings of each scope and name, sorted by `from`.
    bindings: HashMap<(usize, &'t str), Vec<Binding<'t>>>,
    pub calls: Vec<Call<'t>>,
    /// For each name, the indices of the calls `name(..)` and `self.name(..)`.
    callers: HashMap<&'t str, Vec<usize>>,
    /// How many functions have each name.
    functions: HashMap<&'t str, usize>,
    /// For `from module import name as alias` and `alias = module.name`, each name by its alias.
    aliases: HashMap<&'t str, &'t str>,
    /// The names of `global` and `nonlocal` statements, which may change at any time.
    pub shared_names: foldhash::HashSet<&'t str>,
    /// The text of each string literal.
    pub strings: Vec<Range<usize>>,
    /// What has syntax errors, or nests too deep.
    pub unread: Vec<Range<usize>>,
}

impl<'t> Outline<'t> {
    pub fn new(text: &'t str, module: Node<'t>) -> Self {
        let mut outline = Self { text, ..Self::default() };
        outline.scopes.push(Scope { parent: None, function: None, is_method: false, is_class: false });
        outline.branches.push(Branch { parent: None, kind: BranchKind::Other });
        Walker { outline: &mut outline, scope: 0, branch: 0, depth: 0 }.visit(module);
        outline.bindings.values_mut().for_each(|bindings| bindings.sort_by_key(|binding| binding.from));
        outline
    }

    pub fn bindings(&self, scope: usize, name: &'t str) -> &[Binding<'t>] {
        self.bindings.get(&(scope, name)).map_or(&[], Vec::as_slice)
    }

    /// The indices of the calls of the function whose body `scope` is, as far as its name tells them.
    pub fn callers(&self, scope: usize) -> &[usize] {
        let name = self.scopes[scope].function.filter(|name| self.functions[name] == 1);
        name.and_then(|name| self.callers.get(name)).map_or(&[], Vec::as_slice)
    }

    /// What another module calls the function `name`. `None` if this file defines it.
    pub fn imported_name(&self, name: &'t str) -> Option<&'t str> {
        (!self.functions.contains_key(name)).then(|| self.aliases.get(name).copied().unwrap_or(name))
    }

    /// `branch` and the branches around it, from the innermost on, without the module.
    pub fn branches_around(&self, branch: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(branch), |branch| self.branches[*branch].parent).filter(|branch| *branch != 0)
    }
}

struct Walker<'o, 't> {
    outline: &'o mut Outline<'t>,
    scope: usize,
    branch: usize,
    depth: usize,
}

impl<'t> Walker<'_, 't> {
    fn place(&self, node: Node<'_>) -> Place {
        Place { scope: self.scope, branch: self.branch, offset: node.start_byte() }
    }

    fn spelling(&self, node: Node<'_>) -> &'t str {
        spelling(node, self.outline.text)
    }

    fn visit(&mut self, node: Node<'t>) {
        if self.depth == MAX_DEPTH || node.is_error() && !self.has_only_statements(node) {
            return self.outline.unread.push(node.byte_range());
        }
        self.depth += 1;
        match node.kind() {
            "string_content" => self.outline.strings.push(node.byte_range()),
            "function_definition" | "class_definition" | "lambda" => self.definition(node),
            "list_comprehension" | "set_comprehension" | "dictionary_comprehension" | "generator_expression" => {
                self.comprehension(node);
            }
            "if_statement" => self.conditional(node),
            "assert_statement" => {
                if let Some(&test) = children(node).first() {
                    self.visit(test);
                    self.enter_arm(test, true, node);
                }
            }
            "for_statement" | "while_statement" => self.repetition(node),
            "try_statement" | "case_clause" => self.in_branch(BranchKind::Other, |this| this.visit_children(node)),
            "expression_statement" => children(node).into_iter().for_each(|it| self.expression_statement(it)),
            "call" => self.call(node, false),
            _ => {
                self.note_bindings(node);
                self.visit_children(node);
            }
        }
        self.depth -= 1;
    }

    /// Whether a node with a syntax error is still made of whole statements, in which no call can be lost.
    fn has_only_statements(&self, node: Node<'_>) -> bool {
        children(node).iter().all(|it| it.kind().ends_with("_statement") || it.kind().ends_with("_definition"))
    }

    fn visit_children(&mut self, node: Node<'t>) {
        children(node).into_iter().for_each(|child| self.visit(child));
    }

    fn visit_field(&mut self, node: Node<'t>, name: &str) {
        field(node, name).into_iter().for_each(|child| self.visit(child));
    }

    fn enter(&mut self, kind: BranchKind<'t>) {
        self.outline.branches.push(Branch { parent: Some(self.branch), kind });
        self.branch = self.outline.branches.len() - 1;
    }

    fn enter_arm(&mut self, test: Node<'t>, outcome: bool, statement: Node<'_>) {
        self.enter(BranchKind::Arm { test, outcome, place: self.place(test), statement: statement.start_byte() });
    }

    fn in_branch(&mut self, kind: BranchKind<'t>, job: impl FnOnce(&mut Self)) {
        let outside = self.branch;
        self.enter(kind);
        job(self);
        self.branch = outside;
    }

    fn in_scope(&mut self, scope: Scope<'t>, job: impl FnOnce(&mut Self)) {
        let outside = (self.scope, self.branch);
        self.scope = self.outline.scopes.len();
        self.outline.scopes.push(scope);
        job(self);
        (self.scope, self.branch) = outside;
    }

    fn bind(&mut self, name: &'t str, node: Node<'_>, kind: BindingKind<'t>) {
        let binding = Binding { place: self.place(node), from: node.end_byte(), kind };
        self.outline.bindings.entry((self.scope, name)).or_default().push(binding);
    }

    /// Binds the names of `target` from the end of `node` on. `kind` gets a name's positions in tuples.
    fn bind_all(&mut self, target: Option<Node<'t>>, node: Node<'_>, kind: impl Fn(Vec<usize>) -> BindingKind<'t>) {
        for (name, path) in target.into_iter().flat_map(|target| targets(target, self.outline.text)).collect::<Vec<_>>()
        {
            self.bind(name, node, path.map_or(BindingKind::Other, &kind));
        }
    }

    fn note_bindings(&mut self, node: Node<'t>) {
        let other = |_| BindingKind::Other;
        match (node.kind(), field(node, "right")) {
            ("assignment", Some(value)) => {
                if let Some((name, alias)) = field(value, "attribute").zip(field(node, "left")) {
                    self.outline.aliases.insert(self.spelling(alias), self.spelling(name));
                }
                self.bind_all(field(node, "left"), node, |path| BindingKind::Assign(value, path));
            }
            ("augmented_assignment", Some(value)) if field(node, "operator").is_some_and(|it| it.kind() == "+=") => {
                self.bind_all(field(node, "left"), node, |_| BindingKind::Extend(value));
            }
            ("augmented_assignment", _) => self.bind_all(field(node, "left"), node, other),
            ("named_expression", _) => self.bind_all(field(node, "name"), node, other),
            ("as_pattern_target" | "delete_statement" | "case_pattern", _) => self.bind_all(Some(node), node, other),
            ("import_statement" | "import_from_statement", _) => self.bind_all(Some(node), node, other),
            ("aliased_import", _) => {
                if let Some((name, alias)) = field(node, "name").zip(field(node, "alias")) {
                    self.outline.aliases.insert(self.spelling(alias), self.spelling(name));
                }
            }
            ("global_statement" | "nonlocal_statement", _) => {
                let text = self.outline.text;
                self.outline.shared_names.extend(children(node).into_iter().map(|name| spelling(name, text)));
            }
            _ => {}
        }
    }

    fn expression_statement(&mut self, expression: Node<'t>) {
        if expression.kind() != "call" {
            return self.visit(expression);
        }
        self.call(expression, true);
        // A method whose result is not used is called to change its object.
        if let Some((method, Some(object))) = callee(expression, self.outline.text)
            && object.kind() == "identifier"
        {
            let kind = match (method, &arguments(expression)[..]) {
                ("append", &[value]) => BindingKind::Append(value),
                ("extend", &[values]) => BindingKind::Extend(values),
                _ => BindingKind::Other,
            };
            self.bind(self.spelling(object), expression, kind);
        }
    }

    fn call(&mut self, node: Node<'t>, is_result_unused: bool) {
        if let Some((name, object)) = callee(node, self.outline.text) {
            if object.is_none_or(|object| matches!(self.spelling(object), "self" | "cls")) {
                self.outline.callers.entry(name).or_default().push(self.outline.calls.len());
            }
            let (is_attribute, place) = (object.is_some(), self.place(node));
            self.outline.calls.push(Call { node, name, is_attribute, place, is_result_unused });
        }
        self.visit_children(node);
    }

    fn definition(&mut self, node: Node<'t>) {
        let is_class = node.kind() == "class_definition";
        let function = field(node, "name").filter(|_| !is_class).map(|name| self.spelling(name));
        function.into_iter().for_each(|name| *self.outline.functions.entry(name).or_default() += 1);
        let parameters = field(node, "parameters").map_or_else(Vec::new, children);
        let is_method = parameters.first().is_some_and(|first| matches!(self.spelling(*first), "self" | "cls"));
        self.in_scope(Scope { parent: Some(self.scope), function, is_method, is_class }, |this| {
            let mut position = Some(0);
            for parameter in parameters.into_iter().filter(|it| it.kind() != "positional_separator") {
                let name = field(parameter, "name").or_else(|| parameter.named_child(0)).unwrap_or(parameter);
                if this.spelling(parameter).starts_with('*') {
                    position = None;
                    this.bind_all(Some(name), parameter, |_| BindingKind::Other);
                } else {
                    let default = field(parameter, "value");
                    this.bind(this.spelling(name), parameter, BindingKind::Parameter { position, default });
                    position = position.map(|position| position + 1);
                }
            }
            children(node).into_iter().for_each(|child| this.visit(child));
        });
    }

    /// The variables of a comprehension hide those around it.
    fn comprehension(&mut self, node: Node<'t>) {
        self.in_scope(Scope { parent: Some(self.scope), function: None, is_method: false, is_class: false }, |this| {
            for clause in children(node).into_iter().filter(|it| it.kind() == "for_in_clause") {
                this.bind_all(field(clause, "left"), clause, |_| BindingKind::Other);
            }
            this.visit_children(node);
        });
    }

    /// Visits an `if`. If all its arms but one leave the block, the code after it counts as part of that arm.
    fn conditional(&mut self, node: Node<'t>) {
        let outside = self.branch;
        let mut arms_that_go_on = Vec::new();
        let mut has_else = false;
        let alternatives = children(node).into_iter().filter(|it| matches!(it.kind(), "elif_clause" | "else_clause"));
        for clause in std::iter::once(node).chain(alternatives) {
            let (test, before) = (field(clause, "condition"), self.branch);
            if let Some(test) = test {
                self.visit(test);
                self.enter_arm(test, true, node);
            }
            let body = field(clause, "consequence").or_else(|| field(clause, "body"));
            body.into_iter().for_each(|body| self.visit(body));
            if !body.is_some_and(leaves_block) {
                arms_that_go_on.push(self.branch);
            }
            self.branch = before;
            match test {
                Some(test) => self.enter_arm(test, false, node),
                None => has_else = true,
            }
        }
        arms_that_go_on.extend((!has_else).then_some(self.branch));
        self.branch = if let [only] = arms_that_go_on[..] { only } else { outside };
        self.outline.unread.extend(children(node).iter().filter(|it| it.is_error()).map(Node::byte_range));
    }

    fn repetition(&mut self, node: Node<'t>) {
        self.visit_field(node, "right");
        self.in_branch(BranchKind::Loop(node.byte_range()), |this| {
            let values = field(node, "right");
            if let Some(values) = values {
                this.bind_all(field(node, "left"), values, |path| BindingKind::Iterate(values, path));
            }
            children(node).into_iter().filter(|child| Some(*child) != values).for_each(|child| this.visit(child));
        });
    }
}

fn leaves_block(block: Node<'_>) -> bool {
    let leaving = ["return_statement", "raise_statement", "continue_statement", "break_statement"];
    children(block).last().is_some_and(|last| leaving.contains(&last.kind()))
}
