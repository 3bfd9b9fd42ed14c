//! Large modules: one item at a time, in little memory, and on all cores.
//!
//! A [`Module`]'s tree is several times as large as its text. [`Items`] parses one item after another and keeps none.
//! [`LazyModule`] first *skims* the text into an *outline*, a module whose bodies and sections are empty. It then
//! parses only the function that is asked for, or parses each item, runs a job on it and drops it. The results and
//! errors are those of a `Module`, on any number of threads.

#[cfg(feature = "check")]
pub(crate) mod check;
#[cfg(feature = "analysis")]
mod find;
mod outline;
mod print;
mod round_trip;
#[cfg(feature = "analysis")]
mod scopes;

use std::fmt;
use std::sync::OnceLock;

#[cfg(feature = "check")]
pub use check::Survey;
#[cfg(feature = "analysis")]
pub use find::{FunctionMatches, Match, Matches};
use outline::{NeedsFullParse, Outline};
pub use round_trip::{RoundTripError, StreamedRoundTrip};

use crate::ast::{Function, Item, Module};
use crate::diagnostic::{Diagnostics, PtxParseError};
#[doc(inline)]
pub use crate::parse::Items;
use crate::table::InstructionSet;
use crate::text::{Source, SourceText, Spanned};
use crate::threads::Threads;

/// A module whose bodies and sections are parsed only when they are needed. `I` is the instruction set.
///
/// It holds the text and the outline: the tree of everything outside the braces of bodies and sections.
///
/// ```
/// let module = ptx_instr::parse_lazy(".entry good() { ret; } .entry bad() { frob; }");
/// assert_eq!(module.outline()?.kernels().count(), 2);
///
/// // Only the body of `good` is parsed here, so the error in `bad` does not show yet.
/// assert_eq!(module.function("good")?.unwrap().instructions().count(), 1);
/// assert_eq!(module.check_syntax()[0].message(), "unknown opcode `frob`");
/// # Ok::<(), ptx_instr::PtxParseError>(())
/// ```
pub struct LazyModule<I> {
    source: SourceText,
    /// The outline that skimming found by counting braces. `None` if skimming met an error.
    skimmed: OnceLock<Option<Outline<I>>>,
    /// The outline from parsing the whole text. It is made only if the skimmed outline turns out to be unusable.
    parsed: OnceLock<Outline<I>>,
    threads: Threads,
    is_lenient: bool,
}

impl<I: InstructionSet> LazyModule<I> {
    /// Takes a text, or a file's bytes. Syntax errors are reported by the methods that use the module.
    pub fn new<'a>(source: impl Into<Source<'a>>) -> Self {
        let (source, skimmed, parsed) = match SourceText::of(source.into()) {
            Ok(source) => (source, OnceLock::new(), OnceLock::new()),
            Err(errors) => (SourceText::default(), None.into(), Outline::not_text(errors).into()),
        };
        Self { source, skimmed, parsed, threads: Threads::Current, is_lenient: false }
    }

    /// Lets all later work use the threads of the current [rayon](https://docs.rs/rayon) pool. It needs the feature
    /// `parallel`. Without this call, no thread is started.
    #[cfg(feature = "parallel")]
    #[must_use]
    pub fn parallel(self) -> Self {
        // Skimming happens here, since a pool's thread that waited inside `get_or_init` could run a job that enters it
        // again.
        let skimmed = self.skimmed.into_inner().unwrap_or_else(|| Outline::skim(&self.source, Threads::Pool));
        Self { threads: Threads::Pool, skimmed: skimmed.into(), ..self }
    }

    /// Lets later work go on past syntax errors, as [`Module::parse_lenient`] does: jobs then see `Invalid` nodes, and
    /// do not fail. [`check_syntax`](Self::check_syntax) still reports the errors.
    #[must_use]
    pub fn lenient(self) -> Self {
        Self { is_lenient: true, ..self }
    }

    /// The file's bytes, as they were given. Empty for a file that is not text.
    pub fn as_bytes(&self) -> &[u8] {
        self.source.bytes()
    }

    /// The module with nothing in its bodies and sections: its header, variables and signatures.
    ///
    /// # Errors
    /// If those parts have a syntax error, or braces do not match. Errors inside bodies are not looked for.
    pub fn outline(&self) -> Result<&Module<I>, PtxParseError> {
        self.with_outline(|outline| Ok(&outline.module))
    }

    /// Parses one kernel or function, as [`Module::function`] finds it.
    ///
    /// # Errors
    /// If the function or the [`outline`](Self::outline) is invalid. The error lists all syntax errors of the text.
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
    /// As [`Module::parse`]. `job` may then have seen some of the items, but no invalid item.
    pub fn map<T: Send>(&self, job: impl Fn(Item<I>) -> T + Sync) -> Result<Vec<T>, PtxParseError> {
        self.with_outline(|outline| {
            let mut results = Vec::with_capacity(outline.module.items.len());
            let job = &job;
            let worker = || {
                let mut reader = outline.reader();
                move |index| Ok(job(outline.item(index, &mut reader)?.into_owned()))
            };
            outline.in_order(self.threads, worker, |result| results.push(result))?;
            Ok(results)
        })
    }

    /// Parses the whole tree. This is faster than [`Module::parse`] only on several threads.
    ///
    /// # Errors
    /// As [`Module::parse`].
    pub fn to_module(&self) -> Result<Module<I>, PtxParseError> {
        Ok(Module { items: self.map(|item| item)?, source: self.source.clone() })
    }

    /// The errors that [`Module::parse_lenient`](crate::ast::Module::parse_lenient) reports.
    pub fn check_syntax(&self) -> Diagnostics {
        let parse_all = |outline: &Outline<I>| outline.for_each(self.threads, |_, _| {}, |()| {});
        match self.skimmed().map(parse_all) {
            Some(Ok(())) => Diagnostics::default(),
            _ => self.syntax_errors().clone(),
        }
    }

    fn skimmed(&self) -> Option<&Outline<I>> {
        self.skimmed.get_or_init(|| Outline::skim(&self.source, Threads::Current)).as_ref()
    }

    fn parsed(&self) -> &Outline<I> {
        self.parsed.get_or_init(|| Outline::parse(&self.source))
    }

    fn syntax_errors(&self) -> &Diagnostics {
        self.parsed().errors.as_ref().expect("it was parsed")
    }

    /// Runs `job` on the skimmed outline. If that fails, parses the whole text, and then returns its syntax errors or
    /// runs `job` again on the parsed outline.
    fn with_outline<'m, T>(
        &'m self,
        mut job: impl FnMut(&'m Outline<I>) -> Result<T, NeedsFullParse>,
    ) -> Result<T, PtxParseError> {
        if let Some(Ok(result)) = self.skimmed().map(&mut job) {
            return Ok(result);
        }
        let errors = self.syntax_errors();
        if !errors.is_empty() && !self.is_lenient {
            return Err(PtxParseError::new(errors.clone()));
        }
        Ok(job(self.parsed()).expect("an item parses again as it did"))
    }
}

impl<I> fmt::Debug for LazyModule<I> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("LazyModule").field("threads", &self.threads).finish_non_exhaustive()
    }
}
