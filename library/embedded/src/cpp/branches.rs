//! The branches of `#if`, and the builds that take each.
//!
//! A *pass* compiles the file once, on Linux or on Windows: for the host, or for one target. The *plain* build is that
//! of a current nvcc in which only the file, its known headers and the command line define macros.

use super::condition::{self, MacroValue};
use super::expand::{Budget, TooLarge};
use super::lexer::Token;
use super::macros::{Definition, Macros};
use super::{MAX_TARGETS, Target};
use crate::asm::{Side, Targets};

/// A set of passes. Each half has a bit for each target and one for the host. The upper half is for Windows.
pub(super) type Passes = u128;

const LINUX: Passes = u64::MAX as Passes;
const HOST: Passes = on_both_systems(MAX_TARGETS);

const fn on_both_systems(bit: usize) -> Passes {
    (1 << u64::BITS | 1) << bit
}

/// A macro that begins with one of these, after its underscores, belongs to a processor that runs no PTX.
const FOREIGN_MACROS: [&str; 20] = [
    "x86", "i386", "amd64", "M_X64", "M_IX86", "M_ARM", "SSE", "AVX", "aarch64", "arm", "ARM", "powerpc", "ppc", "PPC",
    "riscv", "mips", "HIP", "AMDGCN", "gfx", "USE_ROCM",
];

/// The builds that reach a place.
#[derive(Clone, Copy, Default)]
pub(super) struct Reach {
    /// The passes that reach the place in some build.
    possible: Passes,
    /// The passes that reach the place in the plain build.
    pub plain: Passes,
    /// The passes that reach the place in every build of a current nvcc.
    certain: Passes,
    /// Whether the place is under a condition for another processor.
    is_foreign: bool,
}

impl Reach {
    /// The builds that reach a place under both conditions.
    pub fn and(self, other: Self) -> Self {
        Self {
            possible: self.possible & other.possible,
            plain: self.plain & other.plain,
            certain: self.certain & other.certain,
            is_foreign: self.is_foreign || other.is_foreign,
        }
    }

    /// The builds that reach either place, for a statement that is the same in both.
    pub fn or(self, other: Self) -> Self {
        Self {
            possible: self.possible | other.possible,
            plain: self.plain | other.plain,
            certain: self.certain | other.certain,
            is_foreign: self.is_foreign && other.is_foreign,
        }
    }

    pub fn is_dead(self) -> bool {
        self.possible == 0
    }

    pub fn side(self) -> Side {
        match self.possible {
            passes if self.is_foreign || passes & !HOST == 0 => Side::Foreign,
            passes if passes & HOST == 0 => Side::Device,
            _ => Side::Unknown,
        }
    }

    pub fn plain_targets(self) -> Targets {
        targets_of(self.plain)
    }

    pub fn certain_targets(self) -> Targets {
        targets_of(self.certain)
    }
}

fn targets_of(passes: Passes) -> Targets {
    let device = passes & !HOST;
    Targets(device as u64 | (device >> u64::BITS) as u64)
}

/// The text under one outcome of a condition. `#elif` is an `#if` within an `#else`.
///
/// In the list of branches, the one where a condition fails follows the one where it holds.
pub(super) struct Branch {
    /// The index of the enclosing branch. `None` for the file itself, which is the first branch.
    pub parent: Option<usize>,
    /// The condition's id. Conditions of the file that are spelled alike have the same id.
    pub condition: usize,
    pub outcome: bool,
    pub reach: Reach,
    pub is_in_header: bool,
    /// Whether the directive that is being followed stands within this branch.
    pub is_open: bool,
}

impl Branch {
    pub fn whole_file(targets: &[Target]) -> Self {
        let all = (0..targets.len()).fold(HOST, |passes, target| passes | on_both_systems(target));
        let reach = Reach { possible: all, plain: all, certain: all, is_foreign: false };
        Self { parent: None, condition: 0, outcome: true, reach, is_in_header: false, is_open: true }
    }
}

