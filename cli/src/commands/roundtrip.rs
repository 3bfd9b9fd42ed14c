//! `ptxtool roundtrip`

use ptx_instr::spec::Spec;
use ptx_instr::{Module, PtxUnparser};

use crate::args::Roundtrip;
use crate::io::batch;
use crate::io::input::Input;
use crate::io::output::Output;
use crate::parse;
use crate::render::diff;
use crate::render::report::{Outcome, Report, Status};
use crate::render::style::{BAD, GOOD, Palette, Palettes, counted};

/// A module that came through.
struct Verified {
    module: Module,
    /// Its text from the tree alone.
    printed: String,
}

pub fn run(args: &Roundtrip, spec: &Spec, output: &mut Output) -> Outcome {
    let palettes = output.palettes;
    if args.print {
        batch::for_each(&args.input.paths, output, |input| {
            let verified = verify(input, spec, palettes.messages)?;
            Ok(Report::result(verified.printed))
        })?;
        return Ok(Report::default());
    }
    let totals = batch::for_each(&args.input.paths, output, |input| Ok(verdict(input, spec, palettes)))?;
    let passed = totals.files - totals.failed;
    Ok(Report::result(format!("roundtrip: {passed} passed, {} failed\n", totals.failed)))
}

fn verdict(input: &Input, spec: &Spec, palettes: Palettes) -> Report {
    match verify(input, spec, palettes.messages) {
        Ok(Verified { module, .. }) => {
            let in_functions: usize = module.functions().map(|function| function.statements().count()).sum();
            let statements = counted(module.items.len() + in_functions, "statement");
            Report::result(format!("{}    {} ({statements})\n", palettes.result.paint(GOOD, "ok"), input.name))
        }
        Err(failure) => {
            let line = format!("{}  {}\n", palettes.result.paint(BAD, "FAIL"), input.name);
            Report { result: line.into(), ..failure }
        }
    }
}

fn verify(input: &Input, spec: &Spec, palette: Palette) -> Result<Verified, Report> {
    let fail = |what: &str, details: String| {
        Report::error(Status::FaultyInput, palette, format_args!("{}: {what}\n{details}", input.name))
    };
    let source = input.read(palette)?;
    let module = parse::module(&source, spec).map_err(|error| Report::parse_error(&input.name, &error, palette))?;

    let printed = module.to_ptx();
    match parse::module(&printed, spec) {
        Ok(reparsed) if reparsed == module => {}
        Ok(reparsed) => {
            let difference = diff::unified(&input.name, printed.as_bytes(), reparsed.to_ptx().as_bytes(), palette);
            return Err(fail("the text printed from the tree parses to another tree", difference));
        }
        Err(error) => {
            let faults = Report::parse_error("<printed>", &error, palette).messages;
            return Err(fail("the text printed from the tree does not parse", faults));
        }
    }

    let preserved = module.to_bytes();
    if preserved != source {
        let difference = diff::unified(&input.name, &source, &preserved, palette);
        return Err(fail("the preserving print differs from the input", difference));
    }
    Ok(Verified { module, printed })
}
