//! Finds bugs that ptxas assembles without a word: races, missing waits and fences, divergent barriers and more.
//!
//! ```
//! use ptx_instr::diagnostic::Code;
//! use ptx_instr::lint::{Options, lint};
//!
//! let module = ptx_instr::parse(".shared .u32 total;
//!     .entry k() .reqntid 64 {
//!         .reg .u32 x; .reg .pred first;
//!         mov.u32 x, %tid.x;
//!         setp.eq.u32 first, x, 0;
//!         @first st.shared.u32 [total], 42;
//!         ld.shared.u32 x, [total];
//!     }")?;
//! let report = lint(&module, &Options::default())?;
//! assert_eq!(report.findings[0].code(), Code::SharedRace);
//! let message = report.findings[0].message();
//! assert_eq!(message, "thread 0 writes `total+0`, and thread 32 reads it, with no barrier between");
//! assert!(report.gaps.is_empty());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The lints run one thread block of each kernel, and report only what happens in that run. `docs/lint.md` describes
//! each lint, the method and its limits.

// `program` translates each function by the facts of its instructions, so that nothing after it knows an opcode. `run`
// executes the programs for one block, and calls on `rules` at each access and each event.
mod findings;
mod gap;
mod kernel;
mod program;
mod rules;
mod run;
mod size;

use foldhash::HashSet;
pub use gap::{Gap, Reason};
use ptx_instr_runtime::__internal::Places;
pub use size::{BlockSize, BlockSizeError};

use self::findings::Finding;
use self::kernel::Kernel;
use self::program::{Programs, Site};
use crate::diagnostic::{Code, Diagnostic, Diagnostics, Warnings};
use crate::{InstructionSet, Module, ResolvedModule, printable};

/// What [`lint`] looks at.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    /// The block size of kernels without `.reqntid`. A kernel whose `.maxntid` is smaller gets that size.
    pub block: Option<BlockSize>,
    /// The kernels to analyse, by the names that the module gives them. `None` stands for all.
    pub kernels: Option<Vec<String>>,
    /// The lints to report. The default is [`Warnings::LINTS`].
    pub warnings: Warnings,
    /// Whether to work on all cores. That takes the feature `parallel`.
    pub parallel: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self { block: None, kernels: None, warnings: Warnings::LINTS, parallel: false }
    }
}

/// The result of [`lint`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Report {
    /// The warnings, sorted by place.
    pub findings: Diagnostics,
    /// The number of kernels that were analysed, in full or in part.
    pub kernels: usize,
    /// One entry for each kernel that was analysed only in part. Such a kernel may have bugs that were not found.
    pub gaps: Vec<Gap>,
}

/// Analyses the kernels of a module, and the functions that they call.
///
/// A `ptxtool: allow(..)` comment at either place of a finding silences it.
///
/// # Errors
/// If the module cannot be [resolved](Module::resolve). Other errors are left to [`Module::check`].
pub fn lint<I: InstructionSet>(module: &Module<I>, options: &Options) -> Result<Report, Box<Diagnostic>> {
    let resolved = module.resolve()?;
    let wanted: Option<HashSet<_>> = options.kernels.as_ref().map(|names| names.iter().map(String::as_str).collect());
    let functions = resolved.functions.iter().map(|resolved| resolved.function).enumerate();
    let kernels: Vec<_> = functions
        .filter(|(_, function)| function.is_kernel() && function.body.is_some())
        .filter(|(_, function)| wanted.as_ref().is_none_or(|names| names.contains(function.name.as_str())))
        .collect();
    let programs = Programs::new(&resolved, kernels.iter().map(|(index, _)| *index).collect(), options.parallel);

    let warnings = options.warnings.in_file(module.source());
    let is_wanted = |code: Code, site: Site| {
        let span = programs.step(site).span;
        warnings.contains(code) && warnings.at(module.source(), span.range()).contains(code)
    };
    let outcomes = map_all(&kernels, options.parallel, |(index, function)| {
        let kernel = Kernel::new(&programs, *index, &function.directives, options.block);
        (kernel.block, kernel.analyse(&is_wanted))
    });

    let (mut findings, mut gaps) = (Vec::new(), Vec::new());
    let places = Places::new(module);
    for ((_, function), (block, (found, stop))) in kernels.iter().zip(outcomes) {
        findings.extend(found.into_iter().map(|finding| (finding, block)));
        gaps.extend(stop.map(|stop| Gap {
            kernel: function.name.to_string(),
            reason: stop.reason,
            line: places.line(stop.site.map_or(function.span, |site| programs.step(site).span)),
        }));
    }
    Ok(Report { findings: diagnostics(findings, module, &resolved, &programs), kernels: kernels.len(), gaps })
}

/// Locates the findings, each of which comes with the size of its block. One in a function that several kernels
/// call is kept once.
fn diagnostics<I: InstructionSet>(
    mut findings: Vec<(Finding, Option<BlockSize>)>,
    module: &Module<I>,
    resolved: &ResolvedModule<'_, I>,
    programs: &Programs<'_>,
) -> Diagnostics {
    let mut diagnostics = Diagnostics::default();
    if findings.is_empty() {
        return diagnostics;
    }
    let mut seen = HashSet::default();
    findings
        .retain(|(finding, _)| seen.insert((finding.code, finding.site, finding.other.as_ref().map(|other| other.0))));
    let sources = module.source_map();
    let with_source = |label: String, site: Site| {
        let instruction = &resolved.functions[site.function()].code[programs.step(site).instruction];
        match sources.location(instruction) {
            Some(source) if source.line() > 0 => format!("{label} ({})", printable(&format!("{source:#}"))),
            _ => label,
        }
    };
    for (Finding { code, site, message, label, other, help }, block) in findings {
        let span = programs.step(site).span;
        let mut warning = Diagnostic::new(code, span, message).into_warning().label(with_source(label, site));
        if let Some((site, label)) = other {
            warning = warning.related_to(programs.step(site).span, with_source(label, site));
        }
        if let Some(block) = block {
            warning = warning.with_note(format!("in a block of {block} threads"));
        }
        diagnostics.push(warning.with_help(help));
    }
    diagnostics.located(module.source())
}

#[cfg_attr(not(feature = "parallel"), expect(unused_variables))]
fn map_all<'a, T: Sync, U: Send>(all: &'a [T], parallel: bool, job: impl Fn(&'a T) -> U + Sync + Send) -> Vec<U> {
    #[cfg(feature = "parallel")]
    if parallel {
        use rayon::prelude::*;
        return all.par_iter().with_max_len(1).map(job).collect();
    }
    all.iter().map(job).collect()
}
