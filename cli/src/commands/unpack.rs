//! `ptxtool unpack`

use std::fs;
use std::path::Path;

use crate::args::unpack::Unpack;
use crate::io::destination::write_error;
use crate::io::input::Input;
use crate::io::modules::Modules;
use crate::io::output::Output;
use crate::io::{batch, choices, replace};
use crate::render::report::{Outcome, Report, Status};
use crate::render::style::{Palette, counted, printable_path};

pub fn run(args: &Unpack, folder: Option<&Path>, output: &mut Output) -> Outcome {
    let palette = output.palettes.messages;
    let folder = match folder {
        _ if args.list => None,
        Some(folder) if folder != Path::new("-") => Some(folder),
        _ => return Err(Report::error(Status::Trouble, palette, "unpack needs a folder, `-o DIR`, or else `--list`")),
    };
    let Modules { inputs, unlinked, is_binary, .. } = batch::modules_of_file(&args.input, output)?;
    if !is_binary {
        return Err(not_a_binary(&inputs[0], palette));
    }
    let (modules, refused): (Vec<_>, Vec<_>) = inputs.into_iter().partition(|input| input.place().is_some());
    for refusal in refused.iter().filter_map(Input::refusal) {
        output.show(refusal.report(palette));
    }
    if modules.is_empty() {
        return Ok(Report::default());
    }
    let mut result = match folder {
        Some(folder) => write_all(modules, folder, output)?,
        None => choices::module_table("", &modules, output.palettes.result),
    };
    if unlinked > 0 {
        result += &format!("--unlinked adds {} from before device linking\n", counted(unlinked, "module"));
    }
    Ok(Report::result(result))
}

fn not_a_binary(input: &Input, palette: Palette) -> Report {
    input.read(palette).err().unwrap_or_else(|| {
        let message = format!("{} is no fatbin, ELF or PE file, static archive or cuobjdump listing", input.name);
        Report::error(Status::FaultyInput, palette, message)
    })
}

/// Gives the line that sums it up.
fn write_all(modules: Vec<Input>, folder: &Path, output: &mut Output) -> Result<String, Report> {
    let palette = output.palettes.messages;
    fs::create_dir_all(folder).map_err(|error| write_error(folder, &error, palette))?;
    let (sizes, _) =
        batch::collect_from(modules, output, |module| Ok((write(module, folder, palette)?, Report::default())));
    let bytes = counted(sizes.iter().sum(), "byte");
    Ok(format!("wrote {} to {}, {bytes} in all\n", counted(sizes.len(), "module"), printable_path(folder)))
}

/// Gives the module's size. Its name is like those of `cuobjdump -xptx`, but has no text from the binary.
fn write(module: &Input, folder: &Path, palette: Palette) -> Result<usize, Report> {
    let place = module.place().expect("it is a module in a binary");
    let mut name =
        if module.is_stdin() { "stdin".into() } else { module.path.file_stem().unwrap_or_default().to_owned() };
    name.push(format!(".{}.{}.ptx", place.number, place.arch));
    let path = folder.join(name);
    if module.is_at(&path) {
        let message = format!("will not write to {}: it is the input; choose another folder", printable_path(&path));
        return Err(Report::error(Status::Trouble, palette, message));
    }
    let text = module.read(palette)?;
    replace::create_file(&path, &text).map_err(|error| write_error(&path, &error, palette))?;
    Ok(text.len())
}
