//! The edits that an [`Editor`](super::Editor) has been asked for, by the ids of the nodes that they concern.

use std::collections::VecDeque;

use foldhash::HashMap;

use crate::ast::{Declaration, Function, Guard, Name, NodeId, Parameter, Statement};
use crate::text::Span;

pub(super) struct Queue<I> {
    /// By the id of a statement or item.
    pub(super) places: HashMap<NodeId, PlaceEdits<I>>,
    /// By the id of a function.
    pub(super) functions: HashMap<NodeId, FunctionEdits<I>>,
    /// New parameters. They go by the function's name, since its prototypes get them too.
    pub(super) parameters: HashMap<Name, Vec<Parameter>>,
    /// New variables at module scope.
    pub(super) globals: Vec<Declaration>,
    /// Whether new code other than a probe reads the carry flag.
    pub(super) adds_carry_reader: bool,
}

/// The edits at one statement or item.
pub(super) struct PlaceEdits<I> {
    pub(super) before: VecDeque<Insertion<I>>,
    /// For a removal, an insertion without statements.
    pub(super) replacement: Option<Insertion<I>>,
    pub(super) after: VecDeque<Insertion<I>>,
    /// The span of the statement or item, for errors.
    pub(super) span: Span,
    /// Whether `resolve` has found the node in the tree.
    pub(super) is_found: bool,
}

/// The edits at the top of one function.
pub(super) struct FunctionEdits<I> {
    /// The name of the function, for errors.
    pub(super) name: Name,
    pub(super) declarations: Vec<Statement<I>>,
    /// The code that is to run first.
    pub(super) start: VecDeque<Insertion<I>>,
    /// Whether `resolve` has found the function in the tree.
    pub(super) is_found: bool,
}

/// The new code of one call of the editor.
pub(super) struct Insertion<I> {
    pub(super) statements: Vec<Statement<I>>,
    /// If the code was given as text, the names that it declares.
    pub(super) declared_by_text: Vec<Name>,
    pub(super) is_probe: bool,
    /// For a probe, the guard of its instruction, until `resolve` puts the code under that guard.
    pub(super) guard: Option<Guard>,
}

impl<I> Queue<I> {
    /// Whether the statement or item with this id is replaced or removed.
    pub(super) fn is_replaced(&self, node: NodeId) -> bool {
        self.places.get(&node).is_some_and(|edits| edits.replacement.is_some())
    }

    /// All new code at a statement of `function`, or for `None` at the function's start.
    pub(super) fn code_at(
        &self,
        function: &Function<I>,
        position: Option<NodeId>,
    ) -> impl Iterator<Item = &Insertion<I>> {
        let at_start = self.functions.get(&function.id()).filter(|_| position.is_none());
        let at_statement = position.and_then(|id| self.places.get(&id)).into_iter();
        let at_statement =
            at_statement.flat_map(|edits| edits.before.iter().chain(&edits.replacement).chain(&edits.after));
        at_start.into_iter().flat_map(|edits| &edits.start).chain(at_statement)
    }
}

impl<I> Default for Queue<I> {
    fn default() -> Self {
        Self {
            places: HashMap::default(),
            functions: HashMap::default(),
            parameters: HashMap::default(),
            globals: Vec::new(),
            adds_carry_reader: false,
        }
    }
}

impl<I> PlaceEdits<I> {
    pub(super) fn at(span: Span) -> Self {
        Self { before: VecDeque::new(), replacement: None, after: VecDeque::new(), span, is_found: false }
    }
}

impl<I> FunctionEdits<I> {
    pub(super) fn new(name: Name) -> Self {
        Self { name, declarations: Vec::new(), start: VecDeque::new(), is_found: false }
    }
}

impl<I> Insertion<I> {
    /// Code that is not a probe, and that needs no check of its names.
    pub(super) fn plain(statements: Vec<Statement<I>>) -> Self {
        Self { statements, declared_by_text: Vec::new(), is_probe: false, guard: None }
    }
}
