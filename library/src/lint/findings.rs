//! Collects the findings of one kernel, without repeats.

use foldhash::HashSet;

use super::program::{Programs, Site};
use crate::diagnostic::Code;

pub struct Finding {
    pub code: Code,
    pub site: Site,
    pub message: String,
    pub label: String,
    /// The second place, with its label.
    pub other: Option<(Site, String)>,
    pub help: String,
}

/// The text of a [`Finding`].
pub struct Wording {
    pub message: String,
    pub label: String,
    pub other_label: String,
    pub help: String,
}

/// Whether the user wants to hear of a lint at a site.
pub type Filter<'a> = &'a (dyn Fn(Code, Site) -> bool + Sync);

/// A function and one of its [regions](super::program::Step::region).
type Region = (usize, u32);

pub struct Findings<'a> {
    programs: &'a Programs<'a>,
    is_wanted: Filter<'a>,
    found: Vec<Finding>,
    /// How many of `found` hold, whatever the rest of the run shows.
    settled: usize,
    /// One missing barrier makes many accesses race, so each pair of regions gets one finding of each code.
    reported: HashSet<(Code, [Option<Region>; 2])>,
    unwanted: HashSet<(Code, Site, Option<Site>)>,
}

impl<'a> Findings<'a> {
    pub fn new(programs: &'a Programs<'a>, is_wanted: Filter<'a>) -> Self {
        let (reported, unwanted) = Default::default();
        Self { programs, is_wanted, found: Vec::new(), settled: 0, reported, unwanted }
    }

    pub fn add(&mut self, code: Code, site: Site, other: Option<Site>, wording: impl FnOnce() -> Wording) {
        let key = self.key(code, site, other);
        if self.reported.contains(&key) || self.unwanted.contains(&(code, site, other)) {
            return;
        }
        if !other.into_iter().chain([site]).all(|site| (self.is_wanted)(code, site)) {
            self.unwanted.insert((code, site, other));
            return;
        }
        self.reported.insert(key);
        let Wording { message, label, other_label, help } = wording();
        self.found.push(Finding { code, site, message, label, other: other.map(|site| (site, other_label)), help });
    }

    fn key(&self, code: Code, site: Site, other: Option<Site>) -> (Code, [Option<Region>; 2]) {
        let mut regions = [Some(site), other].map(|site| site.map(|it| (it.function(), self.programs.step(it).region)));
        regions.sort_unstable();
        // A missing wait also leaves the other threads with nothing that orders them after the work.
        (if code == Code::MissingWait { Code::SharedRace } else { code }, regions)
    }

    /// Makes the findings so far final.
    pub fn settle(&mut self) {
        self.settled = self.found.len();
    }

    /// Drops the findings that are not settled, once a run turns out to rest on a wrong assumption.
    pub fn retract(&mut self) {
        for finding in self.found.split_off(self.settled) {
            self.reported.remove(&self.key(finding.code, finding.site, finding.other.map(|other| other.0)));
        }
    }

    pub fn into_vec(self) -> Vec<Finding> {
        self.found
    }
}
