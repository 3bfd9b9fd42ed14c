//! Removes what cannot change the result of any kernel.

mod body;
mod items;
mod mentions;

use body::Plan;
use mentions::Mentions;

use crate::ast::{Function, Module};
use crate::table::InstructionSet;

impl<I: InstructionSet> Module<I> {
    /// Removes dead and unreachable instructions, unused declarations, and private functions and variables that nothing
    /// else needs.
    ///
    /// Kernels stay, and so does all that is `.visible`, `.weak`, `.common` or `.managed`, or that debug information
    /// names. A function with an unparsed statement is not changed, and whatever unparsed text names stays.
    ///
    /// A host program can look up a `.global` or `.const` variable that has no linkage. If it uses one that no kernel
    /// names, keep it with [`remove_dead_code_except`](Self::remove_dead_code_except).
    pub fn remove_dead_code(&mut self) {
        self.remove_dead_code_except(|_| false);
    }

    /// As [`remove_dead_code`](Self::remove_dead_code), but a function or variable of the module also stays if `keep`
    /// holds for its name.
    pub fn remove_dead_code_except(&mut self, keep: impl FnMut(&str) -> bool) {
        let mentions = Mentions::of(self);
        let plans: Vec<_> = self.control_flows().iter().map(|flow| Plan::new(flow, Some(&mentions))).collect();
        for (body, plan) in self.functions_mut().filter_map(|function| function.body.as_mut()).zip(plans) {
            plan.apply(body);
        }
        self.remove_unused_items(&mentions, keep);
    }
}

impl<I: InstructionSet> Function<I> {
    /// Removes the dead and unreachable instructions of this function, and its unused registers and target lists.
    ///
    /// Labels and other variables stay, since the module's debug sections may name them.
    /// [`Module::remove_dead_code`] sees those, and removes more.
    pub fn remove_dead_code(&mut self) {
        let plan = Plan::new(&self.control_flow(), None);
        if let Some(body) = &mut self.body {
            plan.apply(body);
        }
    }
}
