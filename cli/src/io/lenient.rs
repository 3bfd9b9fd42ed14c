//! Lenient parsing for the commands that can work around an invalid statement: they warn of it and go on.

use ptx_instr::diagnostic::{Code, Diagnostics};
use ptx_instr::lazy::LazyModule;
use ptx_instr::spec::Spec;
use ptx_instr::{Inst, Item, Module, PtxParseError};

use super::input::Input;
use crate::render::report::{Report, Status};
use crate::render::style::{Palette, counted};

/// At most this many invalid statements get a warning of their own.
const MAX_WARNINGS: usize = 5;

impl Input {
    /// Parses the whole tree, with an `Invalid` node for each invalid statement, and returns it with the warnings.
    ///
    /// The warnings are a report without a result. If there are any, its exit code is 1.
    pub fn parse_lenient(&self, spec: &Spec, palette: Palette) -> Result<(Module, Report), Report> {
        self.skim_lenient(spec, palette, LazyModule::to_module)
    }

    /// As [`parse_lenient`](Self::parse_lenient), for a job on the skimmed module. If `job` fails to parse the module,
    /// it runs a second time, and then sees `Invalid` nodes.
    pub fn skim_lenient<T>(
        &self,
        spec: &Spec,
        palette: Palette,
        job: impl Fn(&LazyModule<Inst>) -> Result<T, PtxParseError>,
    ) -> Result<(T, Report), Report> {
        let module = self.skim(spec, palette)?;
        let error = match job(&module) {
            Ok(result) => return Ok((result, Report::default())),
            Err(error) => error,
        };
        let module = module.lenient();
        if !is_partly_valid(&module, error.diagnostics()) {
            return Err(self.parse_error(&error, palette));
        }
        let result = job(&module).map_err(|error| self.parse_error(&error, palette))?;
        Ok((result, self.warnings(error.diagnostics(), palette)))
    }

    fn warnings(&self, diagnostics: &Diagnostics, palette: Palette) -> Report {
        let mut messages = String::new();
        for diagnostic in diagnostics.iter().take(MAX_WARNINGS) {
            let place = diagnostic.location();
            let line = format!("{}:{}:{}", self.name, place.line(), place.column());
            messages += &Report::warning(palette, format_args!("{line}: {}", diagnostic.message())).messages;
        }
        let count = counted(diagnostics.len() + diagnostics.omitted(), "statement");
        let summary = format!("{}: went on past {count} that could not be read; `ptxtool check` says more", self.name);
        messages += &Report::warning(palette, summary).messages;
        Report { status: Status::InvalidInput, result: Vec::new(), messages }
    }
}

/// Whether the text is a PTX module with some invalid statements, and not another kind of file.
fn is_partly_valid(module: &LazyModule<Inst>, diagnostics: &Diagnostics) -> bool {
    let is_refused = diagnostics.iter().any(|diagnostic| matches!(diagnostic.code(), Code::NotPtx | Code::Limit));
    let has_valid_item = |outline: &Module| outline.items.iter().any(|it| !matches!(it, Item::Invalid(_)));
    !is_refused && module.outline().is_ok_and(has_valid_item)
}
