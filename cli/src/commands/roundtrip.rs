//! `ptxtool roundtrip`

use ptx_instr::{Module, PtxUnparser};

use crate::args::Roundtrip;
use crate::input::Input;
use crate::output::Output;
use crate::report::{Report, Status};
use crate::style::{BAD, GOOD, Palette, counted};
use crate::{batch, diff};

pub fn run(args: &Roundtrip, output: &mut Output) {
    if args.print {
        batch::run(&args.input.paths, output, |input, palettes| {
            verify(input, palettes.messages).map(|(_, text)| Report::result(text))
        });
        return;
    }
    output.expect_faults();
    let totals = batch::run(&args.input.paths, output, |input, palettes| match verify(input, palettes.messages) {
        Ok((module, _)) => {
            let statements = module.items.len() + module.functions().map(|it| it.statements().count()).sum::<usize>();
            Ok(Report::result(format!(
                "{}    {} ({})\n",
                palettes.result.paint(GOOD, "ok"),
                input.name,
                counted(statements, "statement")
            )))
        }
        Err(report) => {
            Err(Report { result: format!("{}  {}\n", palettes.result.paint(BAD, "FAIL"), input.name).into(), ..report })
        }
    });
    output.show(Report::result(format!(
        "roundtrip: {} passed, {} failed\n",
        totals.files - totals.failed,
        totals.failed
    )));
}

/// The module, and its text from the tree alone.
fn verify(input: &Input, palette: Palette) -> Result<(Module, String), Report> {
    let bytes = input.read(palette)?;
    let module = ptx_instr::parse(&bytes).map_err(|error| Report::parse_error(&input.name, &error, palette))?;
    let fail = |what: &str, details: String| {
        Report::error(Status::FaultyInput, palette, format_args!("{}: {what}\n{details}", input.name))
    };
    let printed = module.to_ptx();
    match ptx_instr::parse(&printed) {
        Ok(again) if again == module => {}
        Ok(again) => {
            let difference = diff::unified(&input.name, printed.as_bytes(), again.to_ptx().as_bytes(), palette);
            return Err(fail("the text printed from the tree parses to another tree", difference));
        }
        Err(error) => {
            return Err(fail(
                "the text printed from the tree does not parse",
                Report::parse_error("<printed>", &error, palette).messages,
            ));
        }
    }
    let preserved = module.to_bytes();
    if preserved != bytes {
        return Err(fail(
            "the preserving print differs from the input",
            diff::unified(&input.name, &bytes, &preserved, palette),
        ));
    }
    Ok((module, printed))
}
