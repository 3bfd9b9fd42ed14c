//! A module with hollow bodies and sections, and how each of its items is made whole.

use std::borrow::Cow;

use super::threads::Threads;
use crate::analysis::figures::Places;
use crate::analysis::scope::Scope;
use crate::ast::{Item, Module, Statement};
use crate::check::stands_alone;
use crate::diagnostic::Diagnostics;
use crate::parse::Reader;
use crate::table::InstructionSet;
use crate::text::SourceText;

/// A skimmed outline has turned out not to do: the text has a fault, or a body bears on later items.
#[derive(Debug)]
pub(super) struct Misread;

pub(super) struct Outline<I> {
    pub(super) module: Module<I>,
    /// The faults of the whole text. `None` if it was only skimmed.
    pub(super) faults: Option<Diagnostics>,
    /// The length of the text without a terminator.
    length: usize,
}

impl<I: InstructionSet> Outline<I> {
    pub(super) fn skim(source: &SourceText) -> Option<Self> {
        Some(Self { module: Module::skim(source.clone())?, faults: None, length: source.content().len() })
    }

    /// Parses all, on this thread, and drops the inside of each item that stands alone.
    pub(super) fn parse(source: &SourceText) -> Self {
        let (module, faults) = Module::read(source.clone(), |item| {
            if stands_alone(item) {
                item.hollow_out();
            }
        });
        Self { module, faults: Some(faults), length: source.content().len() }
    }

    /// For a file that is no text.
    pub(super) fn refused(refusal: Diagnostics) -> Self {
        Self { module: Module::default(), faults: Some(refusal), length: 0 }
    }

    pub(super) fn reader(&self) -> Reader {
        Reader::new(&self.module.source)
    }

    pub(super) fn places(&self) -> Places<'_> {
        Places::of_outline(&self.module, |calls| {
            let mut reader = self.reader();
            // A body that does not parse fails the job that asks, once that job comes to it.
            for item in (0..self.module.items.len()).map_while(|index| self.item(index, &mut reader).ok()) {
                if let Item::Function(function) = &*item {
                    calls.add(function);
                }
            }
        })
    }

    /// The whole of the item at `index`.
    pub(super) fn item(&self, index: usize, reader: &mut Reader) -> Result<Cow<'_, Item<I>>, Misread> {
        let item = &self.module.items[index];
        if !item.is_hollow() {
            return Ok(Cow::Borrowed(item));
        }
        let whole = reader.fill(&self.module.source.text[..self.length], item).ok_or(Misread)?;
        if self.faults.is_none() && reader.has_faults() { Err(Misread) } else { Ok(Cow::Owned(whole)) }
    }

    /// Gives back what [`item`](Self::item) has given.
    pub(super) fn recycle(&self, index: usize, item: Cow<'_, Item<I>>, reader: &mut Reader) {
        if self.module.items[index].is_hollow() {
            reader.recycle(item.into_owned());
        }
    }

    /// Hands `consume` what `job` makes of each item, in order.
    pub(super) fn for_each<T: Send>(
        &self,
        threads: Threads,
        job: impl Fn(usize, &mut Cow<'_, Item<I>>) -> T + Sync,
        consume: impl FnMut(T) + Send,
    ) -> Result<(), Misread> {
        let job = &job;
        let worker = || {
            let mut reader = self.reader();
            move |index| {
                let mut item = self.item(index, &mut reader)?;
                let result = job(index, &mut item);
                self.recycle(index, item, &mut reader);
                Ok(result)
            }
        };
        threads.in_order(self.module.items.len(), worker, consume)
    }

    /// The same for a job that needs the module's names up to the item's own, and has a `state` for each thread.
    pub(super) fn for_each_in_scope<S, T: Send>(
        &self,
        threads: Threads,
        state: impl Fn() -> S + Sync,
        job: impl Fn(&mut S, usize, &Item<I>, &Scope<'_, I>) -> T + Sync,
        consume: impl FnMut(T) + Send,
    ) -> Result<(), Misread> {
        let job = &job;
        let worker = || {
            let mut reader = self.reader();
            let mut state = state();
            let mut names = ModuleScope { items: &self.module.items, declared: 0, scope: Scope::new() };
            move |index| {
                let item = self.item(index, &mut reader)?;
                if self.module.items[index].is_hollow() && !stands_alone(&item) {
                    return Err(Misread);
                }
                let result = job(&mut state, index, &item, names.at(index));
                self.recycle(index, item, &mut reader);
                Ok(result)
            }
        };
        threads.in_order(self.module.items.len(), worker, consume)
    }
}

/// One thread's way through the names of an outline.
struct ModuleScope<'m, I> {
    items: &'m [Item<I>],
    /// How many items are in the scope.
    declared: usize,
    scope: Scope<'m, I>,
}

impl<'m, I> ModuleScope<'m, I> {
    /// The names that the inside of the item at `index` starts with. It only goes forwards.
    fn at(&mut self, index: usize) -> &Scope<'m, I> {
        let mut unobserved = |_: &'m Statement<I>, _: &Scope<'m, I>| {};
        while self.declared <= index {
            // A body that was kept may have prototypes, which later items see.
            if let Some(previous) = self.items[..self.declared].last()
                && !previous.is_hollow()
            {
                self.scope.enter_item(previous, &mut unobserved);
            }
            self.scope.declare_item(&self.items[self.declared], &mut unobserved);
            self.declared += 1;
        }
        &self.scope
    }
}
