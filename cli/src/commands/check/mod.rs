//! `ptxtool check`: runs the checker on each PTX input, and the checks of inline `asm` on each source file.
//!
//! [`crate::reporting`] finds the inputs and shows the diagnostics. `inline` reads the source files.

mod inline;

use ptx_instr::check::{Mode, Options};
use ptx_instr::diagnostic::Warnings;
use ptx_instr::spec::Spec;

use crate::args::check::{Check, Define};
use crate::io::input::Input;
use crate::io::output::Output;
use crate::io::search::Wanted;
use crate::render::report::Outcome;
use crate::reporting::Reporter;

pub fn run(args: &Check, spec: &Spec, output: &mut Output) -> Outcome {
    let palette = output.palettes.messages;
    let reporter = Reporter::new("check", &args.reporting, output)?;
    let settings = Settings::new(args, &reporter);
    let reads_sources = args.inline || reporter.is_whole_project() && !args.syntax_only;
    let mut files = reporter.files(if reads_sources { Wanted::PtxAndSource } else { Wanted::Ptx }, output)?;
    files.may_be_binaries = !args.inline;

    let sources = inline::Sources::new(&settings, &files.inputs);
    reporter.add_found_files(&mut files, &sources.included_files(), output)?;
    let diagnose = |input: &Input| {
        if let Some(language) = sources.language_of(input) {
            return sources.check(input, language, spec, palette);
        }
        let module = input.skim(spec, palette)?;
        Ok(if args.syntax_only { module.check_syntax() } else { module.check_with(settings.options) })
    };
    reporter.run(files, output, diagnose, || sources.summary())
}

/// How to check each input: the command line, merged with the project's settings.
struct Settings {
    options: Options,
    /// The project's macros and then those of `-D`, so that the last one of a name counts.
    defines: Vec<Define>,
    inline: bool,
    syntax_only: bool,
    show_skipped: bool,
}

impl Settings {
    fn new(args: &Check, reporter: &Reporter) -> Self {
        let config = reporter.config();
        let mut options = Options::default();
        options.version = args.ptx_version.or(config.ptx_version);
        options.target = args.target.or(config.target);
        options.mode = match (args.whole_program, args.relocatable) {
            (true, _) => Some(Mode::WholeProgram),
            (_, true) => Some(Mode::Relocatable),
            _ => config.mode,
        };
        options.warnings = reporter.warnings(Warnings::WRONG_CODE);
        options.keep_all_faults = reporter.has_baseline();
        let defines = config.define.iter().chain(&args.defines).cloned().collect();
        Self { options, defines, inline: args.inline, syntax_only: args.syntax_only, show_skipped: args.show_skipped }
    }
}
