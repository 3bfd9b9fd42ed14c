//! The versions and targets at which the same PTX text starts to mean something else.
//!
//! `retarget` does not go below these boundaries by itself. Both `retarget` and `link` report those that they cross.

use std::fmt;

use foldhash::HashSet;

use crate::ast::{
    Declaration, Function, Initializer, Instruction, Item, Linkage, Module, Statement, TargetDirective, Version,
};
use crate::table::InstructionSet;
use crate::text::split_index;
use crate::view::Control;
use crate::vocabulary::{ScalarType, StateSpace};

/// A way in which a module may behave differently under another `.version` or `.target`, though it is valid under both.
///
/// [`Module::retarget`] and [`Module::link`] return these. `Display` gives a sentence for the user.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub enum MeaningChange {
    /// From `sm_70` on, each thread of a warp makes progress by itself. Before, a warp runs in lockstep.
    WarpScheduling,
    /// Before `sm_20`, single-precision instructions flush subnormal numbers, and `mad.f32` is not always fused.
    FloatArithmetic,
    /// Before `sm_13`, `.f64` instructions stand for single-precision ones.
    DoublePrecision,
    /// Before version 3.1, the name of a `.global` variable in an initializer stands for its generic address.
    InitializerAddresses,
    /// Before version 2.3, a `.global` or `.const` variable without an initializer need not start as zero.
    ZeroInitialization,
    /// Before version 1.5, a conversion between `.f32` and a 64-bit type keeps subnormal numbers.
    WideConversions,
}

/// The first target or version that has the newer meaning.
#[derive(Clone, Copy)]
enum Boundary {
    Target(u16),
    Version(Version),
}

impl MeaningChange {
    const ALL: [Self; 6] = [
        Self::WarpScheduling,
        Self::FloatArithmetic,
        Self::DoublePrecision,
        Self::InitializerAddresses,
        Self::ZeroInitialization,
        Self::WideConversions,
    ];

    fn boundary(self) -> Boundary {
        match self {
            Self::WarpScheduling => Boundary::Target(70),
            Self::FloatArithmetic => Boundary::Target(20),
            Self::DoublePrecision => Boundary::Target(13),
            Self::InitializerAddresses => Boundary::Version(Version::new(3, 1)),
            Self::ZeroInitialization => Boundary::Version(Version::new(2, 3)),
            Self::WideConversions => Boundary::Version(Version::new(1, 5)),
        }
    }

    /// Whether `module` has any code or data whose meaning depends on this boundary.
    fn affects<I: InstructionSet>(self, module: &Module<I>) -> bool {
        let mut types = module.instructions().flat_map(Instruction::types);
        match self {
            Self::WarpScheduling => module.instructions().any(may_interact_with_other_threads),
            Self::FloatArithmetic => types.any(|ty| ty.is_float()),
            Self::DoublePrecision => types.any(|ty| ty == ScalarType::F64),
            Self::InitializerAddresses => has_plain_global_address(module),
            Self::ZeroInitialization => declarations(module).any(relies_on_zeros),
            Self::WideConversions => {
                // Later targets flush only where the instruction says `.ftz`.
                module.target().is_some_and(|target| target.number < 20)
                    && module.instructions().any(|instruction| {
                        instruction.types().any(|ty| ty == ScalarType::F32)
                            && instruction.types().any(|ty| ty.bits() == 64)
                    })
            }
        }
    }
}

impl fmt::Display for MeaningChange {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::WarpScheduling => {
                "the target crosses sm_70: before it, threads of a warp that wait for each other can deadlock, and \
                 from it on they no longer run in lockstep"
            }
            Self::FloatArithmetic => {
                "the target crosses sm_20: earlier targets flush subnormal floats to zero, and round `mad.f32` otherwise"
            }
            Self::DoublePrecision => "the target crosses sm_13: earlier targets have no double precision",
            Self::InitializerAddresses => {
                "the version crosses 3.1: before it, a `.global` variable in an initializer means its generic address"
            }
            Self::ZeroInitialization => {
                "the version goes below 2.3, where `.global` and `.const` variables need not start as zero"
            }
            Self::WideConversions => {
                "the version crosses 1.5: before it, conversions between `.f32` and 64-bit types keep subnormal numbers"
            }
        })
    }
}

/// The lowest version and target number that keep a module's meaning. `None` where there is no lower limit.
#[derive(Clone, Copy, Default)]
pub(super) struct Floor {
    pub(super) version: Option<Version>,
    pub(super) target: Option<u16>,
}

