//! [`Output`], through which every command delivers its result and messages, and which adds them up to the exit code.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anstream::AutoStream;
use anstream::stream::{AsLockedWrite, RawStream};
use clap::ColorChoice;

use super::destination::{Destination, write_error};
use super::identity::FileIdentity;
use super::input::Input;
use super::search::LeftOut;
use crate::render::report::{Report, Status};
use crate::render::style::{Palette, Palettes, printable_path};

/// What a command's result is, which decides when it may be written.
#[derive(Clone, Copy, PartialEq)]
pub enum Product {
    /// The input's PTX, rewritten. Only this kind of result may replace the input.
    Ptx,
    /// A report about the inputs. Only this kind of result is complete, and is written, even if an input is invalid.
    Report,
    /// Any other result, which is written only if all went well, and never over an input.
    Other,
}

/// The destination of one run. Results for a file are collected, and written at the end if the run succeeds.
pub struct Output {
    pub palettes: Palettes,
    product: Product,
    /// `None` for standard output.
    file: Option<OutputFile>,
    /// Whether writing the result has failed, as it does on a closed pipe. Work on further inputs then stops.
    is_cut_short: bool,
    status: Status,
    /// The files that searches of folders have left out, until a summary has mentioned them.
    pub(super) left_out: LeftOut,
}

/// The argument of `-o`, and what will go into it.
struct OutputFile {
    path: PathBuf,
    destination: io::Result<Destination>,
    content: Vec<u8>,
}

impl Output {
    pub fn new(path: Option<&Path>, color: ColorChoice, product: Product) -> Self {
        let mut palettes =
            Palettes { result: palette_for(&io::stdout(), color), messages: palette_for(&io::stderr(), color) };
        let mut file = None;
        if let Some(path) = path
            && path != Path::new("-")
        {
            palettes.result.is_colored = color == ColorChoice::Always;
            // The path is resolved now, while `/dev/fd/3` cannot mean a file that we opened ourselves.
            let destination = Destination::resolve(path);
            file = Some(OutputFile { path: path.into(), destination, content: Vec::new() });
        }
        Self { palettes, product, file, is_cut_short: false, status: Status::Good, left_out: LeftOut::default() }
    }

    /// Refuses a run whose result would damage one of `inputs`, which are all that the run reads. A single PTX file may
    /// be replaced by its own rewritten text.
    pub(super) fn refuse_damaging(&self, inputs: &[Input]) -> Result<(), Report> {
        let is_rewrite = self.product == Product::Ptx
            && inputs.len() == 1
            && self.file.as_ref().is_some_and(|file| file.destination.as_ref().is_ok_and(Destination::is_regular_file));
        if is_rewrite { Ok(()) } else { self.refuse_writing_into(inputs) }
    }

    /// Refuses a run whose result would go into one of `inputs`, with no exception.
    pub(super) fn refuse_writing_into(&self, inputs: &[Input]) -> Result<(), Report> {
        let written = match &self.file {
            None => FileIdentity::of_stdout(),
            Some(file) => file.destination.as_ref().ok().and_then(Destination::identity),
        };
        if written.is_none() {
            return Ok(());
        }
        let Some(input) = inputs.iter().find(|input| input.identity() == written) else { return Ok(()) };
        let target = self.file.as_ref().map_or("standard output".into(), |file| printable_path(&file.path));
        let message = format!("will not write to {target}: it is the input {}; choose another file", input.name);
        Err(Report::error(Status::Trouble, self.palettes.messages, message))
    }

    pub(super) fn is_cut_short(&self) -> bool {
        self.is_cut_short
    }

    /// The line that says which files of the folders were left out, for a command that has a summary to put it in.
    ///
    /// If no command takes the line, it is shown on standard error at the end.
    pub fn take_left_out(&mut self) -> String {
        std::mem::take(&mut self.left_out).to_string()
    }

