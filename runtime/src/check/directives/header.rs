//! Checks `.version`, `.target` and `.address_size`, and sets the header that all later checks use.

use super::feature::Feature;
use crate::ast::{AddressSize, Architecture, Item, TargetDirective, TargetSpecifier, Version};
use crate::check::Checker;
use crate::diagnostic::{Code, Diagnostic, one_of};
use crate::table::InstructionSet;
use crate::text::{Span, Spanned};
use crate::vocabulary::targets::{self, KnownHeaders};

/// The header's directives, in the order that they must have.
const ORDER: [&str; 3] = [".version", ".target", ".address_size"];
const EXAMPLE: &str = "a module starts like `.version 8.0`, `.target sm_80`, `.address_size 64`, in this order";
const UPDATE: &str = "check the spelling; for a new release, load a spec whose facts name it, or update ptx-instr";

/// The item's index in [`ORDER`], or the length of `ORDER` for an item that is not part of the header.
fn rank<I>(item: &Item<I>) -> Option<usize> {
    match item {
        Item::Version(_) => Some(0),
        Item::Target(_) => Some(1),
        Item::AddressSize(_) => Some(2),
        Item::Invalid(_) => None,
        _ => Some(ORDER.len()),
    }
}

fn too_new(span: Span, message: String) -> Diagnostic {
    Diagnostic::new(Code::TooNew, span, message).with_help(UPDATE)
}

/// Where the first `.version` and the first `.target` stand.
struct HeaderSpans {
    version: Option<Span>,
    target: Option<Span>,
}

