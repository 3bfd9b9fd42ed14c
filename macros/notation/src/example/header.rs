//! The version and target of an example.

use super::draft::Draft;
use crate::model::{FeatureSet, Requirement, Target, Version};

#[derive(Clone, Copy, PartialEq)]
pub struct Header {
    pub version: Version,
    pub target: Target,
}

impl Header {
    /// A header of today, and then older ones for the spellings that PTX has given up.
    pub const PREFERRED: [Self; 4] =
        [Self::new(9, 0, 75), Self::new(6, 3, 75), Self::new(2, 1, 20), Self::new(1, 3, 13)];

    const fn new(major: u16, minor: u16, number: u16) -> Self {
        Self { version: Version { major, minor }, target: Target { number, features: FeatureSet::Baseline } }
    }

    /// `None` before the directive existed.
    pub fn address_size(self) -> Option<u8> {
        if self.version >= (Version { major: 2, minor: 3 }) { Some(64) } else { None }
    }
}

impl Draft<'_> {
    /// Raises the header until it meets each requirement. `None` if no target does.
    pub fn raise_header(&mut self) -> Option<Header> {
        // A requirement can depend on the header, so each step may bring in another.
        for _ in 0..=self.form.requirements.len() {
            let header = self.header?;
            let mut requirements: Vec<_> = self.form.requirements.iter().collect();
            requirements.retain(|requirement| self.applies(requirement.when.as_ref()));

            let versions = requirements.iter().filter_map(|requirement| requirement.version);
            let version = versions.fold(header.version, Version::max);
            let raised = Header { version, target: target_for(&requirements, header.target)? };
            if raised == header {
                return Some(header);
            }
            self.header = Some(raised);
        }
        None
    }
}

fn target_for(requirements: &[&Requirement], preferred: Target) -> Option<Target> {
    let meets_all = |target: &Target| {
        requirements.iter().all(|it| it.targets.is_empty() || it.targets.iter().any(|needed| target.meets(*needed)))
    };
    let named = requirements.iter().flat_map(|requirement| requirement.targets.iter().copied());
    [preferred].into_iter().chain(named).find(meets_all)
}
