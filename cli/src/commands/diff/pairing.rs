//! Decides which module of the old build is compared with which of the new one, for folders and binaries.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::hash::Hash;
use std::path::Path;

use ptx_instr::ast::Name;
use ptx_instr::spec::Spec;
use rayon::iter::{IntoParallelRefIterator, ParallelIterator};

use crate::io::input::Input;
use crate::render::style::Palette;

/// A module of the old build and its counterpart. One may be missing.
pub type Pair<'a> = (Option<&'a Input>, Option<&'a Input>);

/// The path that was given for a build, and the modules that were found there.
type Build<'a> = (&'a Path, &'a [Input]);

/// Pairs files by their paths within the two folders, and the modules within a binary by their functions.
pub fn pair<'a>(old: Build<'a>, new: Build<'a>, spec: &Spec, palette: Palette) -> Vec<Pair<'a>> {
    let mut files = BTreeMap::<_, [Vec<_>; 2]>::new();
    for (side, (root, inputs)) in [old, new].into_iter().enumerate() {
        for input in inputs {
            files.entry(input.path.strip_prefix(root).unwrap_or(&input.path)).or_default()[side].push(input);
        }
    }
    let mut pairs = Vec::new();
    for [olds, news] in files.into_values() {
        if olds.len() > 1 || news.len() > 1 {
            pairs.extend(by_functions(&olds, &news, spec, palette));
        } else {
            pairs.push((olds.first().copied(), news.first().copied()));
        }
    }
    pairs
}

/// The modules of a binary have no names, and their numbers shift. So they are paired by the functions that they
/// define.
fn by_functions<'a>(olds: &[&'a Input], news: &[&'a Input], spec: &Spec, palette: Palette) -> Vec<Pair<'a>> {
    let describe = |input: &&'a Input| Contents {
        target: input.embedded().map(|module| module.arch()),
        functions: functions(input, spec, palette),
    };
    let contents = [olds, news].map(|inputs| inputs.par_iter().map(describe).collect::<Vec<_>>());
    let Matching { counterparts: [of_olds, of_news], .. } = Matching::of([&contents[0], &contents[1]]);
    let kept = olds.iter().zip(of_olds).map(|(old, new)| (Some(*old), new.map(|new| news[new])));
    let added = news.iter().zip(of_news).filter(|(_, old)| old.is_none()).map(|(new, _)| (None, Some(*new)));
    kept.chain(added).collect()
}

/// The properties by which modules are paired: the target, and the functions that the module defines.
#[derive(PartialEq, Eq, Hash)]
struct Contents<'a> {
    target: Option<&'a str>,
    functions: BTreeSet<Name>,
}

/// A function that more modules than this define on each side, such as a weak one from a header, says little about
/// which of them belong together. They are then only tried in their order, and not each with each.
const MAX_DEFINERS: usize = 8;

/// A matching between old and new modules, by their indices. Each array has the old build first.
struct Matching<'m> {
    modules: [&'m [Contents<'m>]; 2],
    counterparts: [Vec<Option<usize>>; 2],
}