/// What is taken for granted about the macros that no known directive defines.
#[derive(Clone, Copy, PartialEq)]
enum Assumption {
    AnyCompiler,
    CurrentNvcc,
    PlainBuild,
}

/// A condition, with the state of the preprocessor at its place.
pub(super) struct Evaluation<'e, 'a> {
    pub condition: &'a [Token<'a>],
    pub macros: &'e Macros<'a>,
    pub branches: &'e [Branch],
    pub targets: &'e [Target],
    /// The builds that get to the condition.
    pub around: Reach,
}

impl<'a> Evaluation<'_, 'a> {
    /// The builds in which a condition of the file holds, and those in which it fails.
    pub fn in_file(&self) -> [Reach; 2] {
        let [always, certain, plain] =
            [Assumption::AnyCompiler, Assumption::CurrentNvcc, Assumption::PlainBuild].map(|it| self.outcomes(it));
        let names_foreign = self.condition.iter().any(|token| is_foreign_macro(&token.text));
        [(0, 1), (1, 0)].map(|(this, other)| {
            let is_foreign = names_foreign && plain[this] == 0 && plain[other] != 0;
            self.around.and(Reach { possible: !always[other], plain: plain[this], certain: certain[this], is_foreign })
        })
    }

    /// As [`in_file`](Self::in_file), for a header. Only the plain build is followed through a header, since all
    /// combinations of its switches are too many, and most of them are not meant to work.
    pub fn in_header(&self) -> [Reach; 2] {
        let plain = self.outcomes(Assumption::PlainBuild);
        [(0, 1), (1, 0)].map(|(this, other)| {
            self.around.and(Reach { possible: !plain[other], plain: plain[this], ..Reach::default() })
        })
    }

    /// The passes in which the condition is known to hold, and those in which it is known to fail.
    fn outcomes(&self, assumption: Assumption) -> [Passes; 2] {
        let mut outcomes = [0; 2];
        let mut waiting = self.around.possible;
        while waiting != 0 {
            let mut lookup = Lookup { evaluation: self, assumption, pass: waiting.trailing_zeros(), alike: waiting };
            if let Some(holds) = condition::holds(self.condition, &mut |name, budget| lookup.value(name, budget)) {
                outcomes[usize::from(!holds)] |= lookup.alike;
            }
            waiting &= !lookup.alike;
        }
        outcomes
    }
}

fn is_foreign_macro(name: &str) -> bool {
    FOREIGN_MACROS.iter().any(|start| name.trim_start_matches('_').starts_with(start))
}

/// Gives the values of macros in one pass.
struct Lookup<'l, 'a> {
    evaluation: &'l Evaluation<'l, 'a>,
    assumption: Assumption,
    /// The number of the pass's bit.
    pass: u32,
    /// The passes that would have got the same answers so far, and so need no evaluation of their own.
    alike: Passes,
}

