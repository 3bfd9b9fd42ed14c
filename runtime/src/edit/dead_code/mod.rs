//! Removes code that cannot change the result of any kernel.
//!
//! `body.rs` removes statements from each function, and `items.rs` then removes the functions and variables that
//! nothing needs any more. Both keep the names that `mentions.rs` finds in debug sections and unparsed items.

mod body;
mod items;
mod mentions;

use std::convert::Infallible;

use body::Plan;
use foldhash::HashSet;
use mentions::Mentions;

use crate::analysis::flow::FlowBuilder;
use crate::ast::{Function, Module};
use crate::table::InstructionSet;
use crate::threads::Threads;

/// How [`Module::remove_dead_code_with`] works.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct DeadCodeOptions {
    /// Whether to remove the `.global` and `.const` variables and textures that no kernel needs, unless they are
    /// exported or `.managed`.
    ///
    /// `keep` must then hold for each variable that the host looks up by name, or `cudaMemcpyToSymbol` and
    /// `cuModuleGetGlobal` fail.
    pub unused_variables: bool,
    /// Whether to use the threads of the current [rayon](https://docs.rs/rayon) pool.
    #[cfg(feature = "parallel")]
    pub parallel: bool,
}

impl DeadCodeOptions {
    fn threads(self) -> Threads {
        #[cfg(feature = "parallel")]
        if self.parallel {
            return Threads::Pool;
        }
        Threads::Current
    }
}

impl<I: InstructionSet> Module<I> {
    /// Removes dead and unreachable instructions, unused declarations, and private functions and variables that nothing
    /// else needs.
    ///
    /// All that the host or another module can reach by name stays: kernels, `.global` and `.const` variables,
    /// textures, and whatever is `.visible`, `.weak` or `.common`. So does what debug information names. A function
    /// with an unparsed statement is not changed, and whatever unparsed text names stays.
    ///
    /// ```
    /// let mut module = ptx_instr::parse(".func unused() { ret; } .entry k() { .reg .u32 x; mov.u32 x, 1; exit; }")?;
    /// module.remove_dead_code();
    /// assert_eq!(module, ptx_instr::parse(".entry k() { exit; }")?);
    /// # Ok::<(), ptx_instr::PtxParseError>(())
    /// ```
    pub fn remove_dead_code(&mut self) {
        self.remove_dead_code_except(|_| false);
    }

    /// As [`remove_dead_code`](Self::remove_dead_code), but a function or variable of the module also stays if `keep`
    /// holds for its name.
    pub fn remove_dead_code_except(&mut self, keep: impl FnMut(&str) -> bool) {
        self.remove_dead_code_with(DeadCodeOptions::default(), keep);
    }

    /// As [`remove_dead_code_except`](Self::remove_dead_code_except), with options.
    pub fn remove_dead_code_with(&mut self, options: DeadCodeOptions, mut keep: impl FnMut(&str) -> bool) {
        let mentions = Mentions::of(self);
        let plans = self.plan_removals(&mentions, options.threads());
        for (body, plan) in self.functions_mut().filter_map(|function| function.body.as_mut()).zip(plans) {
            plan.apply(body);
        }
        let host_visible = self.variables().filter(|(it, _)| !options.unused_variables && items::is_host_visible(it));
        let host_visible: HashSet<_> = host_visible.map(|(_, variable)| variable.name.clone()).collect();
        self.remove_unused_items(&mentions, &mut |name| host_visible.contains(name) || keep(name));
    }

    /// The plan for each function that has a body.
    fn plan_removals(&self, mentions: &Mentions, threads: Threads) -> Vec<Plan> {
        let worker = || {
            let mut flows = FlowBuilder::new(self);
            move |index| Ok::<_, Infallible>(flows.of_item(index).map(|flow| Plan::new(&flow, Some(mentions))))
        };
        let mut plans = Vec::new();
        let Ok(()) = threads.in_order(self.items.len(), worker, |plan| plans.extend(plan));
        plans
    }
}

impl<I: InstructionSet> Function<I> {
    /// Removes the dead and unreachable instructions of this function, and its unused registers and target lists.
    ///
    /// Labels and other variables stay, since the module's debug sections may name them.
    /// [`Module::remove_dead_code`] sees the sections, and removes more.
    pub fn remove_dead_code(&mut self) {
        let plan = Plan::new(&self.control_flow(), None);
        if let Some(body) = &mut self.body {
            plan.apply(body);
        }
    }
}
