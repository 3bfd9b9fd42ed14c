//! `.version`, `.target` and `.address_size`.

use super::feature::Feature;
use crate::ast::{AddressSize, Architecture, Item, TargetDirective, TargetSpecifier, Version};
use crate::check::Checker;
use crate::diagnostic::{Code, Diagnostic, one_of};
use crate::table::InstructionSet;
use crate::text::{Span, Spanned};
use crate::vocabulary::targets::{self, NEWEST_TARGET, NEWEST_VERSION};

/// The header's directives, in the order that they must have.
const ORDER: [&str; 3] = [".version", ".target", ".address_size"];
const EXAMPLE: &str = "a module starts like `.version 8.0`, `.target sm_80`, `.address_size 64`, in this order";
const UPDATE: &str = "check the spelling, or look for a newer release of ptx-instr";

/// The index into [`ORDER`], and one more for all that follows the header.
fn rank<I>(item: &Item<I>) -> Option<usize> {
    match item {
        Item::Version(_) => Some(0),
        Item::Target(_) => Some(1),
        Item::AddressSize(_) => Some(2),
        Item::Invalid(_) => None,
        _ => Some(ORDER.len()),
    }
}

impl<I: InstructionSet> Checker<'_, I> {
    pub(super) fn settle_header(&mut self) {
        let module = self.module;
        self.seen.has_declarations =
            module.items.iter().any(|it| matches!(it, Item::Declaration(_) | Item::Function(_)));
        let [version_span, target_span, _] = self.check_header_order().map(Option::unwrap_or_default);
        let version = self.options.version.or(module.version());
        self.header.version = version.filter(|version| self.check_version(*version, version_span));
        self.header.texmode_independent = Some(module.has_target_option(TargetSpecifier::TexmodeIndependent));
        self.header.address_size = Some(module.address_size());
        if let Some(target) = self.options.target {
            self.adopt_target(target, target_span);
        }
        let (mut is_first, mut texture_mode) = (true, None);
        for item in &module.items {
            match item {
                Item::Target(directive) => {
                    if std::mem::take(&mut is_first) {
                        self.check_architecture_is_first(directive);
                    }
                    self.check_target(directive, &mut texture_mode);
                }
                Item::AddressSize(directive) => self.check_address_size(directive),
                _ => {}
            }
        }
    }

    /// A `.target` in a body holds from there to the end of the module.
    pub(super) fn change_target(&mut self, directive: &TargetDirective) {
        let is_independent = self.header.texmode_independent == Some(true);
        let mode = if is_independent { TargetSpecifier::TexmodeIndependent } else { TargetSpecifier::TexmodeUnified };
        self.check_target(directive, &mut Some(mode));
        // It stays when the header is lowered, so the version must still know it.
        for target in directive.specifiers.iter().filter_map(|specifier| specifier.architecture()) {
            self.needs.add(targets::first_version(target), &[]);
        }
    }

    /// Returns the first of each directive.
    fn check_header_order(&mut self) -> [Option<Span>; 3] {
        let items = &self.module.items;
        let mut first: [Option<Span>; 4] = [None; 4];
        for (rank, span) in items.iter().filter_map(|item| Some((rank(item)?, item.span()))) {
            let too_early = first[rank + 1..].iter().flatten().min();
            match (ORDER.get(rank), first[rank], too_early) {
                (Some(&word), Some(earlier), _) if word != ".target" => {
                    let fault = Diagnostic::new(Code::Header, span, format!("a module has only one `{word}`"));
                    self.report(fault.related_to(earlier, "the first is here").with_help("remove one of them"));
                }
                (Some(word), _, Some(other)) => {
                    let place = ORDER[..rank].last().map_or("first".into(), |it| format!("directly after `{it}`"));
                    let fault = Diagnostic::new(Code::Header, span, format!("`{word}` must come {place}"));
                    self.report(fault.related_to(*other, "move it above this").with_note(EXAMPLE));
                }
                _ => {}
            }
            first[rank].get_or_insert(span);
        }
        let [version, target, address_size, _] = first;
        // What could not be parsed may be the missing directive.
        if !items.iter().any(|item| matches!(item, Item::Invalid(_))) {
            let span = version.or(items.first().map(Spanned::span)).unwrap_or_default();
            let is_given = [
                version.is_some() || self.options.version.is_some(),
                target.is_some() || self.options.target.is_some(),
            ];
            for (word, _) in ORDER.iter().zip(is_given).filter(|(_, is_given)| !is_given) {
                self.report(
                    Diagnostic::new(Code::Header, span, format!("the module has no `{word}`")).with_help(EXAMPLE),
                );
            }
        }
        [version, target, address_size]
    }

    /// Whether the version is known.
    fn check_version(&mut self, version: Version, span: Span) -> bool {
        if targets::is_released(version) {
            return true;
        }
        self.seen.is_version_too_new = version > NEWEST_VERSION;
        self.report(if self.seen.is_version_too_new {
            let message = format!("PTX {version} is newer than {NEWEST_VERSION}, the newest version known here");
            Diagnostic::new(Code::TooNew, span, message).with_help(UPDATE)
        } else {
            let next = targets::versions().find(|released| *released > version).unwrap_or(NEWEST_VERSION);
            Diagnostic::new(Code::Header, span, format!("PTX {version} was never released"))
                .with_help(format!("the next version that exists is {next}"))
        });
        false
    }

    fn check_architecture_is_first(&mut self, directive: &TargetDirective) {
        if let Some(option) = directive.specifiers.first().filter(|first| first.architecture().is_none()) {
            let fault = Diagnostic::new(Code::Header, directive.span, "`.target` must start with an architecture");
            self.report(fault.with_help(format!("write it like `.target sm_80, {option}`")));
        }
    }

    fn check_target(&mut self, directive: &TargetDirective, texture_mode: &mut Option<TargetSpecifier>) {
        use TargetSpecifier::*;
        let span = directive.span;
        for specifier in &directive.specifiers {
            match *specifier {
                Sm(target) | Compute(target) if self.options.target.is_none() => self.adopt_target(target, span),
                Sm(_) | Compute(_) => {}
                mode @ (TexmodeUnified | TexmodeIndependent) => {
                    if mode == TexmodeIndependent {
                        self.require_feature(span, Feature::new("texmode_independent", 1, 5));
                    }
                    let settled = *texture_mode.get_or_insert(mode);
                    if settled != mode {
                        let message = format!("`{mode}` conflicts with the module's `{settled}`");
                        let fault = Diagnostic::new(Code::Header, span, message);
                        self.report(fault.with_help("name one texturing mode, in the header"));
                    }
                }
                Debug => {
                    self.require_feature(span, Feature::new("debug", 3, 0));
                    self.seen.debug.promised_at = Some(span);
                }
                MapF64ToF32 => {
                    if let Some(target) = self.header.target.filter(|target| target.number >= 13) {
                        let message = format!("`map_f64_to_f32` is only for targets before `sm_13`, not `{target}`");
                        self.report(Diagnostic::new(Code::Target, span, message).with_help("remove the option"));
                    }
                }
            }
        }
    }

    fn adopt_target(&mut self, target: Architecture, span: Span) {
        let first_version = targets::first_version(target);
        self.header.target = first_version.and(Some(target));
        if first_version.is_none() {
            return self.report(self.unknown_target(target, span));
        }
        // ptxas compares the target with the version only once something is declared.
        if self.seen.has_declarations {
            // Unlike `require`, this leaves the needs alone: they are what the module would need with any target.
            for fault in self.unmet(|| format!("the target `{target}`"), first_version, &[]) {
                self.report(fault.at(span));
            }
        }
    }

    fn unknown_target(&self, target: Architecture, span: Span) -> Diagnostic {
        if target.number > NEWEST_TARGET.number {
            let message = format!("`{target}` is newer than `{NEWEST_TARGET}`, the newest target known here");
            return Diagnostic::new(Code::TooNew, span, message).with_help(UPDATE);
        }
        if self.seen.is_version_too_new {
            let message = format!("`{target}` is none of the targets up to PTX {NEWEST_VERSION}, and may be newer");
            return Diagnostic::new(Code::TooNew, span, message).with_help(UPDATE);
        }
        let distance = |known: Architecture| known.number.abs_diff(target.number);
        let least = targets::all().map(distance).min();
        let nearest: Vec<_> =
            targets::all().filter(|it| Some(distance(*it)) == least).map(|it| it.to_string()).collect();
        Diagnostic::new(Code::Header, span, format!("there is no target `{target}`"))
            .with_help(format!("did you mean {}?", one_of(&nearest)))
    }

    fn check_address_size(&mut self, directive: &AddressSize) {
        let AddressSize { bits, span } = *directive;
        self.require_feature(span, Feature::new(".address_size", 2, 3));
        if !matches!(bits, 32 | 64) {
            self.header.address_size = None;
            let fault = Diagnostic::new(Code::Header, span, format!("an address has 32 or 64 bits, not {bits}"));
            self.report(fault.with_help("write `.address_size 64`"));
        }
        // For earlier targets, an older ptxas takes 32 bits.
        if let Some(target) = self.header.target.filter(|target| bits == 32 && target.number >= 90) {
            let message = format!("`.address_size 32` is only for targets before `sm_90`, not `{target}`");
            self.report(Diagnostic::new(Code::Target, span, message).with_help("compile for 64 bits"));
        }
    }
}
