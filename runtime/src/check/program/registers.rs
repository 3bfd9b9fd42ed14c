//! Checks a kernel's register budget: the registers that its directives leave each thread, against the registers that
//! its instructions need or that `setmaxnreg` asks for.

use foldhash::HashSet;

use super::{Program, Refused};
use crate::analysis::EntityId;
use crate::ast::{Architecture, Function, FunctionDirective, Instruction, TargetSpecifier};
use crate::check::{Checker, Mode};
use crate::diagnostic::{Code, Diagnostic, quoted};
use crate::table::{Environment, InstructionSet, RegisterUse};
use crate::text::Span;

pub(in crate::check) const MAX_REGISTERS: u32 = 255;
const MIN_REGISTERS: u32 = 24;
/// A multiprocessor has four register files. Each has [`REGISTERS_PER_LANE`] registers per lane, which its warps share.
const REGISTER_FILES: u64 = 4;
const REGISTERS_PER_LANE: u64 = 512;
const ALLOCATION_UNIT: u64 = 8;
const WARP_SIZE: u64 = 32;

#[derive(Clone, Copy)]
struct Count {
    registers: u32,
    instruction: Span,
}

/// The highest number of registers that an instruction of one body needs, raises the limit to, and lowers it to.
#[derive(Default)]
pub(super) struct RegisterCounts {
    needed: Option<Count>,
    raised: Option<Count>,
    lowered: Option<Count>,
}

impl RegisterCounts {
    pub(super) fn note<I: InstructionSet>(&mut self, instruction: &Instruction<I>) {
        let fields = instruction.op.fields();
        let syntax = instruction.facts_of(fields);
        if syntax.registers.is_empty() {
            return;
        }
        let values = &fields.values();
        let environment = Environment { operands: Some(&fields), ..Environment::new(syntax, values) };
        for fact in syntax.registers.iter().filter(|fact| environment.applies(fact.when) == Some(true)) {
            let Some(number) = environment.number(fact.count) else { continue };
            let registers = number.clamp(0, MAX_REGISTERS.into()) as u32;
            let highest = match fact.usage {
                RegisterUse::Needs => &mut self.needed,
                RegisterUse::Raises => &mut self.raised,
                RegisterUse::Lowers => &mut self.lowered,
            };
            if highest.is_none_or(|count| count.registers < registers) {
                *highest = Some(Count { registers, instruction: instruction.span });
            }
        }
    }
}

/// The registers with which each thread of a kernel starts.
struct Budget {
    registers: u32,
    /// The directive that sets the budget.
    keyword: &'static str,
    /// Whether threads start with exactly this many registers. A number of threads alone sets only an upper bound.
    is_exact: bool,
}

/// The most warps and blocks on a multiprocessor. ptxas ignores a directive that asks for more.
fn occupancy_limits(target: Architecture) -> (u64, u64) {
    match target.number {
        80 | 90 | 100 | 103 => (64, 32),
        101 | 110 | 120 | 121 => (48, 24),
        _ => (32, 16),
    }
}

impl Budget {
    /// The budget that the kernel's directives set. `None` if they leave the choice to ptxas.
    fn of<I>(kernel: &Function<I>, target: Architecture) -> Option<Self> {
        let mut stated = None;
        let mut block = None;
        let mut blocks = None;
        for directive in &kernel.directives {
            match directive {
                FunctionDirective::Maxnreg(count) if *count > MAX_REGISTERS => return None,
                FunctionDirective::Maxnreg(count) => {
                    stated = Some(Self {
                        registers: MIN_REGISTERS.max(*count),
                        keyword: directive.keyword(),
                        is_exact: true,
                    });
                }
                FunctionDirective::Maxntid(sides) | FunctionDirective::Reqntid(sides) => {
                    let threads = sides.iter().fold(1_u64, |product, side| product.saturating_mul((*side).into()));
                    block = Some((threads.div_ceil(WARP_SIZE).max(1), directive.keyword()));
                }
                FunctionDirective::Minnctapersm(count) => blocks = Some(u64::from(*count).max(1)),
                _ => {}
            }
        }
        let (max_warps, max_blocks) = occupancy_limits(target);
        let Some((warps, keyword)) = block.filter(|(warps, _)| *warps <= max_warps) else { return stated };
        let for_warps = |warps: u64, keyword, is_exact| {
            let registers = REGISTERS_PER_LANE / warps.div_ceil(REGISTER_FILES) / ALLOCATION_UNIT * ALLOCATION_UNIT;
            Self { registers: MAX_REGISTERS.min(registers as u32), keyword, is_exact }
        };
        match blocks.filter(|blocks| *blocks <= max_blocks && blocks * warps <= max_warps) {
            Some(blocks) => {
                let for_blocks = for_warps(blocks * warps, if blocks > 1 { ".minnctapersm" } else { keyword }, true);
                stated.into_iter().chain([for_blocks]).min_by_key(|budget| budget.registers)
            }
            None => stated.or(Some(for_warps(warps, keyword, false)).filter(|budget| budget.registers < MAX_REGISTERS)),
        }
    }
}