    fn show_last(&mut self, last: Report) {
        self.show(last);
        let messages = self.take_left_out();
        self.show(Report { messages, ..Report::default() });
    }

    /// Shows a report's messages, adds its result to the output, and raises the exit code to its status.
    pub fn show(&mut self, report: Report) {
        self.status = self.status.max(report.status);
        // Where messages cannot be written, the exit code is left to tell of a failure.
        let _ = write_to(io::stderr().lock(), self.palettes.messages, report.messages.as_bytes());
        if let Some(file) = &mut self.file {
            // One large result is moved, not copied.
            if file.content.is_empty() {
                file.content = report.result;
            } else {
                file.content.extend(report.result);
            }
        } else if !self.is_cut_short
            && !report.result.is_empty()
            && let Err(error) = write_to_stdout(self.palettes.result, &report.result)
        {
            self.cut_short(Path::new("the output"), &error);
        }
    }

    /// Ends a run that was not stopped. The `-o` file is written if the result is complete, which it is if no input has
    /// failed.
    ///
    /// `last` does not count as a failed input, whatever its status. But PTX that was made despite errors replaces no
    /// existing file.
    pub fn finish(mut self, last: Report) -> Status {
        let is_complete = self.status == Status::Good || self.product == Product::Report;
        self.show_last(last);
        if is_complete && let Some(OutputFile { path, destination, content }) = self.file.take() {
            let would_replace = destination.as_ref().is_ok_and(Destination::is_regular_file) && path.exists();
            if would_replace && self.status != Status::Good && self.product != Product::Report {
                let path = printable_path(&path);
                let message = format!("will not replace {path}, since the input has errors; choose a new file");
                let refusal = Report::error(Status::InvalidInput, self.palettes.messages, message);
                return self.abandon(refusal);
            }
            let written = destination.and_then(|destination| destination.write(&content));
            if let Err(error) = written {
                self.cut_short(&path, &error);
            }
        }
        self.status
    }

    /// Ends a run that stopped early. The `-o` file is left alone.
    pub fn abandon(mut self, failure: Report) -> Status {
        self.show_last(failure);
        self.status
    }

    fn cut_short(&mut self, target: &Path, error: &io::Error) {
        self.is_cut_short = true;
        if error.kind() != io::ErrorKind::BrokenPipe {
            self.show(write_error(target, error, self.palettes.messages));
        } else if self.status == Status::Good {
            // The reader left on purpose and needs no message, but what was not done is not a success.
            self.status = Status::Trouble;
        }
    }
}

fn palette_for(stream: &impl RawStream, color: ColorChoice) -> Palette {
    let is_colored = match color {
        ColorChoice::Always => true,
        ColorChoice::Never => false,
        ColorChoice::Auto => AutoStream::choice(stream) != anstream::ColorChoice::Never,
    };
    Palette { is_colored }
}

/// Writes through a duplicate of the descriptor, since `io::stdout` reports success where the descriptor is not open
/// for writing.
#[cfg(unix)]
fn write_to_stdout(palette: Palette, bytes: &[u8]) -> io::Result<()> {
    let copy = std::os::fd::AsFd::as_fd(&io::stdout()).try_clone_to_owned()?;
    write_to(std::fs::File::from(copy), palette, bytes)
}

#[cfg(not(unix))]
fn write_to_stdout(palette: Palette, bytes: &[u8]) -> io::Result<()> {
    write_to(io::stdout().lock(), palette, bytes)
}

fn write_to(stream: impl RawStream + AsLockedWrite, palette: Palette, bytes: &[u8]) -> io::Result<()> {
    // `AlwaysAnsi` passes bytes through. Stripping would also change the comments in printed PTX.
    let choice = if palette.is_colored { anstream::ColorChoice::Always } else { anstream::ColorChoice::AlwaysAnsi };
    let mut stream = AutoStream::new(stream, choice);
    stream.write_all(bytes)?;
    stream.flush()
}