impl<'a> Lookup<'_, 'a> {
    fn is_among(&mut self, passes: Passes) -> bool {
        let is_among = passes >> self.pass & 1 == 1;
        self.alike &= if is_among { passes } else { !passes };
        is_among
    }

    fn value(&mut self, name: &str, budget: &mut Budget) -> Result<MacroValue<'a>, TooLarge> {
        if let Some(value) = self.of_system(name).or_else(|| self.of_target(name)) {
            return Ok(value);
        }
        let macros = self.evaluation.macros;
        let mut is_sure = true;
        let found = macros.find(name, usize::MAX, |definition| {
            let applies = self.applies(definition, budget)?;
            is_sure &= applies.is_some();
            Ok(applies != Some(false))
        })?;
        Ok(match found {
            _ if !is_sure => MacroValue::Unknown,
            Some(definition) if definition.as_macro().is_some() => MacroValue::Macro(definition),
            Some(_) => MacroValue::Undefined,
            None => self.of_compiler(name),
        })
    }

    /// Whether the pass has gone through a definition. `None` if that is not known.
    fn applies(&mut self, definition: &Definition<'_>, budget: &mut Budget) -> Result<Option<bool>, TooLarge> {
        budget.spend(1)?;
        let Reach { possible, plain, certain, .. } = self.evaluation.branches[definition.branch].reach;
        Ok(if self.assumption == Assumption::PlainBuild {
            // A header's branch is possible and not plain only where its condition could not be evaluated.
            let is_undecided = definition.is_tentative() && self.is_among(possible & !plain);
            (!is_undecided).then(|| self.is_among(plain))
        } else if definition.is_tentative() {
            None
        } else if !self.is_among(possible) {
            Some(false)
        } else {
            let is_certain = self.assumption == Assumption::CurrentNvcc && self.is_among(certain);
            (is_certain || self.cannot_avoid(definition.branch, budget)?).then_some(true)
        })
    }

    /// Whether the pass has no way to get to the condition but through this branch.
    fn cannot_avoid(&mut self, mut index: usize, budget: &mut Budget) -> Result<bool, TooLarge> {
        let branches = self.evaluation.branches;
        while let Branch { parent: Some(parent), is_open: false, outcome, .. } = branches[index] {
            budget.spend(1)?;
            if self.is_among(branches[if outcome { index + 1 } else { index - 1 }].reach.possible) {
                return Ok(false);
            }
            index = parent;
        }
        Ok(true)
    }

    /// The macros that tell Windows from Linux. Device code has had no 32-bit pointers since CUDA 12.
    fn of_system(&mut self, name: &str) -> Option<MacroValue<'a>> {
        let is_about_pointers = || self.evaluation.condition.iter().any(|token| token.is("_WIN64"));
        let (passes, value) = match name {
            "__LP64__" | "_LP64" => (LINUX, MacroValue::Number(1)),
            "__x86_64__" | "__x86_64" | "__amd64__" if is_about_pointers() => (LINUX, MacroValue::Number(1)),
            "_WIN32" | "_WIN64" => (!LINUX, MacroValue::Number(1)),
            "_MSC_VER" => (!LINUX, MacroValue::Defined),
            _ => return None,
        };
        Some(if self.is_among(passes) { value } else { MacroValue::Undefined })
    }

    /// `__CUDA_ARCH__` and its kin.
    fn of_target(&mut self, name: &str) -> Option<MacroValue<'a>> {
        let rest = name.strip_prefix("__CUDA_ARCH_")?;
        let index = (self.pass % u64::BITS) as usize;
        self.alike &= on_both_systems(index);
        let Some(&Target { number, suffix }) = self.evaluation.targets.get(index) else {
            return Some(MacroValue::Undefined);
        };
        let is_defined = match rest {
            "_" => true,
            "SPECIFIC__" => suffix == Some('a'),
            "FAMILY_SPECIFIC__" => suffix.is_some(),
            _ => rest.strip_prefix("FEAT_SM")?.strip_suffix("_ALL")?.parse() == Ok(number) && suffix == Some('a'),
        };
        Some(if is_defined { MacroValue::Number(10 * i64::from(number)) } else { MacroValue::Undefined })
    }

    /// The value of a macro that no known directive defines.
    fn of_compiler(&self, name: &str) -> MacroValue<'a> {
        match name {
            _ if self.assumption == Assumption::AnyCompiler => MacroValue::Unknown,
            "__CUDACC__" | "__NVCC__" => MacroValue::Number(1),
            "__CUDACC_VER_MAJOR__" => MacroValue::Number(13),
            "__CUDACC_VER_MINOR__" => MacroValue::Number(5),
            "CUDA_VERSION" | "CUDART_VERSION" => MacroValue::Number(13050),
            _ if self.assumption == Assumption::CurrentNvcc => MacroValue::Unknown,
            "__cplusplus" => MacroValue::Number(201703),
            _ => MacroValue::Undefined,
        }
    }
}
