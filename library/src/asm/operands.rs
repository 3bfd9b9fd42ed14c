//! Warns if the instructions use an operand in another way than its constraint tells the compiler: a written input, an
//! output that is read or left unwritten, or a missing early clobber.

use foldhash::HashSet;

use super::constraint::{Operand, Register};
use super::predicates::{Condition, Predicates};
use super::statement::ParsedStatement;
use crate::ast::Instruction;
use crate::diagnostic::{Code, Diagnostic};
use crate::flow::{BlockId, ControlFlow};
use crate::view::Role;
use crate::{InstructionSet, Span};

/// Each output takes a pass over the statement, so outputs beyond this many are not checked. No real statement has as
/// many.
const MAX_OUTPUTS: usize = 1024;

/// One mention of a register operand.
struct Mention<'f, I> {
    operand: usize,
    role: Role,
    instruction: &'f Instruction<I>,
    /// The mention's index among [`Instruction::names`].
    position: usize,
}

/// An instruction, with its mentions in the order of their operands.
struct Step<'f, I> {
    instruction: &'f Instruction<I>,
    mentions: Vec<Mention<'f, I>>,
    guard: Option<Condition>,
}

/// Follows the control flow of one statement, to see where each operand is read and written.
struct Walker<'p, 'f, I> {
    statement: &'p ParsedStatement<'p, I>,
    flow: ControlFlow<'f, I>,
    /// The steps of each block.
    steps: Vec<Vec<Step<'f, I>>>,
    /// The values of the predicates that the statement hands out in an output.
    exported: HashSet<usize>,
}

impl<I: InstructionSet> ParsedStatement<'_, I> {
    pub(super) fn check_operands(&self, diagnostics: &mut Vec<Diagnostic>) {
        // A template without instructions only steers the optimizer.
        let Some(function) = self.fragment.function().filter(|_| self.fragment.instructions().next().is_some()) else {
            return;
        };
        let flow = function.control_flow();
        let (mut predicates, mut exported) = (Predicates::default(), HashSet::default());
        let mut steps = Vec::new();
        for block in flow.blocks() {
            predicates.begin_block();
            steps.push(flow.instructions(block).map(|it| self.step(it, &mut predicates, &mut exported)).collect());
        }
        let walker = Walker { statement: self, flow, steps, exported };

        let mut inputs_written = HashSet::default();
        for mention in walker.mentions().filter(|mention| mention.role.is_written()) {
            if !walker.register(mention.operand).is_output && inputs_written.insert(mention.operand) {
                diagnostics.push(walker.input_written(mention));
            }
        }
        let is_output = |index: &usize| matches!(self.operands[*index], Operand::Register(it) if it.is_output);
        let outputs: Vec<_> = (0..self.operands.len()).filter(is_output).take(MAX_OUTPUTS).collect();
        // One warning of each kind is enough for a statement.
        let mut pure_outputs = outputs.iter().filter(|output| !walker.register(**output).is_input);
        diagnostics.extend(pure_outputs.find_map(|output| walker.missing_value(*output)));
        diagnostics.extend(outputs.iter().find_map(|output| walker.early_clobber(*output)));
    }

    fn step<'f>(
        &self,
        instruction: &'f Instruction<I>,
        predicates: &mut Predicates<'f>,
        exported: &mut HashSet<usize>,
    ) -> Step<'f, I> {
        let mut mentions = Vec::new();
        for (position, (name, role)) in instruction.names().enumerate() {
            if let Some(operand) =
                self.operand_named(name).filter(|it| matches!(self.operands[*it], Operand::Register(_)))
            {
                mentions.push(Mention { operand, role, instruction, position });
            }
        }
        mentions.sort_by_key(|mention| mention.operand);
        let guard = predicates.guard_of(instruction);
        let writes_operand = guard.is_none() && mentions.iter().any(|mention| mention.role.is_written());
        let names = |role: fn(Role) -> bool| instruction.names().filter(move |it| role(it.1)).map(|it| it.0);
        // An output gets a predicate's value as in `selp.b32 %0, 1, 0, p`, or by being that predicate.
        if writes_operand && names(Role::is_read).count() == 1 {
            exported.extend(names(Role::is_read).map(|name| predicates.value_of(name).value));
        }
        predicates.pass(instruction);
        if writes_operand {
            let outputs = names(Role::is_written).filter(|name| self.operand_named(name).is_some());
            exported.extend(outputs.map(|name| predicates.value_of(name).value));
        }
        Step { instruction, mentions, guard }
    }
}

impl<'f, I> Step<'f, I> {
    fn mentions_of(&self, operand: usize) -> impl Iterator<Item = &Mention<'f, I>> {
        let first = self.mentions.partition_point(|mention| mention.operand < operand);
        self.mentions[first..].iter().take_while(move |mention| mention.operand == operand)
    }
}

