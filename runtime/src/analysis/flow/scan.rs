//! The first step in building a control-flow graph: one walk over a function that resolves its names, and records which
//! registers each statement accesses and where it may jump. `build.rs` makes the graph from that.

use std::ops::Range;

use foldhash::HashMap;

use super::registers::{Access, Action, Numbering};
use super::summary::{OperandSummary, Summaries, Summary};
use crate::analysis::graph::Lists;
use crate::analysis::scope::{Scope, Symbol};
use crate::ast::{
    Address, Component, Function, FunctionDirective, Instruction, Invalid, NodeId, Operand, Statement, TargetList,
};
use crate::table::{InstructionSet, OperandRef};
use crate::view::Control;

/// Limits the edges to members of `.branchtargets` lists, per statement of the function.
///
/// Indexed branches that share a list can have quadratically many edges. Past the limit, a branch is taken to go to any
/// label.
const LISTED_TARGETS_PER_STATEMENT: usize = 64;

/// A statement that ends a block.
pub(super) struct Jump {
    pub(super) position: usize,
    /// The labels that the statement may branch to.
    pub(super) labels: Vec<NodeId>,
    pub(super) falls_through: bool,
    /// Whether the statement may leave the function, by a return or by ending the thread.
    pub(super) leaves: bool,
    /// Whether the statement may return to the caller.
    pub(super) returns: bool,
    /// Whether the statement has targets that are not known.
    pub(super) goes_anywhere: bool,
}

/// What the walk has recorded so far. A statement's position is its index in `statements`.
pub(super) struct Scan<'f, I> {
    pub(super) function: &'f Function<I>,
    pub(super) statements: Vec<&'f Statement<I>>,
    pub(super) numbering: Numbering<'f>,
    pub(super) accesses: Lists<Access>,
    /// The registers in which the function returns its results.
    pub(super) results: Vec<usize>,
    pub(super) jumps: Vec<Jump>,
    /// The position of each label.
    pub(super) labels: HashMap<NodeId, usize>,
    /// The positions of the statements that are not understood.
    pub(super) unknown: Vec<usize>,
    /// The position of each asynchronous instruction, paired with each register that it uses until a wait.
    pub(super) async_uses: Vec<(usize, usize)>,
    /// The positions of the instructions that wait for all asynchronous uses of registers.
    pub(super) waits: Vec<usize>,
    /// Whether an unparsed statement may be a `.branchtargets` list.
    pub(super) has_unparsed_list: bool,
    /// Whether an unparsed statement may declare a register. A later name may then refer to that hidden register.
    has_unparsed_register: bool,
    /// The labels of each `.branchtargets` list whose members are all known.
    lists: HashMap<NodeId, Vec<NodeId>>,
    /// What is left of the limit that [`LISTED_TARGETS_PER_STATEMENT`] sets. It is computed on first use.
    listed_targets_left: Option<usize>,
    /// Whether the current statement is understood so far.
    is_known: bool,
}

impl<'f, I: InstructionSet> Scan<'f, I> {
    pub(super) fn new(function: &'f Function<I>) -> Self {
        // Compilers write about one new register in each statement.
        let length = function.body.as_ref().map_or(0, |body| body.statements.len());
        let mut numbering = Numbering::new(length);
        let mut results = Vec::new();
        for result in &function.results {
            if let Some(name) = &result.name {
                results.extend(numbering.lanes(Symbol::<I>::Result(result), name, || false));
            }
        }
        Self {
            function,
            statements: Vec::with_capacity(length),
            numbering,
            accesses: Lists::new(),
            results,
            jumps: Vec::new(),
            labels: HashMap::default(),
            unknown: Vec::new(),
            async_uses: Vec::new(),
            waits: Vec::new(),
            has_unparsed_list: false,
            has_unparsed_register: false,
            lists: HashMap::default(),
            listed_targets_left: None,
            is_known: true,
        }
    }

