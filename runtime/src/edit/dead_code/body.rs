//! Removes the dead statements of one function.
//!
//! Liveness says which instructions are dead. A graph of uses then says which declarations, labels and target lists the
//! remaining instructions still need.

use foldhash::{HashMap, HashSet};

use super::items::is_exported;
use super::mentions::Mentions;
use crate::analysis::flow::ControlFlow;
use crate::analysis::graph::Graph;
use crate::analysis::scope::{Scope, Symbol};
use crate::ast::{Block, Instruction, Name, NodeId, Pragma, Statement, TargetList};
use crate::table::InstructionSet;
use crate::text::split_index;
use crate::visit::{Names, Visit};
use crate::vocabulary::StateSpace;

/// This pragma describes the next instruction. That instruction must stay, or the pragma would describe another.
const FOR_NEXT_INSTRUCTION: &str = "used_bytes_mask";
/// The pragmas that concern only the code where they stand. Any other pragma may hold for the whole function.
const LOCAL_PRAGMAS: [&str; 3] = [FOR_NEXT_INSTRUCTION, "nounroll", "frequency"];

/// The ids of the statements and variables to remove. It does not borrow the function, so it can be applied to it.
#[derive(Default)]
pub(super) struct Plan(HashSet<NodeId>);

impl Plan {
    /// `mentions` is `None` if the module is not known. A function with an unparsed statement gets an empty plan.
    pub(super) fn new<I: InstructionSet>(flow: &ControlFlow<'_, I>, mentions: Option<&Mentions>) -> Self {
        if flow.unknown_statements().any(|statement| matches!(statement, Statement::Invalid(_))) {
            return Self::default();
        }
        let described = described_by_pragmas(flow);
        let has_effect = |it: &Instruction<I>| it.stated_effects().has_side_effect || described.contains(&it.id());
        let unreachable_blocks = flow.blocks().filter(|&block| !flow.is_reachable(block));
        let mut uses = UseGraph {
            removed: flow.dead_instructions(has_effect).into_iter().map(Instruction::id).collect(),
            unreachable: unreachable_blocks.flat_map(|block| flow.statements(block)).map(|it| it.id()).collect(),
            mentions,
            nodes: HashMap::default(),
            edges: Vec::new(),
            recent_ranges: [None; 8],
        };
        flow.function().walk(|statement, scope| uses.statement(statement, scope));
        Self(uses.into_removed())
    }

    pub(super) fn apply<I>(&self, block: &mut Block<I>) {
        block.statements.retain_mut(|statement| match statement {
            // A block goes only if this pass has emptied it.
            Statement::Block(inner) if inner.statements.is_empty() => true,
            Statement::Block(inner) => {
                self.apply(inner);
                !inner.statements.is_empty()
            }
            Statement::Declaration(declaration) => {
                declaration.variables.retain(|variable| !self.0.contains(&variable.id()));
                !declaration.variables.is_empty()
            }
            _ => !self.0.contains(&statement.id()),
        });
    }
}

fn pragma_names(pragma: &Pragma) -> impl Iterator<Item = &str> {
    pragma.strings.iter().map(|string| string.split_whitespace().next().unwrap_or_default())
}

/// The ids of the instructions that follow a `used_bytes_mask` pragma.
fn described_by_pragmas<I>(flow: &ControlFlow<'_, I>) -> HashSet<NodeId> {
    let mut described = HashSet::default();
    let mut is_described = false;
    for statement in flow.function().statements() {
        match statement {
            Statement::Pragma(pragma) => is_described |= pragma_names(pragma).any(|name| name == FOR_NEXT_INSTRUCTION),
            Statement::Instruction(instruction) if std::mem::take(&mut is_described) => {
                described.insert(instruction.id());
            }
            _ => {}
        }
    }
    described
}

/// The graph node that stands for everything that stays in any case.
const ROOT: usize = 0;

/// A graph with an edge from each user to the declaration that it needs. What `ROOT` does not reach is removed.
struct UseGraph<'f> {
    /// The ids of the dead instructions, and of the other statements that are known to go.
    removed: HashSet<NodeId>,
    /// The ids of the statements in unreachable basic blocks.
    unreachable: HashSet<NodeId>,
    mentions: Option<&'f Mentions>,
    /// The number of each graph node other than `ROOT`.
    nodes: HashMap<Node<'f>, usize>,
    edges: Vec<(usize, usize)>,
    /// Some ranges that have an edge from `ROOT`.
    recent_ranges: [Option<NodeId>; 8],
}

