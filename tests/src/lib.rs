//! What the tests and benchmarks share: fixtures, ptxas, and statements generated from the macro's tables.

pub mod cubin;
pub mod differential;
pub mod fixtures;
pub mod ptxas;
pub mod sample;
pub mod shapes;

/// The code in the README and in `docs/` runs as doctests.
#[cfg(doctest)]
mod docs {
    #[doc = include_str!("../../README.md")]
    mod readme {}
    #[doc = include_str!("../../library/README.md")]
    mod packaged_readme {}
    #[doc = include_str!("../../docs/library.md")]
    mod library {}
    #[doc = include_str!("../../docs/resolving.md")]
    mod resolving {}
    #[doc = include_str!("../../docs/generating.md")]
    mod generating {}
    #[doc = include_str!("../../docs/editing.md")]
    mod editing {}
    #[doc = include_str!("../../docs/large-modules.md")]
    mod large_modules {}
    #[doc = include_str!("../../docs/layout.md")]
    mod layout {}
    #[doc = include_str!("../../docs/analysis.md")]
    mod analysis {}
    #[doc = include_str!("../../docs/checker.md")]
    mod checker {}
    #[doc = include_str!("../../docs/macro.md")]
    mod notation {}
    #[doc = include_str!("../../docs/facts.md")]
    mod facts {}
    #[doc = include_str!("../../docs/inline-asm.md")]
    mod inline_asm {}
    #[doc = include_str!("../../docs/warnings.md")]
    mod warnings {}
    #[doc = include_str!("../../docs/lint.md")]
    mod lint {}
    #[doc = include_str!("../../docs/drawing.md")]
    mod drawing {}
    #[doc = include_str!("../../docs/inspecting.md")]
    mod inspecting {}
    #[doc = include_str!("../../docs/binaries.md")]
    mod binaries {}
    #[doc = include_str!("../../docs/new-release.md")]
    mod new_release {}
}
