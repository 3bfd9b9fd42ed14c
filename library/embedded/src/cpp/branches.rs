//! The branches of `#if`, and the builds that take each.
//!
//! A *pass* compiles the file once: for the host, or for one target. The *plain* build is that of a recent nvcc in
//! which nothing outside the file defines a macro.

use super::condition::{self, MacroValue};
use super::directives::Macros;
use super::lexer::Token;
use super::{MAX_TARGETS, Side, Target};

/// A set of passes: a bit for each target, and [`HOST`].
type Passes = u128;

const HOST: Passes = 1 << MAX_TARGETS;

/// A macro that begins with one of these, after its underscores, belongs to a processor that runs no PTX.
const FOREIGN_MACROS: [&str; 20] = [
    "x86", "i386", "amd64", "M_X64", "M_IX86", "M_ARM", "SSE", "AVX", "aarch64", "arm", "ARM", "powerpc", "ppc", "PPC",
    "riscv", "mips", "HIP", "AMDGCN", "gfx", "USE_ROCM",
];

/// The builds that reach a place.
#[derive(Clone, Copy)]
pub(super) struct Reach {
    /// The passes that reach the place in some build.
    possible: Passes,
    /// The passes that reach the place in the plain build.
    plain: Passes,
    /// Whether the place is under a condition for another processor.
    is_foreign: bool,
}

impl Reach {
    pub fn everywhere(targets: &[Target]) -> Self {
        let all = HOST | ((1 << targets.len()) - 1);
        Self { possible: all, plain: all, is_foreign: false }
    }

    /// The builds that reach a place under both conditions.
    pub fn and(self, other: Self) -> Self {
        let is_foreign = self.is_foreign || other.is_foreign;
        Self { possible: self.possible & other.possible, plain: self.plain & other.plain, is_foreign }
    }

    /// The builds that reach either place, for a statement that is the same in both.
    pub fn or(self, other: Self) -> Self {
        let is_foreign = self.is_foreign && other.is_foreign;
        Self { possible: self.possible | other.possible, plain: self.plain | other.plain, is_foreign }
    }

    pub fn is_dead(self) -> bool {
        self.possible == 0
    }

    pub fn side(self) -> Side {
        match self.possible {
            _ if self.is_foreign => Side::Foreign,
            HOST => Side::Foreign,
            passes if passes & HOST == 0 => Side::Device,
            _ => Side::Unknown,
        }
    }

    pub fn plain_targets(self, targets: &[Target]) -> Vec<Target> {
        targets.iter().enumerate().filter(|(index, _)| self.plain >> index & 1 == 1).map(|(_, it)| *it).collect()
    }
}

/// The text under one outcome of a condition. `#elif` is an `#if` within an `#else`.
pub(super) struct Branch {
    /// The index of the enclosing branch. `None` for the file itself, which is the first branch.
    pub parent: Option<usize>,
    /// The condition's id. Conditions that are spelled alike have the same id.
    pub condition: usize,
    pub outcome: bool,
    pub reach: Reach,
}

/// The builds in which a condition holds, and those in which it fails.
pub(super) fn evaluate(
    tokens: &[Token<'_>],
    macros: &Macros<'_>,
    branches: &[Branch],
    targets: &[Target],
) -> [Reach; 2] {
    let mut holds = Reach { possible: 0, plain: 0, is_foreign: false };
    let mut fails = holds;
    let device_passes = targets.iter().enumerate().map(|(index, target)| (1 << index, Some(*target)));
    for (mut pass, target) in [(HOST, None)].into_iter().chain(device_passes) {
        let mut depends_on_pass = false;
        let [certain, plain] = [false, true].map(|is_plain| {
            condition::holds(tokens, &mut |name| {
                depends_on_pass |= name.starts_with("__CUDA_ARCH") || (is_plain && macros.contains_key(name));
                match predefined(name, target) {
                    Some(value) => value,
                    None if is_plain => in_plain_build(name, pass, macros, branches),
                    None => MacroValue::Unknown,
                }
            })
        });
        let is_same_for_all = pass == HOST && !depends_on_pass;
        if is_same_for_all {
            pass = Passes::MAX;
        }
        for (reach, outcome) in [(&mut holds, true), (&mut fails, false)] {
            reach.possible |= if certain == Some(!outcome) { 0 } else { pass };
            reach.plain |= if plain == Some(outcome) { pass } else { 0 };
        }
        if is_same_for_all {
            break;
        }
    }
    let names_foreign = tokens.iter().any(|token| is_foreign_macro(&token.text));
    [(holds, fails), (fails, holds)]
        .map(|(reach, other)| Reach { is_foreign: names_foreign && reach.plain == 0 && other.plain != 0, ..reach })
}

fn is_foreign_macro(name: &str) -> bool {
    FOREIGN_MACROS.iter().any(|start| name.trim_start_matches('_').starts_with(start))
}

/// The macros that every build of a pass agrees on.
fn predefined(name: &str, target: Option<Target>) -> Option<MacroValue<'static, 'static>> {
    // Device code has had no 32-bit pointers since CUDA 12.
    if matches!(name, "__LP64__" | "_WIN64") {
        return Some(MacroValue::Number(1));
    }
    let rest = name.strip_prefix("__CUDA_ARCH_")?;
    let Some(Target { number, suffix }) = target else { return Some(MacroValue::Undefined) };
    let is_defined = match rest {
        "_" => true,
        "SPECIFIC__" => suffix == Some('a'),
        "FAMILY_SPECIFIC__" => suffix.is_some(),
        _ => rest.strip_prefix("FEAT_SM")?.strip_suffix("_ALL")?.parse() == Ok(number) && suffix == Some('a'),
    };
    Some(if is_defined { MacroValue::Number(10 * i64::from(number)) } else { MacroValue::Undefined })
}

fn in_plain_build<'t, 'a>(name: &str, pass: Passes, macros: &'t Macros<'a>, branches: &[Branch]) -> MacroValue<'t, 'a> {
    /// At most this many definitions of a macro are tried, from the last one back.
    const MAX_TRIED: usize = 64;
    let definitions = macros.get(name).into_iter().flatten().rev().take(MAX_TRIED);
    for definition in definitions {
        if branches[definition.branch].reach.plain & pass != 0 {
            return definition.body.as_deref().map_or(MacroValue::Undefined, MacroValue::Body);
        }
    }
    match name {
        "__CUDACC__" | "__NVCC__" => MacroValue::Number(1),
        "__CUDACC_VER_MAJOR__" => MacroValue::Number(13),
        "__CUDACC_VER_MINOR__" => MacroValue::Number(5),
        "CUDA_VERSION" | "CUDART_VERSION" => MacroValue::Number(13050),
        "__cplusplus" => MacroValue::Number(201703),
        _ => MacroValue::Undefined,
    }
}
