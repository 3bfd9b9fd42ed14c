//! Which modules of two folders or binaries belong together.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use ptx_instr::ast::Name;
use ptx_instr::spec::Spec;
use rayon::iter::{IntoParallelRefIterator, ParallelIterator};

use crate::io::input::Input;
use crate::render::style::Palette;

/// A module of the old build and its counterpart. One may be missing.
pub type Pair<'a> = (Option<&'a Input>, Option<&'a Input>);

/// A path, and the modules that it stands for.
type Build<'a> = (&'a Path, &'a [Input]);

/// Files go by their paths within the folders.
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

/// The modules of a binary have no names, and their numbers shift. So those go together that define the same functions,
/// and the rest in their order. The same target goes before another.
fn by_functions<'a>(olds: &[&'a Input], news: &[&'a Input], spec: &Spec, palette: Palette) -> Vec<Pair<'a>> {
    let defined =
        |inputs: &[&Input]| inputs.par_iter().map(|input| functions(input, spec, palette)).collect::<Vec<_>>();
    let (in_olds, in_news) = (defined(olds), defined(news));
    let arch = |input: &'a Input| input.place().map(|place| &place.arch);
    let mut candidates = Vec::new();
    for (old, was) in in_olds.iter().enumerate() {
        for (new, is) in in_news.iter().enumerate() {
            let common = was.intersection(is).count();
            let is_other_arch = arch(olds[old]) != arch(news[new]);
            if common > 0 || !is_other_arch {
                candidates.push((common == 0, is_other_arch, Reverse(common), was.len() + is.len() - common, old, new));
            }
        }
    }
    candidates.sort_unstable();

    let mut counterparts = vec![None; olds.len()];
    let mut unpaired: Vec<_> = news.iter().copied().map(Some).collect();
    for (.., old, new) in candidates {
        if counterparts[old].is_none() {
            counterparts[old] = unpaired[new].take();
        }
    }
    let added = unpaired.into_iter().flatten().map(|new| (None, Some(new)));
    olds.iter().copied().map(Some).zip(counterparts).chain(added).collect()
}

/// None if it cannot be read. That comes out when it is compared. A PTX file is left unread, since it may be a pipe.
fn functions(input: &Input, spec: &Spec, palette: Palette) -> BTreeSet<Name> {
    let Some(Ok(module)) = input.place().map(|_| input.skim(spec, palette)) else { return BTreeSet::new() };
    let module = module.lenient();
    let functions = module.outline().into_iter().flat_map(|outline| outline.functions());
    functions.filter(|function| function.body.is_some()).map(|function| function.name.clone()).collect()
}
