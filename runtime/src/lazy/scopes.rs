//! Gives the jobs on an outline what they need from the rest of the module: the names at module scope, and source
//! lines.

use super::outline::{NeedsFullParse, Outline, affects_later_items};
use crate::analysis::Places;
use crate::analysis::scope::{ModuleScope, Scope};
use crate::ast::Item;
use crate::table::InstructionSet;
use crate::threads::Threads;

impl<I: InstructionSet> Outline<I> {
    pub(super) fn places(&self) -> Places<'_> {
        Places::of_outline(&self.module, |calls| {
            let mut reader = self.reader();
            // Stop at a body that does not parse. The calling job fails when it reaches that body.
            for item in (0..self.module.items.len()).map_while(|index| self.item(index, &mut reader).ok()) {
                if let Item::Function(function) = &*item {
                    calls.add(function);
                }
            }
        })
    }

    /// Like [`for_each`](Self::for_each), but `job` also gets its thread's `state`, and the names that are declared up
    /// to and by the item. A section gets a new state, and no names.
    pub(super) fn for_each_in_scope<S, T: Send>(
        &self,
        threads: Threads,
        state: impl Fn() -> S + Sync,
        job: impl Fn(&mut S, usize, &Item<I>, &Scope<'_, I>) -> T + Sync,
        consume: impl FnMut(T) + Send,
    ) -> Result<(), NeedsFullParse> {
        let (job, new_state) = (&job, &state);
        let worker = || {
            let mut reader = self.reader();
            let mut state = state();
            let mut names = ModuleScope::new(&self.module);
            move |index| {
                let item = self.item(index, &mut reader)?;
                if self.module.items[index].has_empty_body() && affects_later_items(&item) {
                    return Err(NeedsFullParse);
                }
                let result = match *item {
                    // A section may come before its turn, and must leave no trace in the state for earlier items.
                    Item::Section(_) => job(&mut new_state(), index, &item, &Scope::new()),
                    _ => job(&mut state, index, &item, names.at(index)),
                };
                self.recycle(index, item, &mut reader);
                Ok(result)
            }
        };
        self.in_order(threads, worker, consume)
    }
}