impl<'m> Matching<'m> {
    fn empty(modules: [&'m [Contents<'m>]; 2]) -> Self {
        Self { modules, counterparts: modules.map(|side| vec![None; side.len()]) }
    }

    /// Pairs identical contents first, then modules with common functions, and last any two for the same target.
    fn of(modules: [&'m [Contents<'m>]; 2]) -> Self {
        let mut matching = Self::empty(modules);
        matching.pair_in_order(|module| module);
        matching.pair_by_common_functions(|module| module.target);
        matching.pair_by_common_functions(|_| None);
        matching.pair_in_order(|module| module.target);
        matching
    }

    /// Pairs the modules that have the same key, those with the fewest functions first.
    fn pair_in_order<K: Eq + Hash>(&mut self, key: impl Fn(&'m Contents<'m>) -> K) {
        for mut group in self.unpaired_by(|module| [key(module)]) {
            for (indices, modules) in group.iter_mut().zip(self.modules) {
                indices.sort_by_key(|&index| modules[index].functions.len());
            }
            let [olds, news] = group;
            self.pair(olds.into_iter().zip(news));
        }
    }

    /// Pairs the modules for which `target` gives the same value, starting with those that share the most functions.
    fn pair_by_common_functions(&mut self, target: impl Fn(&'m Contents<'m>) -> Option<&'m str>) {
        let mut candidates = Vec::from_iter(self.candidates(target));
        candidates.sort_by_cached_key(|&(old, new)| {
            let (was, is) = (&self.modules[0][old].functions, &self.modules[1][new].functions);
            (Reverse(was.intersection(is).count()), was.len() + is.len())
        });
        self.pair(candidates);
    }

    /// The pairs worth trying. There are at most `MAX_DEFINERS` for each definition of a function.
    fn candidates(&self, target: impl Fn(&'m Contents<'m>) -> Option<&'m str>) -> BTreeSet<(usize, usize)> {
        let mut candidates = BTreeSet::new();
        for [olds, news] in self.unpaired_by(|module| module.functions.iter().zip(std::iter::repeat(target(module)))) {
            if olds.len().min(news.len()) <= MAX_DEFINERS {
                candidates.extend(olds.iter().flat_map(|&old| news.iter().map(move |&new| (old, new))));
            } else {
                candidates.extend(olds.into_iter().zip(news));
            }
        }
        candidates
    }

    /// Groups the modules that have no counterpart yet by key. A module is in the group of each of its `keys`.
    fn unpaired_by<K>(&self, keys: impl Fn(&'m Contents<'m>) -> K) -> Vec<[Vec<usize>; 2]>
    where
        K: IntoIterator<Item: Eq + Hash>,
    {
        let mut groups = HashMap::<_, [Vec<_>; 2]>::new();
        for (side, modules) in self.modules.into_iter().enumerate() {
            for (index, module) in modules.iter().enumerate().filter(|it| self.counterparts[side][it.0].is_none()) {
                keys(module).into_iter().for_each(|key| groups.entry(key).or_default()[side].push(index));
            }
        }
        groups.into_values().collect()
    }

    /// Takes each candidate whose modules are both still free.
    fn pair(&mut self, candidates: impl IntoIterator<Item = (usize, usize)>) {
        let [of_olds, of_news] = &mut self.counterparts;
        for (old, new) in candidates {
            if of_olds[old].is_none() && of_news[new].is_none() {
                (of_olds[old], of_news[new]) = (Some(new), Some(old));
            }
        }
    }
}

/// The functions that a module of a binary defines. The set is empty for a module that cannot be read, whose error is
/// reported when it is compared, and for a PTX file, which may be a pipe that can be read only once.
fn functions(input: &Input, spec: &Spec, palette: Palette) -> BTreeSet<Name> {
    let Some(Ok(module)) = input.embedded().map(|_| input.skim(spec, palette)) else { return BTreeSet::new() };
    let module = module.lenient();
    let functions = module.outline().into_iter().flat_map(|outline| outline.functions());
    functions.filter(|function| function.body.is_some()).map(|function| function.name.clone()).collect()
}

#[cfg(test)]
mod tests {
    use super::{Contents, Matching};

    fn module<'a>(target: &'a str, functions: &str) -> Contents<'a> {
        Contents {
            target: Some(target),
            functions: functions.split_whitespace().map(|it| it.parse().unwrap()).collect(),
        }
    }

    #[test]
    fn common_functions_count_before_the_target_and_the_target_before_the_order() {
        let olds = [("80", "a b"), ("90", "a b"), ("90", "c d e"), ("80", "f"), ("90", "g"), ("70", "h")];
        let news = [("90", "x"), ("90", "c"), ("90", "d e y"), ("100", "f"), ("90", "a z"), ("80", "a b")];
        let [olds, news] = [olds, news].map(|side| side.map(|(target, functions)| module(target, functions)));
        let [of_olds, _] = Matching::of([&olds, &news]).counterparts;
        assert_eq!(of_olds, [Some(5), Some(4), Some(2), Some(3), Some(0), None]);
    }

    #[test]
    fn modules_that_all_define_one_function_are_not_tried_each_with_each() {
        const COUNT: usize = 1000;
        let olds: Vec<_> = (0..COUNT).map(|it| module("90", &format!("common k{it} old{it}"))).collect();
        let news: Vec<_> = (0..COUNT).rev().map(|it| module("90", &format!("common k{it} new{it}"))).collect();
        assert_eq!(Matching::empty([&olds, &news]).candidates(|module| module.target).len(), 2 * COUNT);
        let [of_olds, _] = Matching::of([&olds, &news]).counterparts;
        assert!(of_olds.into_iter().eq((0..COUNT).rev().map(Some)));
    }
}