#[derive(PartialEq, Eq, Hash)]
enum Node<'f> {
    /// A variable, label, call prototype or target list.
    Declaration(NodeId),
    /// All labels that a range with this stem may list.
    Labels(&'f str),
}

impl<'f> UseGraph<'f> {
    /// The ids of all statements and variables to remove.
    fn into_removed(mut self) -> HashSet<NodeId> {
        let reached = Graph::new(self.nodes.len() + 1, self.edges.iter().copied()).depth_first([ROOT]);
        for (node, number) in self.nodes {
            if let Node::Declaration(id) = node
                && !reached.reaches(number)
            {
                self.removed.insert(id);
            }
        }
        self.removed
    }

    fn statement<I: InstructionSet>(&mut self, statement: &'f Statement<I>, scope: &Scope<'f, I>) {
        let id = statement.id();
        match statement {
            Statement::Instruction(_) if !self.removed.contains(&id) => {
                statement.each_own_name(|name| self.add_use(ROOT, name, scope));
            }
            Statement::Pragma(pragma)
                if self.unreachable.contains(&id) && pragma_names(pragma).all(|it| LOCAL_PRAGMAS.contains(&it)) =>
            {
                self.removed.insert(id);
            }
            Statement::Label(label) => {
                let stays = !self.unreachable.contains(&id) || self.mentions.is_none_or(|it| it.has(&label.name));
                let node = self.add_declaration(id, stays);
                if let Some((stem, _)) = split_index(&label.name) {
                    let range = self.node(Node::Labels(stem));
                    self.edges.push((range, node));
                }
            }
            Statement::Declaration(declaration) => {
                for variable in &declaration.variables {
                    let is_mentioned = match self.mentions {
                        Some(mentions) => mentions.has_variable(variable),
                        None => declaration.storage.space != StateSpace::Reg,
                    };
                    let node = self.add_declaration(variable.id(), is_mentioned || is_exported(declaration));
                    Visit::<I>::visit_variable(&mut Names(|name: &Name| self.add_use(node, name, scope)), variable);
                }
            }
            Statement::CallPrototype(prototype) => _ = self.add_declaration(id, self.is_mentioned(&prototype.name)),
            Statement::CallTargets(list) | Statement::BranchTargets(list) => self.add_list(list, scope),
            _ => {}
        }
    }

    fn add_list<I>(&mut self, list: &'f TargetList, scope: &Scope<'f, I>) {
        let node = self.add_declaration(list.id(), self.is_mentioned(&list.name));
        for target in &list.targets {
            if target.count.is_some() {
                let range = self.node(Node::Labels(&target.name));
                self.edges.push((node, range));
            } else {
                self.add_use(node, &target.name, scope);
            }
        }
    }

    fn is_mentioned(&self, name: &str) -> bool {
        self.mentions.is_some_and(|mentions| mentions.has(name))
    }

    /// Adds a declaration to the graph, and returns its node. With `stays`, it is kept even if nothing uses it.
    fn add_declaration(&mut self, id: NodeId, stays: bool) -> usize {
        let node = self.node(Node::Declaration(id));
        if stays {
            self.edges.push((ROOT, node));
        }
        node
    }

    fn add_use<I>(&mut self, user: usize, name: &Name, scope: &Scope<'f, I>) {
        // Most uses are of the few ranges of registers, and need only one edge each.
        if let Some(range) = scope.member_range(name).filter(|_| user == ROOT).map(|range| range.variable) {
            if self.recent_ranges.contains(&Some(range.id())) {
                return;
            }
            self.recent_ranges.rotate_right(1);
            self.recent_ranges[0] = Some(range.id());
        }
        // A prototype in a body declares a name of the module, and always stays.
        if let Some(symbol) = scope.resolve(name).filter(|symbol| !matches!(symbol, Symbol::Function(_))) {
            let node = self.node(Node::Declaration(symbol.id()));
            self.edges.push((user, node));
        }
    }

    fn node(&mut self, node: Node<'f>) -> usize {
        let next = self.nodes.len() + 1;
        *self.nodes.entry(node).or_insert(next)
    }
}
