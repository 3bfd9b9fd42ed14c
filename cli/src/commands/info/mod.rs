//! `ptxtool info`: gathers the figures of each kernel into a `summary` for each module, and shows those in `details` or
//! as `lines` of a table. The details include the table of `loops`.

mod details;
mod lines;
mod loops;
mod summary;

use ptx_instr::ast::Architecture;
use ptx_instr::figures::{self, Column, Options};
use ptx_instr::lazy::LazyModule;
use ptx_instr::spec::Spec;
use ptx_instr::{Inst, PtxParseError};

use crate::args::info::{Info, InfoFormat};
use crate::io::batch;
use crate::io::input::Input;
use crate::io::output::Output;
use crate::render::json;
use crate::render::kernel_name::{self, Choice};
use crate::render::report::{Outcome, Report, Status};
use summary::Summary;

/// With more kernels than this, the default is the table, since the details would scroll by unread.
const MAX_IN_DETAIL: usize = 20;

pub fn run(args: &Info, spec: &Spec, output: &mut Output) -> Outcome {
    let palettes = output.palettes;
    let refuse = |status, message: &str| Report::error(status, palettes.messages, message);
    match args.format() {
        InfoFormat::Csv if args.details => return Err(refuse(Status::Trouble, "a CSV has no room for `--details`")),
        InfoFormat::Json if !args.columns.is_empty() => {
            return Err(refuse(
                Status::Trouble,
                "JSON has all figures; `--columns` is for the formats `human` and `csv`",
            ));
        }
        _ => {}
    }
    if let Some(Err(error)) = args.target.map(|gpu| figures::check_gpu(gpu, None)) {
        return Err(refuse(Status::Trouble, &error.to_string()));
    }
    let summaries = match &args.kernel {
        None => {
            let job = |input: &Input| input.skim_lenient(spec, palettes.messages, |module| of_all(args, input, module));
            batch::collect(&args.input, output, job)?.0
        }
        Some(wanted) => {
            let job =
                |input: &Input| input.skim_lenient(spec, palettes.messages, |it| of_chosen(args, wanted, input, it));
            let (modules, totals) = batch::collect(&args.input, output, job)?;
            if totals.failed > 0 && modules.is_empty() {
                return Err(Report::default());
            }
            let closest = kernel_name::closest(modules, &args.input.paths, wanted);
            closest.map_err(|message| refuse(Status::InvalidInput, &message))?.into_iter().flatten().collect()
        }
    };
    // Without a summary, every input has failed, and its error has been shown.
    let Some(first) = summaries.first() else { return Err(Report::default()) };

    if let Some(problem) = args.target.and_then(|gpu| cannot_run(gpu, &summaries)) {
        return Err(refuse(Status::InvalidInput, &problem));
    }

    let is_one_file = is_one_file(args, first.module.is_some());
    let kernels = summaries.iter().map(|summary| summary.kernels.len()).sum();
    if !shows_details(args, is_one_file, kernels) {
        return Ok(Report::result(lines::render(args, &summaries, palettes.result)));
    }
    Ok(Report::result(match args.format() {
        InfoFormat::Json if is_one_file => serde_json::to_string_pretty(first).expect("all keys are strings") + "\n",
        InfoFormat::Json => summaries.iter().map(json::line).collect(),
        _ => summaries.iter().map(|summary| details::render(summary, palettes.result)).collect::<Vec<_>>().join("\n"),
    }))
}

/// The message for the first module that `gpu` cannot run. Such a module has no parameter offsets on that GPU.
fn cannot_run(gpu: Architecture, summaries: &[Summary]) -> Option<String> {
    summaries.iter().find_map(|summary| {
        let error = figures::check_gpu(gpu, summary.target?.architecture()).err()?;
        let advice = if summaries.len() > 1 { "; choose modules with `--arch`" } else { "" };
        Some(format!("{}: {error}{advice}", summary.file))
    })
}

/// The summary of all kernels of a module. Control flow is analysed only if the output needs it.
fn of_all(args: &Info, input: &Input, module: &LazyModule<Inst>) -> Result<Summary, PtxParseError> {
    let kernels = module.outline()?.kernels().count();
    let mut options = Options::default();
    options.skip_flow = args.format() != InfoFormat::Json
        && !shows_details(args, is_one_file(args, input.embedded().is_some()), kernels)
        && !lines::columns(args).iter().chain(lines::criteria(args)).any(Column::needs_flow);
    Summary::new(input, module, options, args.target, |_| true)
}

/// The summary of the kernels that fit `wanted`. A module without such a kernel is only skimmed, and has no summary.
fn of_chosen(
    args: &Info,
    wanted: &str,
    input: &Input,
    module: &LazyModule<Inst>,
) -> Result<(Choice, Option<Summary>), PtxParseError> {
    let choice = Choice::in_module(module.outline()?, wanted);
    let summary =
        choice.fit.map(|_| Summary::new(input, module, Options::default(), args.target, |name| choice.takes(name)));
    Ok((choice, summary.transpose()?))
}

/// Whether the input is one file of PTX text. The arguments decide this and not the number of modules found, so that a
/// script always gets the same shape of JSON.
fn is_one_file(args: &Info, is_binary: bool) -> bool {
    !is_binary && matches!(&args.input.paths[..], [only] if !only.is_dir())
}

fn shows_details(args: &Info, is_one_file: bool, kernels: usize) -> bool {
    if args.table || args.top.is_some() || !args.columns.is_empty() || lines::criteria(args).next().is_some() {
        return false;
    }
    match args.format() {
        _ if args.details => true,
        InfoFormat::Human => (is_one_file || args.kernel.is_some()) && kernels <= MAX_IN_DETAIL,
        InfoFormat::Json => is_one_file,
        InfoFormat::Csv => false,
    }
}