impl<'f, I: InstructionSet> Walker<'_, 'f, I> {
    fn mentions(&self) -> impl Iterator<Item = &Mention<'f, I>> {
        self.steps.iter().flatten().flat_map(|step| &step.mentions)
    }

    fn register(&self, operand: usize) -> Register {
        let Operand::Register(register) = self.statement.operands[operand] else { unreachable!("only those are kept") };
        register
    }

    fn place(&self, mention: &Mention<'f, I>) -> Span {
        let spans = mention.instruction.spans(self.statement.fragment.module.source());
        let name = spans.and_then(|spans| spans.names().nth(mention.position));
        self.statement.place(name.unwrap_or(mention.instruction.span))
    }

    /// The operand's name, and the letter of its constraint.
    fn words(&self, operand: usize) -> (String, &str) {
        let host = self.statement.host;
        (host.operand_name(operand), host.constraints[operand].text.trim_matches(|it: char| !it.is_ascii_alphabetic()))
    }

    fn warning(&self, code: Code, mention: &Mention<'f, I>, message: String, help: String) -> Diagnostic {
        let warning = Diagnostic::new(code, self.place(mention), message).with_help(help).into_warning();
        self.statement.with_constraint(warning, mention.operand)
    }

    /// The advice that makes an output an input too.
    fn make_inout(&self, operand: usize) -> String {
        self.statement.host.dialect.make_inout(operand, self.words(operand).1)
    }

    fn input_written(&self, mention: &Mention<'f, I>) -> Diagnostic {
        let message = format!("the input `{}` is written", self.words(mention.operand).0);
        let help = "make it an output, or write to a `.reg` of the template's own".into();
        let warning = self.warning(Code::InputWritten, mention, message, help);
        warning.with_note("the compiler takes the register to be unchanged, and may use it again")
    }

    /// Visits blocks from `first` on, each once. `visit` says whether to go on to a block's successors.
    fn search(&self, first: impl Iterator<Item = BlockId>, mut visit: impl FnMut(&[Step<'f, I>]) -> bool) {
        let mut waiting: Vec<_> = first.collect();
        let mut seen: HashSet<_> = waiting.iter().copied().collect();
        while let Some(block) = waiting.pop() {
            if visit(&self.steps[block.index()]) {
                waiting.extend(self.flow.successors(block).filter(|next| seen.insert(*next)));
            }
        }
    }

    /// Follows the paths on which an output has no value yet, to a read of it or to the end.
    fn missing_value(&self, output: usize) -> Option<Diagnostic> {
        let (name, _) = self.words(output);
        let mut early_read = None;
        let mut reaches_end = false;
        // If another output tells whether this one was written, the caller can go by that.
        let is_announced = |guards: &HashSet<Condition>| guards.iter().any(|it| self.exported.contains(&it.value));
        self.search([self.flow.entry()].into_iter(), |steps| {
            // The guards under which the output has a value.
            let mut guards: HashSet<Condition> = HashSet::default();
            for step in steps {
                reaches_end |= !self.statement.fragment.is_in_body(step.instruction.span) && !is_announced(&guards);
                if let Some(read) = step.mentions_of(output).find(|mention| mention.role.is_read())
                    && !step.guard.is_some_and(|guard| guards.contains(&guard))
                    && early_read.is_none()
                {
                    let message = format!("the output `{name}` is read before it is surely written");
                    let help = format!("{}, or check the operand's number", self.make_inout(output));
                    early_read = Some(self.warning(Code::OutputRead, read, message, help));
                }
                if step.mentions_of(output).any(|mention| mention.role.is_written()) {
                    match step.guard {
                        Some(guard) if !guards.contains(&guard.opposite()) => _ = guards.insert(guard),
                        _ => return false,
                    }
                }
            }
            !is_announced(&guards)
        });
        let note = "with `=`, the compiler does not put the variable's old value into the register";
        if early_read.is_some() || !reaches_end || self.statement.host.constraints[output].is_discarded {
            return early_read.map(|warning| warning.with_note(note));
        }
        let Some(write) = self.mentions().find(|mention| mention.operand == output && mention.role.is_written()) else {
            let place = self.statement.host.constraint_place(output);
            let warning = Diagnostic::new(Code::GuardedOutput, place, format!("the output `{name}` is never written"));
            return Some(warning.with_help("check the operands' numbers, or remove it").into_warning());
        };
        let message = format!("the output `{name}` is written only under a condition");
        let help = format!("{} to keep its old value, or write it in every case", self.make_inout(output));
        Some(self.warning(Code::GuardedOutput, write, message, help).with_note(note))
    }

    /// Finds an input that could share the output's register, and is read after the output is written.
    fn early_clobber(&self, output: usize) -> Option<Diagnostic> {
        let register = self.register(output);
        if register.is_early_clobber {
            return None;
        }
        let writes = |step: &Step<'f, I>| step.mentions_of(output).any(|mention| mention.role.is_written());
        let input_of = |step: &Step<'f, I>| {
            let could_share = |other: Register| !other.is_output && other.ty.bits() == register.ty.bits();
            let mut reads = step.mentions.iter().filter(|mention| mention.role.is_read());
            reads.find(|mention| could_share(self.register(mention.operand))).map(|mention| mention.operand)
        };
        let mut input = None;
        let mut successors = Vec::new();
        for block in self.flow.blocks() {
            let steps = &self.steps[block.index()];
            let Some(first) = steps.iter().position(writes) else { continue };
            let excluded = steps[first].guard.map(Condition::opposite);
            let mut later = steps[first + 1..].iter().filter(|step| excluded.is_none() || step.guard != excluded);
            input = input.or_else(|| later.find_map(input_of));
            successors.extend(self.flow.successors(block));
        }
        self.search(successors.into_iter(), |steps| {
            input = input.or_else(|| steps.iter().find_map(input_of));
            input.is_none()
        });
        let (input, _) = self.words(input?);
        let (name, _) = self.words(output);
        let write = self.mentions().find(|mention| mention.operand == output && mention.role.is_written())?;
        let message = format!("the output `{name}` is written before the input `{input}` is read");
        let host = self.statement.host;
        let help = host.dialect.make_early_clobber(&host.constraints[output].text);
        let warning = self.warning(Code::EarlyClobber, write, message, help);
        Some(warning.with_note("otherwise, a compiler may give both the same register"))
    }
}
