//! `ptxtool fmt`: formats each input, and prints the result, compares it with the input, or writes it back.

use ptx_instr::lazy::LazyModule;
use ptx_instr::spec::Spec;
use ptx_instr::{Inst, load};

use crate::args::fmt::Fmt;
use crate::io::batch;
use crate::io::destination::{Destination, write_error};
use crate::io::input::Input;
use crate::io::output::Output;
use crate::io::search::Wanted;
use crate::render::diff;
use crate::render::report::{Outcome, Report, Status};
use crate::render::style::{Palette, Palettes};

pub fn run(args: &Fmt, spec: &Spec, output: &mut Output) -> Outcome {
    let palettes = output.palettes;
    if args.write {
        batch::for_each_file(&args.input.paths, Wanted::VisiblePtx, output, |input| {
            rewrite(input, spec, palettes.messages)
        })?;
        return Ok(Report::default());
    }
    let job = |input: &Input| {
        if args.check {
            compare(input, spec, palettes)
        } else {
            format(input, &input.skim(spec, palettes.messages)?, palettes.messages).map(Report::result)
        }
    };
    let files = batch::find_files(&args.input.paths, Wanted::VisiblePtx, output)?;
    batch::collect_from_files(files, &args.input.selection, output, |_| {}, |input| Ok(((), job(input)?)))?;
    Ok(Report::default())
}

fn format(input: &Input, module: &LazyModule<Inst>, palette: Palette) -> Result<Vec<u8>, Report> {
    module.format().map_err(|error| input.parse_error(&error, palette))
}

/// `--check`: the report has a diff, and fails, if formatting would change the input.
fn compare(input: &Input, spec: &Spec, palettes: Palettes) -> Outcome {
    let module = input.skim(spec, palettes.messages)?;
    let formatted = format(input, &module, palettes.messages)?;
    if formatted == module.as_bytes() {
        return Ok(Report::default());
    }
    let difference = diff::unified(&input.name, module.as_bytes(), &formatted, palettes.result);
    Ok(Report { status: Status::InvalidInput, ..Report::result(difference) })
}

/// `--write`: replaces the input's file if formatting changes it.
fn rewrite(input: &Input, spec: &Spec, palette: Palette) -> Outcome {
    if input.is_stdin() {
        return Err(Report::error(Status::Trouble, palette, "--write needs a file, not standard input"));
    }
    let destination = Destination::resolve(&input.path);
    if destination.as_ref().is_ok_and(|destination| !destination.is_regular_file()) && !input.path.is_dir() {
        let message = format!("--write needs a regular file, and {} is a pipe, a device or a descriptor", input.name);
        return Err(Report::error(Status::Trouble, palette, message));
    }
    if load::is_binary(&input.path) {
        let message = format!(
            "will not rewrite {}: it is a binary or a listing; `ptxtool unpack` writes its PTX out",
            input.name
        );
        return Err(Report::error(Status::InvalidInput, palette, message));
    }
    let module = input.skim(spec, palette)?;
    let formatted = format(input, &module, palette)?;
    if formatted != module.as_bytes() {
        let written = destination.and_then(|destination| destination.write(&formatted));
        written.map_err(|error| write_error(&input.path, &error, palette))?;
    }
    Ok(Report::default())
}
