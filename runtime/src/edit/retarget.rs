//! Gives a module another `.version` and `.target`.

use std::error::Error;
use std::fmt;

use super::MeaningChange;
use super::meaning::Floor;
use crate::ast::{Architecture, Item, Module, Statement, TargetDirective, TargetSpecifier, Version, VersionDirective};
use crate::check::{Options, Requirements};
use crate::diagnostic::{Code, Diagnostics};
use crate::table::InstructionSet;
use crate::visit_mut::{self, VisitMut};
use crate::vocabulary::targets::{self, KnownHeaders};

/// What [`Module::retarget`] makes of the version, or of the target.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Choice<T> {
    /// The module's own.
    Keep,
    /// The lowest under which the module is valid and keeps its meaning.
    Lowest,
    /// This one.
    Exactly(T),
}

/// Why a module cannot have a header.
///
/// `Display` and `Debug` both show the faults, so `unwrap` and `?` in `main` read well.
#[derive(Clone, PartialEq, Eq)]
pub struct RetargetError(Diagnostics);

impl RetargetError {
    /// The faults that the module would have, at their places in its source. There is at least one.
    pub fn diagnostics(&self) -> &Diagnostics {
        &self.0
    }
}

impl fmt::Display for RetargetError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the module cannot have that header\n\n{}", self.0)
    }
}

impl fmt::Debug for RetargetError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl Error for RetargetError {}

impl<I: InstructionSet> Module<I> {
    /// Rewrites `.version` and the architecture in `.target`, and nothing else. A missing directive is added.
    ///
    /// Where both are [`Choice::Lowest`], the target counts first. `Lowest` never goes below a version or target at
    /// which the module's meaning changes, such as `sm_70`. Returns the changes of meaning that the new header brings.
    ///
    /// # Errors
    /// If the [checker](Self::check_with) finds a fault under that header. The module is then left as it was.
    pub fn retarget(
        &mut self,
        version: Choice<Version>,
        target: Choice<Architecture>,
    ) -> Result<Vec<MeaningChange>, RetargetError> {
        let Options { version, target, .. } = self.find_header(version, target)?;
        let changes = self.meaning_changes(version, target.map(|target| target.number));
        if let Some(version) = version {
            self.set_version(version);
        }
        if let Some(target) = target {
            self.set_target(target);
        }
        Ok(changes)
    }

    fn find_header(&self, version: Choice<Version>, target: Choice<Architecture>) -> Result<Options, RetargetError> {
        if version != Choice::Lowest && target != Choice::Lowest {
            return self.admit(version.exact(), target.exact());
        }
        let needs = self.requirements();
        let floor = self.meaning_floor();
        let own_version = version.exact().or(self.version());
        let targets = match target {
            Choice::Lowest => self.lower_targets(needs, floor, version == Choice::Lowest),
            _ => vec![target.exact()],
        };
        let mut candidates = Vec::new();
        for &target in &targets {
            let first = target.or(self.target()).and_then(|it| KnownHeaders::built_in().first_version(it));
            if version == Choice::Lowest {
                let versions = self.versions(needs).into_iter().filter(|it| Some(*it) >= first.max(floor.version));
                candidates.extend(versions.map(|version| (Some(version), target)));
            } else if own_version.map(targets::effective) >= first {
                candidates.push((version.exact(), target));
            }
        }
        if let Some(header) = candidates.into_iter().find_map(|(version, target)| self.admit(version, target).ok()) {
            return Ok(header);
        }
        // No candidate is valid. Report the faults under the best one, so that only those show which no choice mends.
        let target = if target == Choice::Lowest { lowest_target(needs, floor) } else { target.exact() };
        let first = target.or(self.target()).and_then(|it| KnownHeaders::built_in().first_version(it));
        let lowest_version = first.max(floor.version).max(Some(needs.version));
        self.admit(if version == Choice::Lowest { lowest_version } else { version.exact() }, target)
    }

