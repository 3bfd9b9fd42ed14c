//! Checks the limits on shared memory, constant memory and textures, and the rules for spilling and per-CTA memory.

use foldhash::{HashMap, HashSet};

use super::{Program, Refused};
use crate::analysis::EntityId;
use crate::analysis::layout::{count_handles, shared_memory};
use crate::ast::{Architecture, FeatureSet, Function, FunctionDirective, Item, TargetSpecifier};
use crate::check::directives::MAX_CONSTANT_BYTES;
use crate::check::{Checker, Mode};
use crate::diagnostic::{Code, Diagnostic, quoted};
use crate::table::InstructionSet;
use crate::text::Span;
use crate::vocabulary::{ScalarType, StateSpace};

const KIB: u64 = 1024;
const HANDLE_LIMITS: [(ScalarType, &str, usize); 3] = [
    (ScalarType::Texref, "textures", 256),
    (ScalarType::Samplerref, "samplers", 32),
    (ScalarType::Surfref, "surfaces", 32),
];

/// The most static shared memory of a kernel. `None` for a target that is not known to have a limit.
fn shared_limit(target: Architecture) -> Option<u64> {
    match (target.features, target.number) {
        (FeatureSet::Specific, 90..=110) => Some(227 * KIB),
        (FeatureSet::Specific, 120 | 121) => Some(99 * KIB),
        (FeatureSet::Specific, _) => None,
        _ => Some(48 * KIB),
    }
}

impl<'m, I: InstructionSet> Checker<'m, I> {
    pub(super) fn check_resources(&mut self, program: &Program<'m, I>) {
        let nodes: Vec<EntityId> = program.kernels.iter().map(|(node, _)| *node).collect();
        let bodies: HashMap<_, _> = program.bodies.iter().map(|(node, body)| (*node, body)).collect();
        let is_debug = self.module.has_target_option(TargetSpecifier::Debug);
        for ((node, kernel), shared) in program.kernels.iter().zip(shared_memory(&program.references, &nodes)) {
            self.check_shared_bytes(kernel, shared.bytes);
            let Some(body) = bodies.get(node) else { continue };
            if let Some(pragma) = body.spilling_pragma {
                self.check_spilling(pragma, shared.has_dynamic, is_debug);
            }
            if let Some(read) = body.per_cta_memory_read {
                self.check_per_cta_memory(kernel, read);
            }
        }
        for (ty, noun, limit) in HANDLE_LIMITS {
            for ((_, kernel), count) in
                program.kernels.iter().zip(count_handles(&program.references, &nodes, ty, limit))
            {
                if count > limit {
                    let message = format!("{} uses {count} {noun}; the limit is {limit}", quoted(&kernel.name));
                    self.exceed(self.name_span(kernel), message, "pass some as `.u64` handles that the host creates");
                }
            }
        }
        self.check_constant_padding();
    }

    fn exceed(&mut self, place: Span, message: String, help: &str) {
        let error = Diagnostic::new(Code::ResourceLimit, place, message).with_help(help);
        self.refuse(Refused::Only(Mode::WholeProgram), error);
    }

    /// Checks a kernel's static shared memory against the target's limit. `bytes` is `None` on overflow.
    fn check_shared_bytes(&mut self, kernel: &Function<I>, bytes: Option<u64>) {
        let Some(target) = self.header.target else { return };
        let Some(limit) = shared_limit(target) else { return };
        if bytes.is_some_and(|bytes| bytes <= limit) {
            return;
        }
        let amount = bytes.map_or_else(|| "2^64 or more".into(), |bytes| bytes.to_string());
        let name = quoted(&kernel.name);
        let message = format!("{name} has {amount} bytes of static shared memory; the limit on `{target}` is {limit}");
        let help = match target.features {
            FeatureSet::Specific => "make its `.shared` variables smaller",
            _ => "make its `.shared` variables smaller, or use an `.extern .shared` array that is sized at launch",
        };
        self.exceed(self.name_span(kernel), message, help);
    }

    /// Refuses a kernel that reads per-CTA memory and reserves none. The error points at the kernel and not at the
    /// read, so that inline `asm`, whose kernel is not known, does not get it.
    fn check_per_cta_memory(&mut self, kernel: &Function<I>, read: Span) {
        if kernel.directives.iter().any(|directive| matches!(directive, FunctionDirective::Minperctamemory(1..))) {
            return;
        }
        let message = format!("{} uses per-CTA memory, but reserves none", quoted(&kernel.name));
        let error = Diagnostic::new(Code::Rule, self.name_span(kernel), message).related_to(read, "used here");
        self.report(error.with_help("add `.minperctamemory` with the number of bytes, after the parameters"));
    }

    fn check_spilling(&mut self, pragma: Span, has_dynamic_shared: bool, is_debug: bool) {
        let (refused, place, help) = if is_debug {
            (Refused::Always, "a module with the option `debug`", "remove it, or compile without `-G`")
        } else if has_dynamic_shared {
            let help = "remove it, or give the `.extern .shared` array a fixed size";
            (Refused::Always, "a kernel that uses dynamic shared memory", help)
        } else {
            (Refused::Only(Mode::Relocatable), "relocatable code", "remove it, or build a whole program")
        };
        let message = format!("the pragma `enable_smem_spilling` cannot stand in {place}");
        self.refuse(refused, Diagnostic::new(Code::Rule, pragma, message).with_help(help));
    }

    /// Checks the size of `.const` in a whole program, which includes padding and `.extern` constants.
    /// `declarations.rs` has already checked the sum of the sizes alone.
    fn check_constant_padding(&mut self) {
        let mut declarations: Vec<_> = (self.module.items.iter())
            .filter_map(|item| match item {
                Item::Declaration(it) if it.storage.space == StateSpace::Const && it.storage.bank.is_none() => Some(it),
                _ => None,
            })
            .collect();
        declarations.sort_by_key(|declaration| declaration.linkage.is_none());
        let mut placed = HashSet::default();
        let mut end = 0;
        for declaration in declarations {
            for variable in declaration.variables.iter().filter(|variable| variable.count.is_none()) {
                let Some(layout) = declaration.layout(variable) else { continue };
                if placed.insert(&variable.name) {
                    end = layout.end_after(end).unwrap_or(u64::MAX);
                }
                if end > MAX_CONSTANT_BYTES {
                    let name = quoted(&variable.name);
                    let message = format!(
                        "with {name} and padding, `.const` holds {end} bytes; the limit is {MAX_CONSTANT_BYTES}"
                    );
                    let help = "declare the most aligned variables first, or move some data to `.global`";
                    return self.exceed(variable.span, message, help);
                }
            }
        }
    }
}
