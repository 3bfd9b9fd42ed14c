//! `ptxtool unpack`: lists the modules of a binary, or writes each to a file in a folder.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::{fs, io};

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
    let Modules { inputs, unlinked, .. } = batch::modules_of_file(&args.input, output)?;
    if let [only] = &inputs[..]
        && only.embedded().is_none()
    {
        return Err(not_a_binary(only, palette));
    }
    let (modules, refused): (Vec<_>, Vec<_>) = inputs.into_iter().partition(|input| input.embedded().is_some());
    for refusal in refused.iter().filter_map(Input::error) {
        output.show(refusal.report(palette));
    }
    if modules.is_empty() {
        return Ok(Report::default());
    }
    let mut result = match folder {
        Some(folder) => write_all(modules, folder, args.force, output)?,
        None => choices::module_table("", &modules, output.palettes.result),
    };
    if unlinked > 0 {
        result += &format!("--unlinked adds {} from before device linking\n", counted(unlinked, "module"));
    }
    Ok(Report::result(result))
}

fn not_a_binary(input: &Input, palette: Palette) -> Report {
    input.read(palette).err().unwrap_or_else(|| {
        let message = format!("{} is not a fatbin, ELF or PE file, static archive or cuobjdump listing", input.name);
        Report::error(Status::InvalidInput, palette, message)
    })
}

/// The outcome of writing one module.
enum Unpacked {
    /// The module's file now holds its text, of this many bytes. The file may have held that text already.
    Written(usize),
    /// A file with other content is at this path, and was kept.
    Blocked(PathBuf),
}

/// Writes `modules` into `folder`, and returns the summary line.
fn write_all(modules: Vec<Input>, folder: &Path, force: bool, output: &mut Output) -> Result<String, Report> {
    let palette = output.palettes.messages;
    fs::create_dir_all(folder).map_err(|error| write_error(folder, &error, palette))?;
    let job = |module: &Input| Ok((write(module, folder, force, palette)?, Report::default()));
    let (mut sizes, mut blocked) = (Vec::new(), Vec::new());
    for unpacked in batch::collect_from(modules, output, job).0 {
        match unpacked {
            Unpacked::Written(size) => sizes.push(size),
            Unpacked::Blocked(path) => blocked.push(printable_path(&path)),
        }
    }
    if !blocked.is_empty() {
        let paths = choices::enumeration(&blocked.iter().map(String::as_str).collect::<Vec<_>>());
        let files = counted(blocked.len(), "existing file");
        let message =
            format!("will not replace {files} with other content: {paths}; choose another folder, or --force");
        output.show(Report::error(Status::Trouble, palette, message));
    }
    let bytes = counted(sizes.iter().sum(), "byte");
    Ok(format!("wrote {} to {}, {bytes} in all\n", counted(sizes.len(), "module"), printable_path(folder)))
}

fn write(module: &Input, folder: &Path, force: bool, palette: Palette) -> Result<Unpacked, Report> {
    let path = folder.join(file_name(module));
    if module.is_at(&path) {
        let message = format!("will not write to {}: it is the input; choose another folder", printable_path(&path));
        return Err(Report::error(Status::Trouble, palette, message));
    }
    let text = module.read(palette)?;
    let has_same_size = fs::metadata(&path).is_ok_and(|old| old.is_file() && old.len() == text.len() as u64);
    if has_same_size && fs::read(&path).is_ok_and(|old| old == text) {
        return Ok(Unpacked::Written(text.len()));
    }
    match replace::create_file(&path, &text, force) {
        Ok(()) => Ok(Unpacked::Written(text.len())),
        Err(error) if error.kind() == io::ErrorKind::AlreadyExists => Ok(Unpacked::Blocked(path)),
        Err(error) => Err(write_error(&path, &error, palette)),
    }
}

/// A name like those of `cuobjdump -xptx`, but with no text from inside the binary.
fn file_name(module: &Input) -> OsString {
    let embedded = module.embedded().expect("it is a module in a binary");
    // The last part of `libx.so.12` is a version, which tells it from `libx.so.13`, and not an extension.
    let has_version = module.path.extension().is_some_and(|it| it.as_encoded_bytes().iter().all(u8::is_ascii_digit));
    let stem = if has_version { module.path.file_name() } else { module.path.file_stem() };
    let mut name = if module.is_stdin() { "stdin".into() } else { stem.unwrap_or_default().to_owned() };
    name.push(format!(".{}.{}.ptx", embedded.number(), embedded.arch()));
    name
}
