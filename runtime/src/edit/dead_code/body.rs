//! The statements of one function that can go.

use std::{ptr, vec};

use foldhash::{HashMap, HashSet};

use super::items::is_exported;
use super::mentions::Mentions;
use crate::analysis::flow::ControlFlow;
use crate::analysis::graph::{DepthFirst, Graph};
use crate::analysis::scope::Scope;
use crate::ast::{Block, Instruction, Name, Pragma, Statement, TargetList};
use crate::table::InstructionSet;
use crate::text::split_index;
use crate::visit::{Names, Visit};
use crate::vocabulary::StateSpace;

/// This pragma describes the next instruction, and would describe another if that went.
const FOR_NEXT_INSTRUCTION: &str = "used_bytes_mask";
/// The pragmas that concern only the code where they stand. Any other may hold for the whole function.
const LOCAL_PRAGMAS: [&str; 3] = [FOR_NEXT_INSTRUCTION, "nounroll", "frequency"];

/// Whether each statement stays, in the order of the text. A declaration has a verdict for each variable instead, and
/// braces have none. Without verdicts, all stays.
pub(super) struct Plan(vec::IntoIter<bool>);

impl Plan {
    /// `mentions` is `None` if the module is not at hand.
    pub(super) fn new<I: InstructionSet>(flow: &ControlFlow<'_, I>, mentions: Option<&Mentions>) -> Self {
        if flow.unknown_statements().any(|statement| matches!(statement, Statement::Invalid(_))) {
            return Self(vec::IntoIter::default());
        }
        let described = described_by_pragmas(flow);
        let has_effect = |it: &Instruction<I>| it.effects().has_side_effect || described.contains(&ptr::from_ref(it));
        let dead = flow.dead_instructions(has_effect).into_iter().map(ptr::from_ref).collect();
        let unreachable_blocks = flow.blocks().filter(|&block| !flow.is_reachable(block));
        let unreachable = unreachable_blocks.flat_map(|block| flow.statements(block)).map(|&it| ptr::from_ref(it));

        let mut needs = Needs::new(dead, unreachable.collect(), mentions);
        flow.function().walk(|statement, scope| needs.statement(statement, scope));
        let reached = needs.search();
        Self(needs.verdicts.iter().map(|&node| reached.reaches(node)).collect::<Vec<_>>().into_iter())
    }

    pub(super) fn apply<I>(mut self, body: &mut Block<I>) {
        self.prune(body);
    }

    fn prune<I>(&mut self, block: &mut Block<I>) {
        block.statements.retain_mut(|statement| match statement {
            Statement::Block(inner) if inner.statements.is_empty() => true,
            Statement::Block(inner) => {
                self.prune(inner);
                !inner.statements.is_empty()
            }
            Statement::Declaration(declaration) => {
                declaration.variables.retain(|_| self.next_stays());
                !declaration.variables.is_empty()
            }
            _ => self.next_stays(),
        });
    }

    fn next_stays(&mut self) -> bool {
        self.0.next().unwrap_or(true)
    }
}

fn pragma_names(pragma: &Pragma) -> impl Iterator<Item = &str> {
    pragma.strings.iter().map(|string| string.split_whitespace().next().unwrap_or_default())
}

fn described_by_pragmas<I>(flow: &ControlFlow<'_, I>) -> HashSet<*const Instruction<I>> {
    let mut described = HashSet::default();
    let mut is_described = false;
    for statement in flow.function().statements() {
        match statement {
            Statement::Pragma(pragma) => is_described |= pragma_names(pragma).any(|name| name == FOR_NEXT_INSTRUCTION),
            Statement::Instruction(instruction) if std::mem::take(&mut is_described) => {
                described.insert(ptr::from_ref(instruction));
            }
            _ => {}
        }
    }
    described
}

/// The node of all that stays in any case.
const STAYS: usize = 0;
/// The node of all that goes in any case.
const GOES: usize = 1;

