//! Parsing that warns of a statement which it cannot read, and goes on.

use ptx_instr::diagnostic::{Code, Diagnostics};
use ptx_instr::lazy::LazyModule;
use ptx_instr::spec::Spec;
use ptx_instr::{Inst, Item, Module, PtxParseError};

use super::input::Input;
use crate::render::report::{Report, Status};
use crate::render::style::{Palette, counted};

const LISTED_FAULTS: usize = 5;

impl Input {
    /// The whole tree, with an `Invalid` node for each faulty statement, and the warnings.
    ///
    /// Those are a report without a result. If there are any, its status is 1.
    pub fn parse_lenient(&self, spec: &Spec, palette: Palette) -> Result<(Module, Report), Report> {
        self.skim_lenient(spec, palette, LazyModule::to_module)
    }

    /// The same for a job on the skimmed module. If that meets a fault, it runs again and sees `Invalid` nodes.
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
        if !can_go_on(&module, error.diagnostics()) {
            return Err(self.parse_error(&error, palette));
        }
        let result = job(&module).map_err(|error| self.parse_error(&error, palette))?;
        Ok((result, self.warnings(error.diagnostics(), palette)))
    }

    fn warnings(&self, faults: &Diagnostics, palette: Palette) -> Report {
        let mut messages = String::new();
        for fault in faults.iter().take(LISTED_FAULTS) {
            let place = fault.location();
            let line = format!("{}:{}:{}", self.name, place.line(), place.column());
            messages += &Report::warning(palette, format_args!("{line}: {}", fault.message())).messages;
        }
        let count = counted(faults.len() + faults.omitted(), "statement");
        let summary = format!("{}: went on past {count} that could not be read; `ptxtool check` says more", self.name);
        messages += &Report::warning(palette, summary).messages;
        Report { status: Status::FaultyInput, result: Vec::new(), messages }
    }
}

/// Whether it is a PTX module with faulty statements, and not some other file.
fn can_go_on(module: &LazyModule<Inst>, faults: &Diagnostics) -> bool {
    let is_refused = faults.iter().any(|fault| matches!(fault.code(), Code::NotPtx | Code::Limit));
    let has_valid_item = |outline: &Module| outline.items.iter().any(|it| !matches!(it, Item::Invalid(_)));
    !is_refused && module.outline().is_ok_and(has_valid_item)
}
