//! Large modules: one item at a time, in little memory, and on all cores.
//!
//! A [`Module`]'s tree is several times as large as its text. [`Items`] parses one item after another and keeps none.
//! [`LazyModule`] skims the text first, and then parses only the function that is asked for, or takes each through a
//! job and drops it. Their results and errors are those of a `Module`, on any number of threads.

#[cfg(feature = "check")]
pub(crate) mod check;
#[cfg(feature = "analysis")]
mod find;
mod outline;
mod print;
mod round_trip;
#[cfg(feature = "analysis")]
mod scopes;
mod threads;

use std::fmt;
use std::sync::OnceLock;

#[cfg(feature = "check")]
pub use check::Survey;
#[cfg(feature = "analysis")]
pub use find::{FunctionMatches, Match, Matches};
use outline::{NeedsFullParse, Outline};
pub use round_trip::RoundTripError;
use threads::Threads;

use crate::ast::{Function, Item, Module};
use crate::diagnostic::{Diagnostics, PtxParseError};
#[doc(inline)]
pub use crate::parse::Items;
use crate::table::InstructionSet;
use crate::text::{Source, SourceText, Spanned};

/// A module whose bodies and sections are parsed only when they are needed. `I` is the instruction set.
///
/// It holds the text, and the tree of all that is outside their braces.
pub struct LazyModule<I> {
    source: SourceText,
    /// Found by counting braces. `None` if that has already met a fault.
    skimmed: Option<Outline<I>>,
    /// Found by parsing the whole text, once the skimmed one does not do.
    parsed: OnceLock<Outline<I>>,
    threads: Threads,
    is_lenient: bool,
}

impl<I: InstructionSet> LazyModule<I> {
    /// Skims a text, or a file's bytes. Its faults come out when it is used.
    pub fn new<'a>(source: impl Into<Source<'a>>) -> Self {
        let (source, skimmed, parsed) = match SourceText::of(source.into()) {
            Ok(source) => (source.clone(), Outline::skim(&source), OnceLock::new()),
            Err(refusal) => (SourceText::default(), None, Outline::refused(refusal).into()),
        };
        Self { source, skimmed, parsed, threads: Threads::Own, is_lenient: false }
    }

    /// Lets all later work use the threads of the current [rayon](https://docs.rs/rayon) pool. It needs the feature
    /// `parallel`. Without this call, no thread is started.
    #[cfg(feature = "parallel")]
    #[must_use]
    pub fn parallel(self) -> Self {
        Self { threads: Threads::Pool, ..self }
    }

    /// Lets later work go on past faults of syntax, as [`Module::parse_lenient`] does: it then sees `Invalid` nodes, and
    /// gives no error. [`check_syntax`](Self::check_syntax) still reports the faults.
    #[must_use]
    pub fn lenient(self) -> Self {
        Self { is_lenient: true, ..self }
    }

    /// The file's bytes, as they were given. Empty for a file that is no text.
    pub fn as_bytes(&self) -> &[u8] {
        self.source.bytes()
    }

    /// The module with nothing in its bodies and sections: its header, variables and signatures.
    ///
    /// # Errors
    /// If those have a fault, or braces do not match. Other faults are not looked for.
    pub fn outline(&self) -> Result<&Module<I>, PtxParseError> {
        self.with_outline(|outline| Ok(&outline.module))
    }

    /// Parses one kernel or function, as [`Module::function`] finds it.
    ///
    /// # Errors
    /// If it or the [`outline`](Self::outline) has a fault. The error has all faults of the text.
    pub fn function(&self, name: &str) -> Result<Option<Function<I>>, PtxParseError> {
        self.with_outline(|outline| {
            let Some(header) = outline.module.function(name) else { return Ok(None) };
            let index = outline.module.items.partition_point(|item| item.span() < header.span);
            match outline.item(index, &mut outline.reader())?.into_owned() {
                Item::Function(function) => Ok(Some(function)),
                _ => Err(NeedsFullParse),
            }
        })
    }

    /// Parses each item, hands it to `job`, and gives the results in the order of the text.
    ///
    /// # Errors
    /// As [`Module::parse`]. `job` may then have seen some of the items, but no faulty one.
    pub fn map<T: Send>(&self, job: impl Fn(Item<I>) -> T + Sync) -> Result<Vec<T>, PtxParseError> {
        self.with_outline(|outline| {
            let mut results = Vec::with_capacity(outline.module.items.len());
            let job = &job;
            let worker = || {
                let mut reader = outline.reader();
                move |index| Ok(job(outline.item(index, &mut reader)?.into_owned()))
            };
            self.threads.in_order(outline.module.items.len(), worker, |result| results.push(result))?;
            Ok(results)
        })
    }

    /// Parses the whole tree. That gains over [`Module::parse`] only on several threads.
    ///
    /// # Errors
    /// As [`Module::parse`].
    pub fn to_module(&self) -> Result<Module<I>, PtxParseError> {
        Ok(Module { items: self.map(|item| item)?, source: self.source.clone() })
    }

    /// The faults that [`Module::parse_lenient`](crate::ast::Module::parse_lenient) reports.
    pub fn check_syntax(&self) -> Diagnostics {
        let parse_all = |outline: &Outline<I>| outline.for_each(self.threads, |_, _| {}, |()| {});
        match self.skimmed.as_ref().map(parse_all) {
            Some(Ok(())) => Diagnostics::default(),
            _ => self.syntax_errors().clone(),
        }
    }

    fn parsed(&self) -> &Outline<I> {
        self.parsed.get_or_init(|| Outline::parse(&self.source))
    }

    fn syntax_errors(&self) -> &Diagnostics {
        self.parsed().errors.as_ref().expect("it was parsed")
    }

    /// Runs a job that needs a text without faults. It runs twice only if it needs scopes, and a body reaches out.
    fn with_outline<'m, T>(
        &'m self,
        mut job: impl FnMut(&'m Outline<I>) -> Result<T, NeedsFullParse>,
    ) -> Result<T, PtxParseError> {
        if let Some(Ok(result)) = self.skimmed.as_ref().map(&mut job) {
            return Ok(result);
        }
        let faults = self.syntax_errors();
        if !faults.is_empty() && !self.is_lenient {
            return Err(PtxParseError::new(faults.clone()));
        }
        Ok(job(self.parsed()).expect("an item parses again as it did"))
    }
}

impl<I> fmt::Debug for LazyModule<I> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("LazyModule").field("threads", &self.threads).finish_non_exhaustive()
    }
}
