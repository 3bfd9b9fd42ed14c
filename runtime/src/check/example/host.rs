//! Builds a module around a single statement, so that the checker can check the statement.
//!
//! It tries several declarations of the statement's names, and a current and an old header, and keeps the module with
//! the fewest errors.

use std::marker::PhantomData;
use std::ops::Range;

use super::Example;
use super::names::{self, Meaning, Names};
use crate::ast::{Architecture, FeatureSet, Instruction, Module, Name, Version};
use crate::check::{Options, Requirements};
use crate::diagnostic::{Code, Diagnostic, Diagnostics};
use crate::spec::Spec;
use crate::table::{Catalog, InstructionSet};
use crate::text::{Span, Spanned};
use crate::vocabulary::SpecialRegister;
use crate::vocabulary::targets::KnownHeaders;

/// How many alternative declarations are tried for a statement with errors.
const MAX_TRIES: usize = 16;
/// The lowest target that today's ptxas makes code for.
const CURRENT_TARGET: Architecture = Architecture::new(75, FeatureSet::Baseline);
const CURRENT_VERSION: Version = Version::new(9, 0);
const FIRST_WITH_ADDRESS_SIZE: Version = Version::new(2, 3);

/// A statement, with all that is needed to build modules around it.
pub(super) struct Host<'a, I> {
    text: &'a str,
    /// Whether the text may declare names itself, and so needs a scope of its own.
    has_declarations: bool,
    names: Names,
    spec: &'a Spec,
    options: Options,
    set: PhantomData<I>,
}

/// The result of checking one module. The spans of the diagnostics are relative to the statement's text.
struct Trial<I> {
    module: Module<I>,
    requirements: Requirements,
    errors: Vec<Diagnostic>,
    /// If the statement is only valid under an old header, its errors under a current one.
    errors_today: Vec<Diagnostic>,
}

impl<'a, I: InstructionSet> Host<'a, I> {
    pub(super) fn new(
        text: &'a str,
        instruction: &Instruction<I>,
        has_declarations: bool,
        spec: &'a Spec,
        options: Options,
    ) -> Self {
        let declared = Catalog::declared_registers::<I>(spec.id);
        let is_special =
            |name: &Name| SpecialRegister::named(name).is_some() || declared.iter().any(|it| it.name == name.as_str());
        let mut names = Names::of(instruction);
        names.meanings.retain(|(name, _)| !is_special(name));
        Self { text, has_declarations, names, spec, options, set: PhantomData }
    }

    /// Finds declarations and a header that make the statement valid, or else returns the fewest errors found.
    pub(super) fn find_valid_module(&self) -> Result<Example<I>, Diagnostics> {
        let (chosen, trial) = self.choose_meanings()?;
        if !trial.errors.is_empty() {
            return Err(self.located(trial.errors));
        }
        let old = "only older PTX has it; for this verdict, the header was one of today";
        let mut warnings: Vec<_> = trial.errors_today.into_iter().map(|error| error.with_note(old)).collect();
        let named = self.names.meanings.iter().zip(&chosen);
        let conventional: Vec<_> = named.map(|((name, _), it)| names::by_convention(name).unwrap_or(*it)).collect();
        if conventional != chosen {
            let note = "that goes by its name, as compilers use it; a `.reg` before the statement can say otherwise";
            warnings.extend(self.try_with(&conventional)?.errors.into_iter().map(|error| error.with_note(note)));
        }
        let warnings = self.located(warnings.into_iter().map(Diagnostic::into_warning));
        Ok(Example { module: trial.module, requirements: trial.requirements, warnings })
    }

    /// Starts with the likeliest meaning of each name, and tries other meanings for the names that an error points at.
    fn choose_meanings(&self) -> Result<(Vec<Meaning>, Trial<I>), Diagnostics> {
        let mut chosen: Vec<_> = self.names.meanings.iter().map(|(_, meanings)| meanings[0]).collect();
        let mut best = self.try_with(&chosen)?;
        let mut tries = 0;
        for (index, (name, meanings)) in self.names.meanings.iter().enumerate() {
            for meaning in &meanings[1..] {
                if tries == MAX_TRIES || !best.errors.iter().any(|error| self.may_be_about(error, name)) {
                    break;
                }
                tries += 1;
                let earlier = std::mem::replace(&mut chosen[index], *meaning);
                let trial = self.try_with(&chosen)?;
                if trial.errors.len() < best.errors.len() {
                    best = trial;
                } else {
                    chosen[index] = earlier;
                }
            }
        }
        Ok((chosen, best))
    }

