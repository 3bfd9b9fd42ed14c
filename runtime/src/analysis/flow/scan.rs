//! The one walk over a function that resolves its names: what each statement does to registers, and where it may go.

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

/// Indexed branches that share lists can have quadratically many edges. Past this many for each statement of the
/// function, the others are taken to go to any label.
const LISTED_TARGETS_PER_STATEMENT: usize = 64;

/// A statement that ends a block.
pub(super) struct Jump {
    pub(super) position: usize,
    pub(super) labels: Vec<NodeId>,
    pub(super) falls_through: bool,
    /// Whether it may leave the function, and whether the caller then goes on.
    pub(super) leaves: bool,
    pub(super) returns: bool,
    /// Whether it has targets that are not known.
    pub(super) goes_anywhere: bool,
}

/// A statement's position is its index in `statements`.
pub(super) struct Scan<'f, I> {
    pub(super) function: &'f Function<I>,
    pub(super) statements: Vec<&'f Statement<I>>,
    pub(super) numbering: Numbering<'f, I>,
    pub(super) accesses: Lists<Access>,
    /// The registers in which it returns its results.
    pub(super) results: Vec<usize>,
    pub(super) jumps: Vec<Jump>,
    pub(super) labels: HashMap<NodeId, usize>,
    pub(super) unknown: Vec<usize>,
    /// Positions of asynchronous instructions, with each register that they go on using.
    pub(super) held: Vec<(usize, usize)>,
    /// Positions of the instructions that wait for all of those.
    pub(super) waits: Vec<usize>,
    pub(super) has_unparsed_list: bool,
    /// After it, a name may stand for another register than it seems to.
    has_unparsed_register: bool,
    /// The labels of each `.branchtargets` list whose members are all known.
    lists: HashMap<NodeId, Vec<NodeId>>,
    listed_targets_left: Option<usize>,
    /// Whether the current statement is understood so far.
    is_known: bool,
}

impl<'f, I: InstructionSet> Scan<'f, I> {
    pub(super) fn new(function: &'f Function<I>) -> Self {
        let mut numbering = Numbering::new();
        let mut results = Vec::new();
        for result in &function.results {
            if let Some(name) = &result.name {
                results.extend(numbering.lanes(Symbol::Result(result), name, || false));
            }
        }
        Self {
            function,
            statements: Vec::new(),
            numbering,
            accesses: Lists::new(),
            results,
            jumps: Vec::new(),
            labels: HashMap::default(),
            unknown: Vec::new(),
            held: Vec::new(),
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
        // An instruction that writes no register, such as a copy, has read its own by the time that it returns.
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
                self.held.extend(self.accesses.members()[first_access..].iter().map(|it| (position, it.register)));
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

    /// It may read and write each register that it names.
    fn unparsed(&mut self, invalid: &'f Invalid, scope: &Scope<'f, I>) {
        self.has_unparsed_register |= invalid.text().contains(".reg");
        self.has_unparsed_list |= invalid.text().contains(".branchtargets");
        for action in [Action::Read, Action::Merge] {
            invalid.possible_names().for_each(|name| self.name(name, None, action, scope));
            self.carry(action);
        }
        self.unknown_control(invalid.possible_names().filter_map(|name| scope.resolve(name)).collect());
    }

    /// It may go on, return, or go to any label that it names.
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

    /// `None` if a member is no label. That also ends a huge range early.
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

    /// Whether so many more members of lists are within the limit.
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
