//! Warns if the instructions use an operand in another way than its constraint tells the compiler: a written input, an
//! output that is read or left unwritten, or a missing early clobber.

use foldhash::HashSet;

use super::constraint::{Operand, Register};
use super::statement::ParsedStatement;
use crate::ast::{Guard, Instruction};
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
}

/// Follows the control flow of one statement, to see where each operand is read and written.
struct Walker<'p, 'f, I> {
    statement: &'p ParsedStatement<'p, I>,
    flow: ControlFlow<'f, I>,
    /// The steps of each block.
    steps: Vec<Vec<Step<'f, I>>>,
}

impl<I: InstructionSet> ParsedStatement<'_, I> {
    pub(super) fn check_operands(&self, diagnostics: &mut Vec<Diagnostic>) {
        // A template without instructions only steers the optimizer.
        let Some(function) = self.fragment.function().filter(|_| self.fragment.instructions().next().is_some()) else {
            return;
        };
        let flow = function.control_flow();
        let steps = flow.blocks().map(|block| flow.instructions(block).map(|it| self.step(it)).collect()).collect();
        let walker = Walker { statement: self, flow, steps };

        let mut inputs_written = HashSet::default();
        for mention in walker.mentions().filter(|mention| mention.role.is_written()) {
            if !walker.register(mention.operand).is_output && inputs_written.insert(mention.operand) {
                diagnostics.push(walker.input_written(mention));
            }
        }
        let is_pure_output = |index: &usize| matches!(self.operands[*index], Operand::Register(it) if !it.is_input);
        let outputs: Vec<_> = (0..self.operands.len()).filter(is_pure_output).take(MAX_OUTPUTS).collect();
        // One warning of each kind is enough for a statement.
        diagnostics.extend(outputs.iter().find_map(|output| walker.missing_value(*output)));
        diagnostics.extend(outputs.iter().find_map(|output| walker.early_clobber(*output)));
    }

    fn step<'f>(&self, instruction: &'f Instruction<I>) -> Step<'f, I> {
        let mut mentions = Vec::new();
        for (position, (name, role)) in instruction.names().enumerate() {
            if let Some(operand) =
                self.operand_named(name).filter(|it| matches!(self.operands[*it], Operand::Register(_)))
            {
                mentions.push(Mention { operand, role, instruction, position });
            }
        }
        mentions.sort_by_key(|mention| mention.operand);
        Step { instruction, mentions }
    }
}

impl<'f, I> Step<'f, I> {
    fn mentions_of(&self, operand: usize) -> impl Iterator<Item = &Mention<'f, I>> {
        let first = self.mentions.partition_point(|mention| mention.operand < operand);
        self.mentions[first..].iter().take_while(move |mention| mention.operand == operand)
    }

    fn guard(&self) -> Option<&'f Guard> {
        self.instruction.guard.as_deref()
    }
}

fn are_opposite(one: Option<&Guard>, other: Option<&Guard>) -> bool {
    one.zip(other).is_some_and(|(one, other)| one.predicate == other.predicate && one.negated != other.negated)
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
        match self.statement.host.spelling {
            super::host::Spelling::Gcc => format!("make it `+{}`", self.words(operand).1),
            super::host::Spelling::Llvm => format!("tie an input to it, with the constraint `{operand}`"),
        }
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
        self.search([self.flow.entry()].into_iter(), |steps| {
            // The guards under which the output has a value.
            let mut guards: HashSet<(&str, bool)> = HashSet::default();
            for step in steps {
                reaches_end |= !self.statement.fragment.is_in_body(step.instruction.span);
                let guard = step.guard().map(|guard| (guard.predicate.as_str(), guard.negated));
                if let Some(read) = step.mentions_of(output).find(|mention| mention.role.is_read())
                    && !guard.is_some_and(|guard| guards.contains(&guard))
                    && early_read.is_none()
                {
                    let message = format!("the output `{name}` is read before it is surely written");
                    let help = format!("{}, or check the operand's number", self.make_inout(output));
                    early_read = Some(self.warning(Code::OutputRead, read, message, help));
                }
                if step.mentions_of(output).any(|mention| mention.role.is_written()) {
                    match guard {
                        Some((predicate, negated)) if !guards.contains(&(predicate, !negated)) => guards.extend(guard),
                        _ => return false,
                    }
                }
                if !guards.is_empty() {
                    for (written, _) in step.instruction.names().filter(|(_, role)| role.is_written()) {
                        guards.remove(&(written.as_str(), false));
                        guards.remove(&(written.as_str(), true));
                    }
                }
            }
            true
        });
        let note = "with `=`, the compiler does not put the variable's old value into the register";
        if early_read.is_some() || !reaches_end {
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
            let mut later = steps[first + 1..].iter().filter(|step| !are_opposite(step.guard(), steps[first].guard()));
            input = input.or_else(|| later.find_map(input_of));
            successors.extend(self.flow.successors(block));
        }
        self.search(successors.into_iter(), |steps| {
            input = input.or_else(|| steps.iter().find_map(input_of));
            input.is_none()
        });
        let (input, _) = self.words(input?);
        let (name, letter) = self.words(output);
        let write = self.mentions().find(|mention| mention.operand == output && mention.role.is_written())?;
        let message = format!("the output `{name}` is written before the input `{input}` is read");
        let warning = self.warning(Code::EarlyClobber, write, message, format!("make it `=&{letter}`"));
        Some(warning.with_note("without `&`, a compiler may give both the same register"))
    }
}