    pub(super) fn statement(&mut self, statement: &'f Statement<I>, scope: &Scope<'f, I>, summaries: &mut Summaries) {
        self.is_known = true;
        match statement {
            Statement::Instruction(instruction) => self.instruction(instruction, summaries.of(instruction), scope),
            Statement::Invalid(invalid) => self.unparsed(invalid, scope),
            Statement::Label(label) => _ = self.labels.insert(label.id(), self.position()),
            Statement::BranchTargets(list) => {
                if let Some(labels) = self.listed_labels(list, scope) {
                    self.lists.insert(list.id(), labels);
                }
            }
            Statement::Block(_) => return,
            _ => {}
        }
        if !self.is_known {
            self.unknown.push(self.position());
        }
        self.statements.push(statement);
        self.accesses.finish_list();
    }

    fn position(&self) -> usize {
        self.statements.len()
    }

    fn instruction(&mut self, instruction: &'f Instruction<I>, summary: &Summary, scope: &Scope<'f, I>) {
        let is_guarded = instruction.guard.is_some();
        if let Some(guard) = &instruction.guard {
            self.name(&guard.predicate, None, Action::Read, scope);
        }
        let effects = summary.effects(instruction);
        // An instruction that writes no register, such as an asynchronous copy, reads its registers before it goes on.
        let holds_registers =
            effects.is_asynchronous && summary.operands_of(instruction).any(|(it, _)| it.write.is_some());
        for (OperandSummary { is_read, write, .. }, operand) in summary.operands_of(instruction) {
            let first_access = self.accesses.members().len();
            if is_read {
                self.operand(operand, Action::Read, scope);
            }
            if let Some(write) = write {
                self.operand(operand, if is_guarded { Action::Merge } else { write }, scope);
            }
            if holds_registers && (write.is_some() || matches!(operand, OperandRef::Value(Operand::Vector(_)))) {
                let position = self.position();
                self.async_uses
                    .extend(self.accesses.members()[first_access..].iter().map(|it| (position, it.register)));
            }
        }
        let is_sure = !is_guarded && effects.control != Control::Unknown;
        if effects.awaits_registers && is_sure {
            self.waits.push(self.position());
        }
        if effects.reads_carry {
            self.carry(Action::Read);
        }
        if effects.writes_carry {
            self.carry(if is_sure { Action::Overwrite } else { Action::Merge });
        }
        if effects.control != Control::Next {
            self.control(instruction, effects.control, summary, scope);
        }
    }

    fn operand(&mut self, operand: OperandRef<'f>, action: Action, scope: &Scope<'f, I>) {
        match operand {
            OperandRef::Value(Operand::Name(name)) => self.name(name, None, action, scope),
            OperandRef::Value(Operand::Component(name, part)) => self.name(name, Some(*part), action, scope),
            OperandRef::Value(Operand::Vector(elements)) => self.operand(OperandRef::List(elements), action, scope),
            OperandRef::List(elements) => {
                for element in elements {
                    self.operand(OperandRef::Value(element), action, scope);
                }
            }
            OperandRef::Value(Operand::Element(element)) | OperandRef::Address(Address::Element(element)) => {
                let action = if action == Action::Read { action } else { Action::Merge };
                self.name(&element.array, None, action, scope);
                self.operand(OperandRef::Value(&element.index), Action::Read, scope);
            }
            _ => operand.names().for_each(|name| self.name(name, None, Action::Read, scope)),
        }
    }

    /// Records an access to the register `name`, or to one of its components. Any other name is ignored.
    fn name(&mut self, name: &'f str, component: Option<Component>, mut action: Action, scope: &Scope<'f, I>) {
        let Some(symbol) = scope.resolve(name) else {
            self.is_known &= action == Action::Read;
            return;
        };
        let mut lanes = self.numbering.lanes(symbol, name, || scope.is_global(name));
        if lanes.is_empty() {
            return;
        }
        let mut may_survive = self.has_unparsed_register || self.numbering.registers[lanes.start].is_global();
        if let Some(component) = component {
            match lane_of(&lanes, component) {
                Some(lane) => lanes = lane..lane + 1,
                None => may_survive = true,
            }
        }
        if may_survive && action == Action::Overwrite {
            action = Action::Merge;
        }
        for register in lanes {
            self.accesses.push(Access { register, action });
        }
    }

    fn carry(&mut self, action: Action) {
        let register = self.numbering.carry();
        self.accesses.push(Access { register, action });
    }

