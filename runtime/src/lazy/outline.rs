//! A module with hollow bodies and sections, and how each of its items is made whole.

use std::borrow::Cow;

use super::threads::Threads;
use crate::ast::{Item, Module, Statement};
use crate::diagnostic::Diagnostics;
use crate::parse::Reader;
use crate::table::InstructionSet;
use crate::text::SourceText;
use crate::vocabulary::StateSpace;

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
}

/// Whether nothing inside `item` bears on how later items are checked. Only such an item can be left hollow.
pub(super) fn stands_alone<I>(item: &Item<I>) -> bool {
    let Item::Function(function) = item else { return true };
    function.body.as_ref().is_none_or(|body| have_no_reach(&body.statements))
}

fn have_no_reach<I>(statements: &[Statement<I>]) -> bool {
    statements.iter().all(|statement| match statement {
        Statement::Target(_) | Statement::Prototype(_) | Statement::Alias(_) => false,
        Statement::Block(inner) => have_no_reach(&inner.statements),
        // Constants add up over the module, and a range of functions is checked only once in it.
        Statement::Declaration(declaration) => declaration.storage.space != StateSpace::Const,
        Statement::CallTargets(list) => list.targets.iter().all(|target| target.count.is_none()),
        Statement::Invalid(invalid) => !invalid.may_declare(),
        _ => true,
    })
}
