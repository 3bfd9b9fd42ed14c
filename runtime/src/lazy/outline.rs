//! The outline of a module, whose bodies and sections are empty, and the parsing of each whole item on demand.
//!
//! Every job of a `LazyModule` goes through the items of an outline. `parse/skim.rs` does the skimming.

use std::borrow::Cow;

use crate::ast::{Function, Item, Module, Statement};
use crate::diagnostic::Diagnostics;
use crate::parse::{Reader, item_start};
use crate::table::InstructionSet;
use crate::text::SourceText;
use crate::threads::Threads;
use crate::vocabulary::StateSpace;

/// About how many bytes one thread skims at a time.
const SKIM_STEP: usize = 1 << 20;

/// A skimmed outline turned out to be unusable: the text has a syntax error, or a body affects later items. The job has
/// to start again on an outline from [`Outline::parse`].
#[derive(Debug)]
pub(super) struct NeedsFullParse;

pub(super) struct Outline<I> {
    pub(super) module: Module<I>,
    /// The syntax errors of the whole text. `None` if the text was only skimmed.
    pub(super) errors: Option<Diagnostics>,
    /// The length of the text without a trailing NUL or Ctrl-Z.
    length: usize,
}

impl<I: InstructionSet> Outline<I> {
    /// Skims a large text in parts, on several threads. If a part does not end between items, it skims all at once.
    pub(super) fn skim(source: &SourceText, threads: Threads) -> Option<Self> {
        let (text, start) = (source.content().as_bytes(), source.start() as usize);
        let mut cuts = vec![start];
        for end in (SKIM_STEP..text.len()).step_by(SKIM_STEP).filter(|_| threads.are_several()) {
            cuts.extend(item_start::last_in(&text[..end], end - SKIM_STEP / 8).map(|keyword| keyword.start));
        }
        cuts.push(text.len());
        let mut items = Vec::new();
        let worker = || |part: usize| Item::skim(source, cuts[part]..cuts[part + 1]).ok_or(());
        if threads.in_order(cuts.len() - 1, worker, |part| items.extend(part)).is_err() {
            items = if cuts.len() > 2 { Item::skim(source, start..text.len())? } else { return None };
        }
        Some(Self { module: Module { items, source: source.clone() }, errors: None, length: text.len() })
    }

    /// Parses the whole text on this thread, and keeps only the bodies that affect later items.
    pub(super) fn parse(source: &SourceText) -> Self {
        let (module, errors) = Module::read(source.clone(), |item| {
            if !affects_later_items(item) {
                item.clear_body();
            }
        });
        Self { module, errors: Some(errors), length: source.content().len() }
    }

    /// The empty outline of a file that is not text, with the error that says so.
    pub(super) fn not_text(errors: Diagnostics) -> Self {
        Self { module: Module::default(), errors: Some(errors), length: 0 }
    }

    pub(super) fn reader(&self) -> Reader {
        Reader::new(&self.module.source)
    }

    /// The item at `index` with its body, which is parsed now if the outline has left it out.
    pub(super) fn item(&self, index: usize, reader: &mut Reader) -> Result<Cow<'_, Item<I>>, NeedsFullParse> {
        let item = &self.module.items[index];
        if !item.has_empty_body() {
            return Ok(Cow::Borrowed(item));
        }
        let whole = reader.parse_whole_item(&self.module.source.text[..self.length], item).ok_or(NeedsFullParse)?;
        if self.errors.is_none() && reader.has_errors() { Err(NeedsFullParse) } else { Ok(Cow::Owned(whole)) }
    }

    /// Drops an item from [`item`](Self::item), and lets `reader` reuse its memory.
    pub(super) fn recycle(&self, index: usize, item: Cow<'_, Item<I>>, reader: &mut Reader) {
        if self.module.items[index].has_empty_body() {
            reader.recycle(item.into_owned());
        }
    }

    /// Runs `job` on each whole item, and passes the results to `consume` in the order of the text.
    pub(super) fn for_each<T: Send>(
        &self,
        threads: Threads,
        job: impl Fn(usize, &mut Cow<'_, Item<I>>) -> T + Sync,
        consume: impl FnMut(T) + Send,
    ) -> Result<(), NeedsFullParse> {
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
        self.in_order(threads, worker, consume)
    }

    /// [`Threads::in_order`], with a job for each item. On several threads the long sections start first: they stand
    /// last, and can be half of a module that was compiled for debugging.
    pub(super) fn in_order<T: Send, E: Send, W: FnMut(usize) -> Result<T, E>>(
        &self,
        threads: Threads,
        worker: impl Fn() -> W + Sync,
        consume: impl FnMut(T) + Send,
    ) -> Result<(), E> {
        let items = &self.module.items;
        let is_long_section =
            |index: &usize| matches!(&items[*index], Item::Section(it) if it.span.range().len() > self.length / 32);
        let early: Vec<_> =
            if threads.are_several() { (0..items.len()).filter(is_long_section).collect() } else { vec![] };
        threads.in_order_after_starting(&early, items.len(), worker, consume)
    }
}

/// Whether the body of `item` changes how later items are checked. Such a body has to stay in the outline.
pub(super) fn affects_later_items<I>(item: &Item<I>) -> bool {
    let Item::Function(Function { body: Some(body), .. }) = item else { return false };
    // Instructions are tested here, since a jump through the table of the `match` below is slower.
    body.statements.iter().any(|it| !matches!(it, Statement::Instruction(_)) && has_module_wide_effect(it))
}

#[inline(never)]
fn has_module_wide_effect<I>(statement: &Statement<I>) -> bool {
    match statement {
        Statement::Target(_) | Statement::Prototype(_) | Statement::Alias(_) => true,
        Statement::Block(inner) => inner.statements.iter().any(has_module_wide_effect),
        // The limit on constant memory is for the whole module.
        Statement::Declaration(declaration) => declaration.storage.space == StateSpace::Const,
        // A range of functions such as `f<8>` is checked only once in a module.
        Statement::CallTargets(list) => list.targets.iter().any(|target| target.count.is_some()),
        Statement::Invalid(invalid) => invalid.may_declare(),
        _ => false,
    }
}
