//! Takes apart the nodes of Python's grammar.

use tree_sitter::Node;

/// The children of `node` that are neither punctuation nor comments.
pub(super) fn children(node: Node<'_>) -> Vec<Node<'_>> {
    node.named_children(&mut node.walk()).filter(|child| !child.is_extra() || child.is_error()).collect()
}

pub(super) fn field<'t>(node: Node<'t>, name: &str) -> Option<Node<'t>> {
    node.child_by_field_name(name)
}

pub(super) fn spelling<'t>(node: Node<'_>, text: &'t str) -> &'t str {
    text.get(node.byte_range()).unwrap_or_default()
}

/// The last name of what a call calls, and the object before its `.`, if any.
pub(super) fn callee<'t>(call: Node<'t>, text: &'t str) -> Option<(&'t str, Option<Node<'t>>)> {
    let function = field(call, "function")?;
    match function.kind() {
        "identifier" => Some((spelling(function, text), None)),
        "attribute" => Some((spelling(field(function, "attribute")?, text), field(function, "object"))),
        _ => None,
    }
}

/// The arguments of a call. The generator of `f(x for x in y)` is its only one.
pub(super) fn arguments(call: Node<'_>) -> Vec<Node<'_>> {
    let list = field(call, "arguments");
    list.map_or_else(Vec::new, |list| if list.kind() == "argument_list" { children(list) } else { vec![list] })
}

/// How a call can pass one argument.
#[derive(Clone, Copy)]
pub(super) struct Parameter<'n> {
    pub position: Option<usize>,
    pub keywords: &'n [&'n str],
}

pub(super) enum Argument<'t> {
    Given(Node<'t>),
    Absent,
    /// It may be within a `*list` or a `**dictionary`.
    Unpacked,
}

pub(super) fn argument<'t>(call: Node<'t>, parameter: Parameter<'_>, text: &str) -> Argument<'t> {
    let has_keyword = |node| field(node, "name").is_some_and(|name| parameter.keywords.contains(&spelling(name, text)));
    let mut result = Argument::Absent;
    for (position, node) in arguments(call).into_iter().enumerate() {
        match (node.kind(), &result) {
            ("list_splat" | "dictionary_splat", _) => result = Argument::Unpacked,
            ("keyword_argument", _) if has_keyword(node) => {
                return field(node, "value").map_or(Argument::Unpacked, Argument::Given);
            }
            ("keyword_argument", _) => {}
            (_, Argument::Absent) if parameter.position == Some(position) => result = Argument::Given(node),
            _ => {}
        }
    }
    result
}

/// Whether a function of this name gives back its argument, as far as a template is concerned.
pub(super) fn is_transparent(function: &str) -> bool {
    matches!(function, "const_expr" | "constexpr" | "dedent" | "list" | "tuple")
}

/// A condition without the parentheses, `const_expr(..)` and `not` around it, and whether it is negated.
pub(super) fn bare_condition<'t>(mut node: Node<'t>, text: &'t str) -> (Node<'t>, bool) {
    let mut is_negated = false;
    loop {
        let inner = match node.kind() {
            "parenthesized_expression" | "not_operator" => children(node),
            "call" if callee(node, text).is_some_and(|(name, _)| is_transparent(name)) => arguments(node),
            _ => Vec::new(),
        };
        let [inner] = inner[..] else { return (node, is_negated) };
        is_negated ^= node.kind() == "not_operator";
        node = inner;
    }
}

/// The names that an assignment's or a loop's target binds, each with its positions in nested tuples. A name for which
/// those do not tell the value, as that of `*rest` or `table[0]`, has `None`.
pub(super) fn targets<'t>(target: Node<'t>, text: &'t str) -> Vec<(&'t str, Option<Vec<usize>>)> {
    /// How deep tuples are followed.
    const MAX_DEPTH: usize = 8;
    let mut found = Vec::new();
    let mut waiting = vec![(target, Some(Vec::new()))];
    while let Some((node, path)) = waiting.pop() {
        match node.kind() {
            "identifier" => found.push((spelling(node, text), path)),
            "attribute" => {}
            "subscript" => waiting.extend(field(node, "value").map(|table| (table, None))),
            kind => {
                let members = children(node);
                let is_plain = matches!(kind, "pattern_list" | "tuple_pattern" | "list_pattern")
                    && members.iter().all(|member| member.kind() != "list_splat_pattern");
                let path = path.filter(|path| is_plain && path.len() < MAX_DEPTH);
                let path_to = |index| path.as_ref().map(|path| [&path[..], &[index]].concat());
                waiting.extend(members.into_iter().enumerate().map(|(index, member)| (member, path_to(index))));
            }
        }
    }
    found
}