impl<I: InstructionSet> Checker<'_, I> {
    pub(in crate::check) fn check_header(&mut self) {
        let module = self.module;
        self.directives.has_declarations =
            module.items.iter().any(|it| matches!(it, Item::Declaration(_) | Item::Function(_)));
        let spans = self.check_header_order();
        if let Some(version) = self.options.version.or(module.version())
            && self.check_version(version, spans.version.unwrap_or_default())
        {
            self.header.version = Some(version);
        }
        self.header.texmode_independent = Some(module.has_target_option(TargetSpecifier::TexmodeIndependent));
        self.header.address_size = Some(module.address_size());
        if let Some(target) = self.options.target {
            self.set_target(target, spans.target.unwrap_or_default());
        }
        let mut is_first = true;
        let mut texture_mode = None;
        for item in &module.items {
            match item {
                Item::Target(directive) => {
                    if is_first {
                        is_first = false;
                        self.check_architecture_is_first(directive);
                    }
                    self.check_target(directive, &mut texture_mode);
                }
                Item::AddressSize(directive) => self.check_address_size(directive),
                _ => {}
            }
        }
    }

    /// Applies a `.target` in a body, which holds from there to the end of the module.
    pub(super) fn change_target(&mut self, directive: &TargetDirective) {
        let is_independent = self.header.texmode_independent == Some(true);
        let mode = if is_independent { TargetSpecifier::TexmodeIndependent } else { TargetSpecifier::TexmodeUnified };
        self.check_target(directive, &mut Some(mode));
        self.clear_caches();
        // This directive stays when the module's header is lowered, so the lowest version must still know its target.
        for target in directive.specifiers.iter().filter_map(|specifier| specifier.architecture()) {
            self.needs.add(self.first_version(target), &[]);
        }
    }

    fn check_header_order(&mut self) -> HeaderSpans {
        let mut first: [Option<Span>; 4] = [None; 4];
        for item in &self.module.items {
            let Some(rank) = rank(item) else { continue };
            if rank < ORDER.len() {
                self.check_position(rank, item.span(), &first);
            }
            first[rank].get_or_insert(item.span());
        }
        let [version, target, ..] = first;
        let spans = HeaderSpans { version, target };
        self.check_header_is_complete(&spans);
        spans
    }

    /// Checks the place of one directive of the header. `first` has the first earlier item of each rank.
    fn check_position(&mut self, rank: usize, span: Span, first: &[Option<Span>]) {
        let word = ORDER[rank];
        if let Some(earlier) = first[rank]
            && word != ".target"
        {
            let error = Diagnostic::new(Code::Header, span, format!("a module has only one `{word}`"));
            self.report(error.related_to(earlier, "the first is here").with_help("remove one of them"));
        } else if let Some(too_early) = first[rank + 1..].iter().flatten().min() {
            let message = match ORDER[..rank].last() {
                Some(previous) => format!("`{word}` must come directly after `{previous}`"),
                None => format!("`{word}` must come first"),
            };
            let error = Diagnostic::new(Code::Header, span, message);
            self.report(error.related_to(*too_early, "move it above this").with_note(EXAMPLE));
        }
    }

    fn check_header_is_complete(&mut self, spans: &HeaderSpans) {
        let items = &self.module.items;
        // What could not be parsed may be the missing directive.
        if items.iter().any(|item| matches!(item, Item::Invalid(_))) {
            return;
        }
        let span = spans.version.or(items.first().map(Spanned::span)).unwrap_or_default();
        if spans.version.is_none() && self.options.version.is_none() {
            self.report(Diagnostic::new(Code::Header, span, "the module has no `.version`").with_help(EXAMPLE));
        }
        if spans.target.is_none() && self.options.target.is_none() {
            self.report(Diagnostic::new(Code::Header, span, "the module has no `.target`").with_help(EXAMPLE));
        }
    }

    /// Reports a version that is not known. Returns whether the version is known.
    fn check_version(&mut self, version: Version, span: Span) -> bool {
        if targets::is_released(version) {
            return true;
        }
        self.directives.is_version_new = version > KnownHeaders::built_in().newest_version();
        if self.known_headers.has_version(version) {
            return true;
        }
        self.report(self.unknown_version(version, span));
        false
    }

    fn unknown_version(&self, version: Version, span: Span) -> Diagnostic {
        let Some(next) = self.known_headers.versions().find(|known| *known > version) else {
            let newest = self.known_headers.newest_version();
            let error = too_new(span, format!("PTX {version} is newer than {newest}, the newest version known here"));
            return match targets::version_of_cuda(version) {
                Some(meant) => error.with_help(format!(
                    "PTX versions are not CUDA's release numbers; for CUDA {version}, the PTX version is {meant}"
                )),
                None => error,
            };
        };
        if self.directives.is_version_new {
            let newest = KnownHeaders::built_in().newest_version();
            return too_new(span, format!("PTX {version} is newer than {newest}, and no instruction's facts name it"));
        }
        Diagnostic::new(Code::Header, span, format!("PTX {version} was never released"))
            .with_help(format!("the next version that exists is {next}"))
    }

    /// The first `.version` that knows `target`. `None` if the target is not known.
    fn first_version(&self, target: Architecture) -> Option<Version> {
        KnownHeaders::built_in().first_version(target).or_else(|| self.known_headers.first_version(target))
    }

    fn check_architecture_is_first(&mut self, directive: &TargetDirective) {
        if let Some(option) = directive.specifiers.first()
            && option.number().is_none()
        {
            let error = Diagnostic::new(Code::Header, directive.span, "`.target` must start with an architecture");
            self.report(error.with_help(format!("write it like `.target sm_80, {option}`")));
        }
    }

    fn check_target(&mut self, directive: &TargetDirective, texture_mode: &mut Option<TargetSpecifier>) {
        use TargetSpecifier::*;
        let span = directive.span;
        for specifier in &directive.specifiers {
            match *specifier {
                Sm(target) | Compute(target) if self.options.target.is_none() => self.set_target(target, span),
                Unknown(target) if self.options.target.is_none() => {
                    self.header.target = None;
                    let message = format!("the suffix of `{target}` is none of those known here, `a` and `f`");
                    // No fact can name such a target, so a spec is no help.
                    self.report(too_new(span, message).with_help("check the spelling, or update ptx-instr"));
                }
                Sm(_) | Compute(_) | Unknown(_) => {}
                mode @ (TexmodeUnified | TexmodeIndependent) => {
                    if mode == TexmodeIndependent {
                        self.require_feature(span, Feature::new("texmode_independent", 1, 5));
                    }
                    let settled = *texture_mode.get_or_insert(mode);
                    if settled != mode {
                        let message = format!("`{mode}` conflicts with the module's `{settled}`");
                        let error = Diagnostic::new(Code::Header, span, message);
                        self.report(error.with_help("name one texturing mode, in the header"));
                    }
                }
                Debug => {
                    self.require_feature(span, Feature::new("debug", 3, 0));
                    self.debug.debug_option = Some(span);
                }
                MapF64ToF32 => {
                    if let Some(target) = self.header.target
                        && target.number >= 13
                    {
                        let message = format!("`map_f64_to_f32` is only for targets before `sm_13`, not `{target}`");
                        self.report(Diagnostic::new(Code::Target, span, message).with_help("remove the option"));
                    }
                }
            }
        }
    }

    fn set_target(&mut self, target: Architecture, span: Span) {
        let first_version = self.first_version(target);
        if first_version.is_none() {
            self.header.target = None;
            self.report(self.unknown_target(target, span));
            return;
        }
        self.header.target = Some(target);
        // ptxas compares the target with the version only once something is declared.
        if self.directives.has_declarations {
            // `require` would add to `needs`, which must not depend on the module's own target.
            for error in self.unmet(|| format!("the target `{target}`"), first_version, &[]) {
                self.report(error.at(span));
            }
        }
    }

    fn unknown_target(&self, target: Architecture, span: Span) -> Diagnostic {
        let known = &*self.known_headers;
        let newest = known.newest_target();
        if target.number > newest.number {
            return too_new(span, format!("`{target}` is newer than `{newest}`, the newest target known here"));
        }
        let built_in = KnownHeaders::built_in();
        if target.number > built_in.newest_target().number {
            let newest = built_in.newest_target();
            return too_new(span, format!("`{target}` is newer than `{newest}`, and no instruction's facts name it"));
        }
        if self.directives.is_version_new {
            let version = built_in.newest_version();
            return too_new(span, format!("`{target}` is none of the targets up to PTX {version}, and may be newer"));
        }
        let distance = |other: Architecture| other.number.abs_diff(target.number);
        let least = known.targets().map(distance).min();
        let nearest: Vec<_> =
            known.targets().filter(|it| Some(distance(*it)) == least).map(|it| it.to_string()).collect();
        Diagnostic::new(Code::Header, span, format!("there is no target `{target}`"))
            .with_help(format!("did you mean {}?", one_of(&nearest)))
    }

    fn check_address_size(&mut self, directive: &AddressSize) {
        let AddressSize { bits, span, .. } = *directive;
        self.require_feature(span, Feature::new(".address_size", 2, 3));
        if !matches!(bits, 32 | 64) {
            self.header.address_size = None;
            let error = Diagnostic::new(Code::Header, span, format!("an address has 32 or 64 bits, not {bits}"));
            self.report(error.with_help("write `.address_size 64`"));
        }
        // For earlier targets, an older ptxas takes 32 bits.
        if let Some(target) = self.header.target
            && target.number >= 90
            && bits == 32
        {
            let message = format!("`.address_size 32` is only for targets before `sm_90`, not `{target}`");
            self.report(Diagnostic::new(Code::Target, span, message).with_help("compile for 64 bits"));
        }
    }
}