impl<'m, I: InstructionSet> Checker<'m, I> {
    pub(super) fn check_register_budgets(&mut self, program: &Program<'m, I>) {
        let Some(target) = self.header.target else { return };
        let is_silent = |it: &RegisterCounts| it.needed.or(it.raised).or(it.lowered).is_none();
        if program.bodies.iter().all(|(_, body)| is_silent(&body.registers)) {
            return;
        }
        // A function that only a pointer may reach can raise the kernel's registers, but never causes an error.
        let direct = program.references.direct_graph();
        let needed = program.highest_reached(&direct, |body| body.registers.needed, |count| count.registers);
        let lowered = program.highest_reached(&direct, |body| body.registers.lowered, |count| count.registers);
        let raised = program.highest_reached(&program.graph, |body| body.registers.raised, |count| count.registers);
        let indirect_calls = program.highest_reached(&direct, |body| body.indirect_call, |_| 0);
        let exported = program.functions.iter().filter(|function| !function.is_kernel() && function.linkage.is_some());
        let exported: HashSet<EntityId> = exported.filter_map(|it| program.references.id_of(&it.name)).collect();
        // In relocatable code, a function that others can call is compiled apart from the kernel.
        let refused =
            |owner| if exported.contains(&owner) { Refused::Only(Mode::WholeProgram) } else { Refused::Always };

        for &(node, kernel) in &program.kernels {
            let budget = Budget::of(kernel, target);
            if let Some((_, count)) = lowered[node].or(raised[node]) {
                let indirect_call = indirect_calls[node].map(|(_, call)| call);
                self.warn_if_change_is_ignored(kernel, budget.as_ref(), indirect_call, count.instruction);
            }
            let Some(budget) = budget else { continue };
            let most = raised[node].map_or(0, |(_, count)| count.registers).max(budget.registers);
            if let Some((owner, count)) = needed[node].filter(|(_, count)| count.registers > budget.registers) {
                let cause = format!("this instruction needs {} registers", count.registers);
                let error = self.over_budget(kernel, &budget, count, &cause, "use a smaller shape");
                self.refuse(refused(owner), error);
            } else if let Some((owner, count)) = lowered[node].filter(|(_, count)| count.registers > most) {
                let cause = format!("this lowers a thread's registers to {}", count.registers);
                let error = self.over_budget(kernel, &budget, count, &cause, &format!("lower them to at most {most}"));
                self.refuse(refused(owner), error);
            }
        }
    }

    fn over_budget(&self, kernel: &Function<I>, budget: &Budget, count: Count, cause: &str, fix: &str) -> Diagnostic {
        let Budget { registers, keyword, .. } = *budget;
        let message = format!("{cause}, but `{keyword}` gives {} only {registers}", quoted(&kernel.name));
        let other_fix = match keyword {
            ".maxnreg" => format!("write `.maxnreg {}` or more", count.registers),
            _ => format!("ask for less with `{keyword}`"),
        };
        Diagnostic::new(Code::Rule, count.instruction, message)
            .related_to(self.word_in(kernel.span, keyword), format!("this leaves each thread {registers} registers"))
            .with_help(format!("{other_fix}, or {fix}"))
    }

    /// Warns where ptxas drops the instruction at `change`, which raises or lowers a thread's registers.
    fn warn_if_change_is_ignored(
        &mut self,
        kernel: &Function<I>,
        budget: Option<&Budget>,
        indirect_call: Option<Span>,
        change: Span,
    ) {
        let ignored = |reason: &str, help: &str| {
            Diagnostic::new(Code::Ignored, change, format!("this is ignored, since {reason}")).with_help(help)
        };
        let name = quoted(&kernel.name);
        // Even a `.maxnreg` that is too high to be a budget fixes the number.
        let has_maxnreg = kernel.directives.iter().any(|it| matches!(it, FunctionDirective::Maxnreg(_)));
        let warning = if self.module.has_target_option(TargetSpecifier::Debug) {
            ignored("the module is built for debugging", "build without `-G`, or remove `debug` from `.target`")
        } else if self.options.mode == Some(Mode::Relocatable) {
            ignored("the code is relocatable", "build this kernel as a whole program, without `-rdc=true`")
        } else if !has_maxnreg && !budget.is_some_and(|budget| budget.is_exact) {
            let reason = format!("the number of registers with which {name} starts is not known");
            ignored(&reason, "give the kernel `.maxnreg`, or `.minnctapersm` with `.maxntid` or `.reqntid`")
        } else if let Some(call) = indirect_call {
            ignored(&format!("{name} calls through a pointer"), "call each function by its name")
                .related_to(call, "the call is here")
        } else {
            return;
        };
        self.warn(warning, change);
    }
}
