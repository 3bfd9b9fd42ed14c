//! Chooses the version and target of an example.

use super::draft::Draft;
use crate::table::Header;
use crate::vocabulary::{Architecture, FeatureSet, Version, meets_any};

/// The headers that a search starts from: a current one, and then older ones for spellings that PTX has removed.
pub fn preferred() -> [Header; 4] {
    [(9, 0, 75), (6, 3, 75), (2, 1, 20), (1, 3, 13)]
        .map(|(major, minor, sm)| header(Version::new(major, minor), Architecture::new(sm, FeatureSet::Baseline)))
}

fn header(version: Version, target: Architecture) -> Header {
    // `.address_size` came with PTX 2.3.
    let address_size = Some(if version >= Version::new(2, 3) { 64 } else { 32 });
    Header { version: Some(version), target: Some(target), address_size, texmode_independent: Some(false) }
}

impl Draft {
    /// Raises the header until it meets each requirement. `None` if no target meets them all.
    pub fn with_sufficient_header(mut self) -> Option<Self> {
        // A requirement's condition can depend on the header, so each step may bring in another.
        for _ in 0..=self.syntax.requirements.len() {
            let environment = self.environment();
            let requirements = self.syntax.requirements.iter().filter(|it| environment.applies(it.when) == Some(true));
            let version = requirements.clone().filter_map(|it| it.version).fold(self.header.version?, Version::max);
            let mut targets = self.header.target.iter().chain(requirements.clone().flat_map(|it| it.targets));
            let target = *targets.find(|target| requirements.clone().all(|it| meets_any(**target, it.targets)))?;
            if header(version, target) == self.header {
                return Some(self);
            }
            self.header = header(version, target);
        }
        None
    }
}