    /// Records the jump of an instruction that may not simply go on to the next statement.
    fn control(&mut self, instruction: &'f Instruction<I>, control: Control, summary: &Summary, scope: &Scope<'f, I>) {
        let mut targets = Vec::new();
        for (_, operand) in summary.operands_of(instruction).filter(|(summary, _)| summary.is_target) {
            targets.extend(operand.names().filter_map(|name| scope.resolve(name)));
        }
        let mut jump = self.jump(instruction.guard.is_some());
        match control {
            Control::Call if !targets.iter().any(|&callee| never_returns(callee)) => return,
            Control::Call | Control::Exit | Control::Trap => jump.leaves = true,
            Control::Return => (jump.leaves, jump.returns) = (true, true),
            Control::Branch | Control::IndexedBranch => {
                self.add_targets(&mut jump, targets);
                jump.goes_anywhere |= jump.labels.is_empty();
                self.is_known &= !jump.goes_anywhere;
            }
            _ => return self.unknown_control(targets),
        }
        self.jumps.push(jump);
    }

    /// Records an unparsed statement, which may read and write each register that it names.
    fn unparsed(&mut self, invalid: &'f Invalid, scope: &Scope<'f, I>) {
        self.has_unparsed_register |= invalid.text().contains(".reg");
        self.has_unparsed_list |= invalid.text().contains(".branchtargets");
        for action in [Action::Read, Action::Merge] {
            invalid.possible_names().for_each(|name| self.name(name, None, action, scope));
            self.carry(action);
        }
        self.unknown_control(invalid.possible_names().filter_map(|name| scope.resolve(name)).collect());
    }

    /// Records a statement that may go on, return, or branch to any label among `named`.
    fn unknown_control(&mut self, named: Vec<Symbol<'f, I>>) {
        let mut jump = Jump { leaves: true, returns: true, ..self.jump(true) };
        self.add_targets(&mut jump, named);
        self.jumps.push(jump);
        self.is_known = false;
    }

    fn jump(&self, falls_through: bool) -> Jump {
        let position = self.position();
        Jump { position, labels: Vec::new(), falls_through, leaves: false, returns: false, goes_anywhere: false }
    }

    fn add_targets(&mut self, jump: &mut Jump, named: Vec<Symbol<'f, I>>) {
        for symbol in named {
            match symbol {
                Symbol::Label(label) => jump.labels.push(label.id()),
                Symbol::BranchTargets(list) => match self.lists.get(&list.id()).map(Vec::len) {
                    Some(count) if self.spend_targets(count) => jump.labels.extend(&self.lists[&list.id()]),
                    _ => jump.goes_anywhere = true,
                },
                _ => {}
            }
        }
    }

    /// The labels of a `.branchtargets` list. `None` if a member is not a label, which also ends a huge range early.
    fn listed_labels(&mut self, list: &'f TargetList, scope: &Scope<'f, I>) -> Option<Vec<NodeId>> {
        let mut labels = Vec::new();
        for target in &list.targets {
            for index in 0..target.count.unwrap_or(1) {
                let symbol = match target.count {
                    Some(_) if !self.spend_targets(1) => None,
                    Some(_) => scope.resolve(&format!("{}{index}", target.name)),
                    None => scope.resolve(&target.name),
                };
                let Some(Symbol::Label(label)) = symbol else { return None };
                labels.push(label.id());
            }
        }
        labels.sort_unstable();
        labels.dedup();
        Some(labels)
    }

    /// Takes `count` from `listed_targets_left`. Returns false, and takes nothing, if fewer are left.
    fn spend_targets(&mut self, count: usize) -> bool {
        let limit = || LISTED_TARGETS_PER_STATEMENT * self.function.statements().count();
        let left = self.listed_targets_left.get_or_insert_with(limit);
        let Some(rest) = left.checked_sub(count) else { return false };
        *left = rest;
        true
    }
}

fn lane_of(lanes: &Range<usize>, component: Component) -> Option<usize> {
    if lanes.len() > 1 { lanes.clone().nth(component.index()) } else { None }
}

fn never_returns<I>(callee: Symbol<'_, I>) -> bool {
    match callee {
        Symbol::Function(function) => function.directives.contains(&FunctionDirective::Noreturn),
        Symbol::CallPrototype(prototype) => prototype.directives.contains(&FunctionDirective::Noreturn),
        _ => false,
    }
}
