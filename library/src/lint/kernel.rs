//! Analyses one kernel: finds its block size and lays out its shared memory, runs it for each launch, and says what
//! those runs did not cover.

use foldhash::{HashMap, HashSet};
use ptx_instr_runtime::__internal::{Event, quoted};

use super::findings::{Filter, Finding, Findings};
use super::gap::{Reason, Stop};
use super::program::{Features, Programs, Site, Work};
use super::run::{Block, Coverage, LAUNCHES};
use super::size::BlockSize;
use crate::StateSpace;
use crate::ast::FunctionDirective;

/// The address of the first shared variable, and the alignment of dynamic shared memory. Code often rounds its base
/// address up to this, and then computes swizzles from the low bits.
const SHARED_ALIGNMENT: u64 = 1024;

/// The address of every variable outside shared memory. Their addresses are only ever compared with their own start.
const OTHER_ADDRESS: u64 = 1 << 20;

pub struct Kernel<'a> {
    pub programs: &'a Programs<'a>,
    pub function: usize,
    /// `None` if the size is unknown. Only the first thread is then run.
    pub block: Option<BlockSize>,
    /// Whether that size is only the bound of `.maxntid`, so that a real block may be smaller.
    pub may_be_smaller: bool,
    /// What the kernel and its callees use.
    pub features: Features,
    /// The kernel, and the functions with a body that it may call.
    functions: Vec<usize>,
    /// The address of each shared variable that those functions name.
    shared: HashMap<usize, u64>,
}

impl<'a> Kernel<'a> {
    pub fn new(
        programs: &'a Programs<'a>,
        function: usize,
        directives: &[FunctionDirective],
        given: Option<BlockSize>,
    ) -> Self {
        let (mut functions, mut seen) = (vec![function], HashSet::from_iter([function]));
        let (mut features, mut variables) = (Features::default(), Vec::<usize>::new());
        let mut next = 0;
        while let Some(program) = functions.get(next).map(|function| &programs[*function]) {
            features.add(program.features);
            variables.extend(&program.shared_variables);
            functions.extend(program.callees.iter().filter(|callee| seen.insert(**callee)));
            next += 1;
        }
        let block = BlockSize::of(directives, given, features.reads_y_or_z);
        let may_be_smaller = block != given && !directives.iter().any(|it| matches!(it, FunctionDirective::Reqntid(_)));
        Self { programs, function, block, may_be_smaller, features, functions, shared: lay_out(programs, variables) }
    }

    /// The findings, and the first reason why there may be more.
    pub fn analyse(&self, is_wanted: Filter<'_>) -> (Vec<Finding>, Option<Stop>) {
        let mut findings = Findings::new(self.programs, is_wanted);
        let mut coverage = Coverage::default();
        let (mut first_stop, mut has_ended) = (None, false);
        for launch in &LAUNCHES {
            let outcome = Block::run(self, launch, &mut findings, &mut coverage);
            findings.settle();
            first_stop = first_stop.or(outcome.stop);
            has_ended |= outcome.stop.is_none();
            if !outcome.depends_on_launch {
                break;
            }
        }
        let gap = if self.block.is_none() && self.features.cooperates {
            Some(Stop { reason: Reason::UnknownBlock, site: None })
        } else if has_ended {
            self.first_unchecked(&coverage)
        } else {
            first_stop
        };
        // An instruction that could not be followed may hide any bug, even if another launch did not reach it.
        let is_opaque = |stop: &Stop| matches!(stop.reason, Reason::NoFacts | Reason::UnknownCall);
        (findings.into_vec(), gap.or(first_stop.filter(is_opaque)))
    }

    fn first_unchecked(&self, coverage: &Coverage) -> Option<Stop> {
        let steps = |&function: &usize| (0..self.programs[function].steps.len()).map(move |at| Site::new(function, at));
        // A kernel often tests an mbarrier once, and has a second test for the case that the first one fails.
        let matters = |work: &Work| work.cooperates() && !work.has(Event::Tests);
        let sites = self.functions.iter().flat_map(steps);
        let mut sites = sites.filter(|site| self.programs.step(*site).work().is_some_and(matters));
        sites.find_map(|site| Some(Stop { reason: coverage.lacks(site)?, site: Some(site) }))
    }

    /// The number of steps of the kernel and its callees.
    pub fn length(&self) -> usize {
        self.functions.iter().map(|function| self.programs[*function].steps.len()).sum()
    }

    /// Where a variable starts in its state space.
    pub fn address_of(&self, variable: usize) -> u64 {
        match self.programs.variables[variable].space {
            StateSpace::Shared => self.shared[&variable],
            _ => OTHER_ADDRESS,
        }
    }

    /// An address in shared memory as a reader knows it: "`tile+16`".
    pub fn shared_place(&self, address: u64) -> String {
        let starts = self.shared.iter().map(|(variable, start)| (*start, *variable));
        match starts.filter(|(start, _)| *start <= address).max() {
            Some((start, variable)) => self.place(variable, i128::from(address - start)),
            None => format!("the shared address {address}"),
        }
    }

    pub fn place(&self, variable: usize, offset: i128) -> String {
        let name = quoted(self.programs.variables[variable].name);
        format!("{}{offset:+}`", name.trim_end_matches('`'))
    }
}

/// Places the static variables one after another. All arrays without a length share one address after them.
fn lay_out(programs: &Programs<'_>, mut variables: Vec<usize>) -> HashMap<usize, u64> {
    variables.sort_unstable_by_key(|index| (programs.variables[*index].size.is_none(), *index));
    variables.dedup();
    let mut end = SHARED_ALIGNMENT;
    let place = |index: usize| {
        let variable = &programs.variables[index];
        let align = if variable.size.is_some() { variable.align.max(16) } else { SHARED_ALIGNMENT };
        let start = end.checked_next_multiple_of(align).unwrap_or(end);
        end = start.saturating_add(variable.size.unwrap_or(0));
        (index, start)
    };
    variables.into_iter().map(place).collect()
}