    /// The header, if the module is valid under it. `None` stands for its own version or target.
    fn admit(&self, version: Option<Version>, target: Option<Architecture>) -> Result<Options, RetargetError> {
        let options = Options { version, target, ..Options::default() };
        let faults = self.check_with(options);
        // A byte-order mark or a final NUL is a matter of the file, and stays as it is.
        if faults.omitted() == 0 && faults.iter().all(|fault| fault.code() == Code::NotPtx) {
            return Ok(options);
        }
        Err(RetargetError(faults))
    }

    /// The versions to try, from the lowest on.
    fn versions(&self, needs: Requirements) -> Vec<Version> {
        let built_in = KnownHeaders::built_in().versions().filter(|it| targets::effective(*it) == *it);
        // The module's needs may be those of a spec.
        let mut versions: Vec<_> = built_in.chain([needs.version]).collect();
        versions.retain(|version| *version >= needs.version.min(targets::FIRST_LINKING_VERSION));
        versions.sort_unstable();
        versions.dedup();
        versions
    }

    /// The targets to try, from the lowest on. Where any version will do, the first that suffices is the answer.
    fn lower_targets(&self, needs: Requirements, floor: Floor, is_version_free: bool) -> Vec<Option<Architecture>> {
        if is_version_free {
            return vec![lowest_target(needs, floor)];
        }
        let mut targets: Vec<_> = KnownHeaders::built_in().targets().chain(needs.target).collect();
        targets.retain(|target| Some(target.number) >= floor.target);
        // Code for `sm_120a` may also suit `sm_100f`, but would then no longer run where it did.
        targets.sort_by_key(|target| self.target().is_some_and(|own| !own.meets(*target)));
        targets.into_iter().map(Some).collect()
    }

    fn set_version(&mut self, version: Version) {
        match self.items.iter_mut().find(|item| matches!(item, Item::Version(_))) {
            Some(Item::Version(directive)) => directive.version = version,
            _ => self.items.insert(0, VersionDirective::new(version).into()),
        }
    }

    fn set_target(&mut self, target: Architecture) {
        if !self.items.iter().any(|item| matches!(item, Item::Target(_))) {
            let after_version = self.items.iter().position(|item| matches!(item, Item::Version(_))).map(|at| at + 1);
            self.items.insert(after_version.unwrap_or(0), TargetDirective::new(target).into());
        }
        SetTarget(target).visit_module_mut(self);
    }
}

/// The lowest target that has all that a module needs, and keeps its meaning. `None` if no one target has it all.
fn lowest_target(needs: Requirements, floor: Floor) -> Option<Architecture> {
    let needed = needs.target?;
    if Some(needed.number) >= floor.target {
        return Some(needed);
    }
    KnownHeaders::built_in().targets().find(|target| Some(target.number) >= floor.target)
}

impl<T> Choice<T> {
    fn exact(self) -> Option<T> {
        if let Self::Exactly(value) = self { Some(value) } else { None }
    }
}

/// Changes every `.target`, also one in a body.
struct SetTarget(Architecture);

impl SetTarget {
    fn change(&self, directive: &mut TargetDirective) {
        for specifier in &mut directive.specifiers {
            match specifier {
                TargetSpecifier::Sm(architecture) | TargetSpecifier::Compute(architecture) => *architecture = self.0,
                TargetSpecifier::Unknown(_) => *specifier = TargetSpecifier::Sm(self.0),
                _ => {}
            }
        }
    }
}

impl<I: InstructionSet> VisitMut<I> for SetTarget {
    fn visit_item_mut(&mut self, item: &mut Item<I>) {
        match item {
            Item::Target(directive) => self.change(directive),
            _ => visit_mut::visit_item_mut(self, item),
        }
    }

    fn visit_statement_mut(&mut self, statement: &mut Statement<I>) {
        match statement {
            Statement::Target(directive) => self.change(directive),
            Statement::Block(block) => self.visit_block_mut(block),
            _ => {}
        }
    }
}