impl<I: InstructionSet> Module<I> {
    /// What may change if the module gets this version and target number. `None` stands for the module's own.
    pub(super) fn meaning_changes(&self, version: Option<Version>, target: Option<u16>) -> Vec<MeaningChange> {
        let is_crossed = |change: &MeaningChange| match change.boundary() {
            Boundary::Target(first) => {
                target.is_some_and(|new| self.target_numbers().any(|old| (old < first) != (new < first)))
            }
            Boundary::Version(first) => self.version().zip(version).is_some_and(|(old, new)| {
                let only_adds_a_guarantee = *change == MeaningChange::ZeroInitialization && old < new;
                (old < first) != (new < first) && !only_adds_a_guarantee
            }),
        };
        MeaningChange::ALL.into_iter().filter(is_crossed).filter(|change| change.affects(self)).collect()
    }

    /// The lowest header that keeps the module's meaning. A module without a header has the newest meaning.
    pub(super) fn meaning_floor(&self) -> Floor {
        let own_target = self.target_numbers().max();
        let mut floor = Floor::default();
        for change in MeaningChange::ALL.into_iter().filter(|change| change.affects(self)) {
            match change.boundary() {
                Boundary::Target(first) if own_target.is_none_or(|own| own >= first) => {
                    floor.target = floor.target.max(Some(first));
                }
                Boundary::Version(first) if self.version().is_none_or(|own| own >= first) => {
                    floor.version = floor.version.max(Some(first));
                }
                _ => {}
            }
        }
        floor
    }

    /// Every `.target`, including those in function bodies.
    pub(super) fn target_directives(&self) -> impl Iterator<Item = &TargetDirective> {
        let outer = self.items.iter().filter_map(|item| if let Item::Target(it) = item { Some(it) } else { None });
        let statements = self.functions().flat_map(Function::statements);
        outer.chain(statements.filter_map(|it| if let Statement::Target(it) = it { Some(it) } else { None }))
    }

    fn target_numbers(&self) -> impl Iterator<Item = u16> {
        self.target_directives().flat_map(|directive| &directive.specifiers).filter_map(|specifier| specifier.number())
    }
}

/// Whether the order in which threads execute `instruction` could be observed. A call may do anything.
fn may_interact_with_other_threads<I: InstructionSet>(instruction: &Instruction<I>) -> bool {
    use StateSpace::{Const, Local, Param};
    let effects = instruction.effects();
    effects.synchronizes
        || effects.is_convergent
        || effects.control == Control::Call
        || instruction.memory_accesses().any(|access| !matches!(access.space(), Some(Const | Local | Param)))
}

/// The declarations at module scope and in function bodies.
fn declarations<I: InstructionSet>(module: &Module<I>) -> impl Iterator<Item = &Declaration> {
    let outer = module.items.iter().filter_map(|item| if let Item::Declaration(it) = item { Some(it) } else { None });
    let statements = module.functions().flat_map(Function::statements);
    outer.chain(statements.filter_map(|it| if let Statement::Declaration(it) = it { Some(it) } else { None }))
}

/// Whether `declaration` defines a variable that starts as zero only because it has no initializer.
fn relies_on_zeros(declaration: &Declaration) -> bool {
    matches!(declaration.storage.space, StateSpace::Global | StateSpace::Const)
        && declaration.linkage != Some(Linkage::Extern)
        && declaration.variables.iter().any(|variable| variable.initializer.is_none())
}

/// Whether an initializer names a `.global` variable without `generic()`.
fn has_plain_global_address<I: InstructionSet>(module: &Module<I>) -> bool {
    let globals = declarations(module).filter(|declaration| declaration.storage.space == StateSpace::Global);
    let globals: HashSet<_> = globals.flat_map(|it| &it.variables).map(|variable| variable.name.as_str()).collect();
    let is_global =
        |name: &str| globals.contains(name) || split_index(name).is_some_and(|(stem, _)| globals.contains(stem));
    let mut variables = declarations(module).flat_map(|declaration| &declaration.variables);
    variables.any(|variable| variable.initializer.as_ref().is_some_and(|it| has_plain_address(it, &is_global)))
}

fn has_plain_address(initializer: &Initializer, is_global: &impl Fn(&str) -> bool) -> bool {
    match initializer {
        Initializer::Address { symbol, generic, .. } => !generic && is_global(symbol),
        Initializer::Masked(_, inner) => has_plain_address(inner, is_global),
        Initializer::List(elements) => elements.iter().any(|element| has_plain_address(element, is_global)),
        Initializer::Constant(_) | Initializer::Fields(_) => false,
    }
}