/// A graph of which statement needs which declaration. What `STAYS` does not reach can go.
struct Needs<'f, I> {
    dead: HashSet<*const Instruction<I>>,
    unreachable: HashSet<*const Statement<I>>,
    mentions: Option<&'f Mentions>,
    nodes: HashMap<Needed<'f>, usize>,
    edges: Vec<(usize, usize)>,
    /// The node for each verdict of the plan.
    verdicts: Vec<usize>,
}

#[derive(PartialEq, Eq, Hash)]
enum Needed<'f> {
    /// What is declared by the name at this address.
    Declared(*const Name),
    /// The labels that a range with this stem may list.
    Labels(&'f str),
}

impl<'f, I: InstructionSet> Needs<'f, I> {
    fn new(
        dead: HashSet<*const Instruction<I>>,
        unreachable: HashSet<*const Statement<I>>,
        mentions: Option<&'f Mentions>,
    ) -> Self {
        Self { dead, unreachable, mentions, nodes: HashMap::default(), edges: Vec::new(), verdicts: Vec::new() }
    }

    fn search(&self) -> DepthFirst {
        Graph::new(self.nodes.len() + 2, self.edges.iter().copied()).depth_first([STAYS])
    }

    fn statement(&mut self, statement: &'f Statement<I>, scope: &Scope<'f, I>) {
        let is_reachable = !self.unreachable.contains(&ptr::from_ref(statement));
        match statement {
            Statement::Block(_) => {}
            Statement::Instruction(it) if self.dead.contains(&ptr::from_ref(it)) => self.verdicts.push(GOES),
            Statement::Instruction(_) => {
                self.verdicts.push(STAYS);
                statement.each_own_name(|name| self.need(STAYS, name, scope));
            }
            Statement::Pragma(pragma)
                if !is_reachable && pragma_names(pragma).all(|it| LOCAL_PRAGMAS.contains(&it)) =>
            {
                self.verdicts.push(GOES);
            }
            Statement::Label(label) => {
                let node =
                    self.declare(&label.name, is_reachable || self.mentions.is_none_or(|it| it.has(&label.name)));
                if let Some((stem, _)) = split_index(&label.name) {
                    let range = self.node(Needed::Labels(stem));
                    self.edges.push((range, node));
                }
            }
            Statement::Declaration(declaration) => {
                for variable in &declaration.variables {
                    let is_mentioned = match self.mentions {
                        Some(mentions) => mentions.has_variable(variable),
                        None => declaration.storage.space != StateSpace::Reg,
                    };
                    let node = self.declare(&variable.name, is_mentioned || is_exported(declaration));
                    Visit::<I>::visit_variable(&mut Names(|name: &Name| self.need(node, name, scope)), variable);
                }
            }
            Statement::CallPrototype(prototype) => {
                _ = self.declare(&prototype.name, self.is_mentioned(&prototype.name))
            }
            Statement::CallTargets(list) | Statement::BranchTargets(list) => self.list(list, scope),
            _ => self.verdicts.push(STAYS),
        }
    }

    fn list(&mut self, list: &'f TargetList, scope: &Scope<'f, I>) {
        let node = self.declare(&list.name, self.is_mentioned(&list.name));
        for target in &list.targets {
            if target.count.is_some() {
                let range = self.node(Needed::Labels(&target.name));
                self.edges.push((node, range));
            } else {
                self.need(node, &target.name, scope);
            }
        }
    }

    fn is_mentioned(&self, name: &str) -> bool {
        self.mentions.is_some_and(|mentions| mentions.has(name))
    }

    /// Gives the declaration of `name` the next verdict.
    fn declare(&mut self, name: &Name, stays: bool) -> usize {
        let node = self.node(Needed::Declared(name));
        self.verdicts.push(node);
        if stays {
            self.edges.push((STAYS, node));
        }
        node
    }

    fn need(&mut self, user: usize, name: &str, scope: &Scope<'f, I>) {
        if let Some(declared) = scope.resolve(name).and_then(|symbol| symbol.name()) {
            let node = self.node(Needed::Declared(declared));
            self.edges.push((user, node));
        }
    }

    fn node(&mut self, needed: Needed<'f>) -> usize {
        let next = self.nodes.len() + 2;
        *self.nodes.entry(needed).or_insert(next)
    }
}
