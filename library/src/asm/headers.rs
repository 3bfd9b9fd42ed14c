//! Holds a statement against the versions and targets that its compiler may use, since it has no header of its own.

use ptx_instr_runtime::__internal::KnownHeaders;

use super::host::{Statement, Unresolved};
use super::statement::ParsedStatement;
use crate::ast::{Architecture, Version};
use crate::check::Options;
use crate::diagnostic::{Code, Diagnostic};
use crate::{InstructionSet, Spanned};

/// The oldest architecture that nvcc 13 compiles for.
const OLDEST_CURRENT: u16 = 75;
/// The version that code for an old compiler is judged by. It is that of CUDA 2.2.
const OLD_VERSION: Version = Version::new(1, 4);

impl Statement {
    /// The `options` for this statement: without their target and version, if it is not compiled for that target.
    pub(super) fn applicable(&self, mut options: Options) -> Options {
        if self.why_not_for_target(options).is_some() {
            (options.target, options.version) = (None, None);
        }
        options
    }

    /// Why the target of `options` does not apply to the statement.
    pub(super) fn why_not_for_target(&self, options: Options) -> Option<Unresolved> {
        // A target that does not exist applies, so that the checker reports it.
        let target =
            options.target.filter(|it| !self.targets.contains(it) && KnownHeaders::built_in().has_target(*it))?;
        let reason = match self.targets[..] {
            [] => format!("it stands under a condition that is not known to hold for {target}"),
            _ => format!("its `__CUDA_ARCH__` guard excludes {target}"),
        };
        Some(Unresolved::new(self.span.clone(), reason))
    }
}

fn header(version: Option<Version>, target: Option<Architecture>) -> Options {
    let mut options = Options::default();
    (options.version, options.target) = (version, target);
    options
}

impl<I: InstructionSet> ParsedStatement<'_, I> {
    /// The errors for what only old versions or targets allow, such as `shfl` without `.sync`.
    ///
    /// A statement that a current compiler is sure to see must suit one of that compiler's targets. Any other may be
    /// meant for an old compiler, and has to be wrong for that one too.
    pub(super) fn check_obsolete(&self, options: Options) -> Vec<Diagnostic> {
        let version = options.version.unwrap_or(KnownHeaders::built_in().newest_version());
        let current = self.host.certain_targets.iter().rev().filter(|target| target.number >= OLDEST_CURRENT);
        let targets: Vec<_> = options.target.map_or_else(|| current.copied().collect(), |target| vec![target]);
        let mut headers: Vec<_> = targets.into_iter().map(|target| header(Some(version), Some(target))).collect();
        if headers.is_empty() {
            headers = vec![header(Some(version), None), header(Some(options.version.unwrap_or(OLD_VERSION)), None)];
        }
        let mut broken = self.run_checker(headers[0]);
        broken.retain(|error| error.code() == Code::Rule);
        for header in &headers[1..] {
            if broken.is_empty() {
                break;
            }
            let found = self.run_checker(*header);
            let places: foldhash::HashSet<_> = found.iter().map(|it| (it.span(), it.code())).collect();
            let lacks_feature = found.iter().any(|it| it.code() == Code::Target);
            broken.retain(|error| lacks_feature || places.contains(&(error.span(), Code::Rule)));
        }
        broken
    }

    /// The `arch-guard` warning: the first error on a target that the statement's `__CUDA_ARCH__` guard admits.
    pub(super) fn check_guard(&self) -> Option<Diagnostic> {
        let known = KnownHeaders::built_in();
        let targets = &self.host.targets;
        if targets.len() == known.targets().count() {
            return None;
        }
        let error_on = |target: &Architecture| {
            let diagnostics = self.run_checker(header(None, Some(*target)));
            Some((*target, diagnostics.into_iter().find(|diagnostic| diagnostic.code() != Code::Undeclared)?))
        };
        // A guard without a lower bound leaves it to the build how old a target may be.
        let (target, diagnostic) = if targets.first().copied() == known.targets().next() {
            targets.iter().rev().map(error_on).collect::<Option<Vec<_>>>()?.into_iter().next()?
        } else {
            targets.iter().find_map(error_on)?
        };
        let diagnostic = self.in_host(&diagnostic);
        let cause = diagnostic.message().split("; ").next().unwrap_or_default();
        let message = format!("the `__CUDA_ARCH__` guard admits `{target}`, but {cause}");
        let warning = Diagnostic::new(Code::ArchGuard, diagnostic.span(), message).into_warning();
        Some(warning.with_help("narrow the `#if` to the targets that have it"))
    }
}
