//! Searches a `LazyModule` for the instructions that a pattern matches, item by item. `ptxtool grep` uses this.

use std::fmt;

use super::LazyModule;
use crate::analysis::scope::Observer;
use crate::analysis::{Callees, Places, References, SourceLine};
use crate::ast::{Function, Instruction, Item, Name, Statement};
use crate::diagnostic::PtxParseError;
use crate::table::InstructionSet;
use crate::view::Pattern;

/// What [`LazyModule::find`] has found.
pub struct Matches<I> {
    functions: Vec<FunctionMatches<I>>,
    callees: Callees,
}

/// The matches in one kernel or function.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct FunctionMatches<I> {
    /// The name, as mangled.
    pub name: Name,
    /// Whether the function is an `.entry`.
    pub is_kernel: bool,
    /// The matches, in the order of the text.
    pub matches: Vec<Match<I>>,
}

/// A matching instruction and its place.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Match<I> {
    /// The instruction.
    pub instruction: Instruction<I>,
    /// The instruction's line in the PTX, from 1.
    pub line: u32,
    /// The source line that the instruction was compiled from, if the module has line information.
    pub source: Option<SourceLine>,
}

impl<I: InstructionSet> LazyModule<I> {
    /// The instructions that [`Module::find`](crate::ast::Module::find) gives, by function and with their lines.
    ///
    /// # Errors
    /// If the text does not parse.
    pub fn find(&self, pattern: &Pattern) -> Result<Matches<I>, PtxParseError> {
        self.with_outline(|outline| {
            let module = &outline.module;
            let places = outline.places();
            let has_callees = module.definitions().any(|function| !function.is_kernel());
            let mut references = References::default();
            let mut functions = Vec::new();
            outline.for_each_in_scope(
                self.threads,
                || (),
                |(), _, item, scope| {
                    let mut of_item = References::default();
                    of_item.item(item, scope);
                    if has_callees {
                        scope.enter_separately(item, &mut of_item);
                    }
                    let found = match item {
                        Item::Function(function) if function.body.is_some() => Some(search(function, pattern, &places)),
                        _ => None,
                    };
                    (of_item, found)
                },
                |(of_item, found)| {
                    references.append(of_item);
                    functions.extend(found);
                },
            )?;
            let callees = Callees::new(&references, functions.iter().map(|function| &function.name));
            Ok(Matches { functions, callees })
        })
    }
}

fn search<I: InstructionSet>(function: &Function<I>, pattern: &Pattern, places: &Places<'_>) -> FunctionMatches<I> {
    let mut matches = Vec::new();
    let mut locs = places.locs(function);
    let mut statements = function.statements();
    for found in function.find(pattern) {
        let is_before = |it: &&Statement<I>| it.id() != found.id();
        statements.by_ref().take_while(is_before).for_each(|statement| locs.pass(statement));
        matches.push(Match {
            instruction: found.clone(),
            line: places.line(found.span).expect("it was parsed from the text"),
            source: locs.current().map(|origin| places.source(origin)),
        });
    }
    FunctionMatches { name: function.name.clone(), is_kernel: function.is_kernel(), matches }
}

impl<I> Matches<I> {
    /// Each kernel and function that has a body, also those without a match, in the order of the text.
    pub fn functions(&self) -> &[FunctionMatches<I>] {
        &self.functions
    }

    /// The functions that `is_chosen` selects, and all functions that they may call, directly or not.
    pub fn reached_by(&self, is_chosen: impl Fn(&FunctionMatches<I>) -> bool) -> Vec<&FunctionMatches<I>> {
        let is_reached = self.callees.reached_by(self.indices(is_chosen).into_iter());
        self.functions.iter().zip(is_reached).filter(|(_, is_reached)| *is_reached).map(|(it, _)| it).collect()
    }

    /// Each function that `is_chosen` selects, with the number of matches in it and in all functions that it may call.
    pub fn totals(&self, is_chosen: impl Fn(&FunctionMatches<I>) -> bool) -> Vec<(&FunctionMatches<I>, usize)> {
        let chosen = self.indices(is_chosen);
        let own: Vec<_> = self.functions.iter().map(|function| function.matches.len()).collect();
        let totals = self.callees.sums(&chosen, &own, |sum, count| *sum += count);
        chosen.into_iter().map(|index| &self.functions[index]).zip(totals).collect()
    }

    fn indices(&self, is_chosen: impl Fn(&FunctionMatches<I>) -> bool) -> Vec<usize> {
        (0..self.functions.len()).filter(|&index| is_chosen(&self.functions[index])).collect()
    }
}

impl<I: fmt::Debug> fmt::Debug for Matches<I> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Matches").field("functions", &self.functions).finish_non_exhaustive()
    }
}
