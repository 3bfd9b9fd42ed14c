//! Gives a module another `.version` and `.target`.
//!
//! The checker decides whether the module is valid under a header. To find the lowest header, this tries candidates in
//! ascending order, starting from the module's requirements and from the floor that `meaning.rs` sets.

use super::meaning::Floor;
use super::verify::refuse_new_errors;
use super::{EditError, MeaningChange};
use crate::ast::{Architecture, Item, Module, Statement, TargetDirective, TargetSpecifier, Version, VersionDirective};
use crate::check::{Options, Requirements};
use crate::table::InstructionSet;
use crate::visit_mut::{self, VisitMut};
use crate::vocabulary::targets::{self, KnownHeaders};

/// The version, or the target, that [`Module::retarget`] is to give a module.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Choice<T> {
    /// The one that the module has.
    Keep,
    /// The lowest under which the module is valid and keeps its meaning.
    Lowest,
    /// The given one.
    Exactly(T),
}

impl<I: InstructionSet> Module<I> {
    /// Rewrites `.version` and the architecture in `.target`, and nothing else. A missing directive is added.
    ///
    /// If both are [`Choice::Lowest`], the target is lowered first. `Lowest` never goes below a version or target at
    /// which the module's meaning changes, such as `sm_70`. Returns the changes of meaning that the new header brings.
    ///
    /// ```
    /// use ptx_instr::edit::Choice;
    ///
    /// let mut module = ptx_instr::parse(".version 9.0\n.target sm_80\n.entry k() { ret; }")?;
    /// let changes = module.retarget(Choice::Lowest, Choice::Keep)?;
    /// assert!(changes.is_empty() && module.to_string().starts_with(".version 7.0\n.target sm_80\n"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the [checker](Self::check_with) finds any error under the new header. [`EditError::diagnostics`] has those
    /// errors, and the module is unchanged.
    pub fn retarget(
        &mut self,
        version: Choice<Version>,
        target: Choice<Architecture>,
    ) -> Result<Vec<MeaningChange>, EditError> {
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

    /// Returns the checker options that stand for the chosen header.
    fn find_header(&self, version: Choice<Version>, target: Choice<Architecture>) -> Result<Options, EditError> {
        if version != Choice::Lowest && target != Choice::Lowest {
            return self.try_header(version.exact(), target.exact());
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
        let mut headers =
            candidates.into_iter().map(|(version, target)| Options { version, target, ..Options::default() });
        if let Some(header) = headers.find(|header| self.is_valid_with(*header)) {
            return Ok(header);
        }
        // No candidate is valid. Report the errors under the best one, which are those that no header can fix.
        let target = if target == Choice::Lowest { lowest_target(needs, floor) } else { target.exact() };
        let first = target.or(self.target()).and_then(|it| KnownHeaders::built_in().first_version(it));
        let lowest_version = first.max(floor.version).max(Some(needs.version));
        self.try_header(if version == Choice::Lowest { lowest_version } else { version.exact() }, target)
    }

    /// Checks the module under a header. `None` stands for the module's own version or target.
    fn try_header(&self, version: Option<Version>, target: Option<Architecture>) -> Result<Options, EditError> {
        let options = Options { version, target, ..Options::default() };
        // An invalid statement may need any header, so no error is inherited.
        refuse_new_errors("change the header", self, options, &[])?;
        Ok(options)
    }

    /// The versions to try, from the lowest on.
    fn versions(&self, needs: Requirements) -> Vec<Version> {
        let built_in = KnownHeaders::built_in().versions().filter(|it| targets::effective(*it) == *it);
        // A spec's instruction may need a version that is not built in.
        let mut versions: Vec<_> = built_in.chain([needs.version]).collect();
        versions.retain(|version| *version >= needs.version.min(targets::FIRST_LINKING_VERSION));
        versions.sort_unstable();
        versions.dedup();
        versions
    }

    /// The targets to try, from the lowest on. If the version may change too, there is only one candidate.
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

/// The lowest target that meets a module's requirements and keeps its meaning. `None` if no single target does.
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

/// Changes every `.target`, including those in function bodies.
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
