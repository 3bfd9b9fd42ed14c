//! `ptxtool roundtrip`: verifies that each input prints back from its tree without loss, and shows where it does not.

use ptx_instr::Inst;
use ptx_instr::lazy::{RoundTripError, StreamedRoundTrip};
use ptx_instr::spec::Spec;

use crate::args::roundtrip::Roundtrip;
use crate::io::batch;
use crate::io::input::Input;
use crate::io::output::Output;
use crate::render::diff;
use crate::render::report::{Outcome, Report, Status};
use crate::render::style::{BAD, GOOD, Palette, Palettes, counted};

pub fn run(args: &Roundtrip, spec: &Spec, output: &mut Output) -> Outcome {
    let palettes = output.palettes;
    if args.print {
        batch::for_each(&args.input, output, |input| {
            let mut printed = String::new();
            verify(input, spec, palettes.messages, |piece| printed.push_str(piece))?;
            Ok(Report::result(printed))
        })?;
        return Ok(Report::default());
    }
    let totals = batch::for_each(&args.input, output, |input| Ok(verdict(input, spec, palettes)))?;
    let passed = totals.files - totals.failed;
    Ok(Report::result(format!("roundtrip: {passed} passed, {} failed\n{}", totals.failed, output.take_left_out())))
}

/// The `ok` or `FAIL` line of one input, with the diagnostics of a failure.
fn verdict(input: &Input, spec: &Spec, palettes: Palettes) -> Report {
    match streamed(input, spec).map_or_else(|| verify(input, spec, palettes.messages, |_| {}), Ok) {
        Ok(count) => {
            let statements = counted(count, "statement");
            Report::result(format!("{}    {} ({statements})\n", palettes.result.paint(GOOD, "ok"), input.name))
        }
        Err(failure) => {
            let line = format!("{}  {}\n", palettes.result.paint(BAD, "FAIL"), input.name);
            Report { result: line.into(), ..failure }
        }
    }
}

/// The number of statements, if the input is a large file that passes when it is read in pieces.
fn streamed(input: &Input, spec: &Spec) -> Option<usize> {
    StreamedRoundTrip::<Inst>::new(spec).parallel().prove(input.open_if_large()?)
}

/// Runs the round trip, hands each piece of the printed text to `printed`, and returns the number of statements.
fn verify(input: &Input, spec: &Spec, palette: Palette, printed: impl FnMut(&str) + Send) -> Result<usize, Report> {
    input.skim(spec, palette)?.round_trip(printed).map_err(|error| failure(input, &error, palette))
}

fn failure(input: &Input, error: &RoundTripError, palette: Palette) -> Report {
    let lines = |old: &str, new: &str| {
        diff::unified(&input.name, format!("{old}\n").as_bytes(), format!("{new}\n").as_bytes(), palette)
    };
    let details = match error {
        RoundTripError::Source(error) => return input.parse_error(error, palette),
        RoundTripError::Unreadable(error) => Report::parse_error("<printed>", error, palette).messages,
        RoundTripError::Changed { printed, reprinted, .. } => lines(printed, reprinted),
        RoundTripError::Differs { source, printed, .. } => lines(source, printed),
        _ => String::new(),
    };
    Report::error(Status::InvalidInput, palette, format_args!("{}: {error}\n{details}", input.name))
}