    fn may_be_about(&self, error: &Diagnostic, name: &str) -> bool {
        !matches!(error.code(), Code::Value | Code::Undeclared) && self.text[error.span().range()].contains(name)
    }

    /// Checks the statement under a current header, and if that fails, under its lowest header.
    fn try_with(&self, meanings: &[Meaning]) -> Result<Trial<I>, Diagnostics> {
        let requirements = self.parse("", meanings)?.0.requirements();
        let lowest_target = requirements.target.unwrap_or(CURRENT_TARGET);
        let current_target = if CURRENT_TARGET.meets(lowest_target) { CURRENT_TARGET } else { lowest_target };
        let (module, errors) = self.check(requirements.version.max(CURRENT_VERSION), current_target, meanings)?;
        let today = Trial { module, requirements, errors, errors_today: Vec::new() };
        if today.errors.is_empty() {
            return Ok(today);
        }
        let (module, errors) = self.check(requirements.version, lowest_target, meanings)?;
        if errors.len() >= today.errors.len() {
            return Ok(today);
        }
        let is_asked_for = self.options.version.is_some() || self.options.target.is_some();
        Ok(Trial { module, requirements, errors, errors_today: if is_asked_for { Vec::new() } else { today.errors } })
    }

    fn check(
        &self,
        version: Version,
        target: Architecture,
        meanings: &[Meaning],
    ) -> Result<(Module<I>, Vec<Diagnostic>), Diagnostics> {
        let target = self.options.target.unwrap_or(target);
        let first = KnownHeaders::built_in().first_version(target).unwrap_or(version);
        let version = self.options.version.unwrap_or(version.max(first));
        let mut header = format!(".version {version}\n.target {target}\n");
        if version >= FIRST_WITH_ADDRESS_SIZE {
            header += ".address_size 64\n";
        }
        let (module, place) = self.parse(&header, meanings)?;
        let errors = moved_into(place, module.check_with(self.options));
        Ok((module, errors))
    }

    /// Builds and parses the module. Also returns where the statement's text is in it.
    fn parse(&self, header: &str, meanings: &[Meaning]) -> Result<(Module<I>, Range<usize>), Diagnostics> {
        let mut source = header.to_owned();
        let mut body = String::new();
        for ((name, _), meaning) in self.names.meanings.iter().zip(meanings) {
            match self.names.declare(name, *meaning) {
                (declaration, true) => source += &format!("{declaration}\n"),
                (declaration, false) => body += &format!("    {declaration}\n"),
            }
        }
        let mut kernel = String::from("example");
        while self.names.meanings.iter().any(|(name, _)| name.as_str() == kernel) {
            kernel.push('_');
        }
        let (open, close) = if self.has_declarations { ("{ ", "\n    }") } else { ("", "") };
        let directive = if self.text.contains("%perctamemory") { " .minperctamemory 1" } else { "" };
        source += &format!("\n.entry {kernel}{directive}\n{{\n{body}    {open}");
        let place = source.len()..source.len() + self.text.len();
        source += &format!("{}{close}\n}}\n", self.text);
        match Module::parse(self.spec.source(source)) {
            Ok(module) => Ok((module, place)),
            Err(error) => Err(self.located(moved_into(place, error.diagnostics().clone()))),
        }
    }

    fn located(&self, errors: impl IntoIterator<Item = Diagnostic>) -> Diagnostics {
        let mut all = Diagnostics::default();
        errors.into_iter().for_each(|error| all.push(error));
        all.located(self.text)
    }
}

/// Makes a module's diagnostics relative to the text at `place`. Diagnostics outside that text are kept only if none is
/// inside.
fn moved_into(place: Range<usize>, errors: Diagnostics) -> Vec<Diagnostic> {
    let moved = |span: Span| {
        let Range { start, end } = span.range();
        let is_inside = place.start <= start && end <= place.end;
        is_inside.then(|| Span::new((start - place.start) as u32, (end - place.start) as u32))
    };
    let has_own = errors.iter().any(|error| moved(error.span()).is_some());
    let mut kept = Vec::new();
    for error in errors {
        let span = match moved(error.span()) {
            Some(span) => span,
            None if has_own => continue,
            None => Span::new(0, place.len() as u32),
        };
        let (related, label) = match error.related() {
            Some(related) => (moved(related.span()).unwrap_or_default(), related.label().to_owned()),
            None => Default::default(),
        };
        kept.push(error.at(span).related_to(related, label));
    }
    kept
}
