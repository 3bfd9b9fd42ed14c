//! `ptxtool retarget`: rewrites a module's header, or explains why the module would be invalid with the new one.

use ptx_instr::Module;
use ptx_instr::ast::{Architecture, Version};
use ptx_instr::diagnostic::{Code, Diagnostic};
use ptx_instr::edit::Choice;
use ptx_instr::spec::Spec;

use crate::args::retarget::Retarget;
use crate::io::batch;
use crate::io::output::Output;
use crate::parse;
use crate::render::report::{Outcome, Report, Status};

pub fn run(args: &Retarget, spec: &Spec, output: &mut Output) -> Outcome {
    let palette = output.palettes.messages;
    let input = batch::single(&args.input, output)?;
    let mut module = input.parse(spec, palette)?;
    let (version, target) = match (args.ptx_version, args.target) {
        (None, None) => (Choice::Lowest, Choice::Keep),
        (version, target) => (version.unwrap_or(Choice::Keep), target.unwrap_or(Choice::Keep)),
    };
    let changes = module.retarget(version, target).map_err(|error| {
        let mut report = Report::grouped_diagnostics(&input.name, error.diagnostics(), palette);
        let is_beyond_header = |it: &Diagnostic| matches!(it.code(), Code::Undeclared | Code::Redeclared);
        let may_be_valid = !error.diagnostics().iter().any(is_beyond_header);
        let advice = may_be_valid.then(|| valid_header_options(&mut module, version, target)).flatten();
        let advice = advice.map(|options| format!("; it can have `{options}`"));
        let message =
            format!("nothing is written, since {} would not be valid{}", input.name, advice.unwrap_or_default());
        report.messages += &Report::error(Status::InvalidInput, palette, message).messages;
        report
    })?;
    let warn = |change| Report::warning(palette, format!("{} may behave differently, since {change}", input.name));
    let messages = changes.into_iter().map(|change| warn(change).messages).collect();
    let text = module.to_bytes();
    parse::leave_to_exit(module);
    Ok(Report { messages, ..Report::result(text) })
}

/// The options for a header with which the module is valid, for the error's advice. They keep as much of the requested
/// `version` and `target` as they can.
fn valid_header_options(module: &mut Module, version: Choice<Version>, target: Choice<Architecture>) -> Option<String> {
    let other_version = (Choice::Lowest, target);
    let other_target = (version, Choice::Lowest);
    let [first, second] =
        if target == Choice::Keep { [other_target, other_version] } else { [other_version, other_target] };
    let mut others = [first, second, (Choice::Lowest, Choice::Lowest)].into_iter();
    others.find(|other| *other != (version, target) && module.retarget(other.0, other.1).is_ok())?;
    Some(format!("--target {} --ptx-version {}", module.target()?, module.version()?))
}
