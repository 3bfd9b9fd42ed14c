//! Where results and messages go. A file is replaced whole or not at all.

use std::fs;
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use anstream::AutoStream;
use clap::ColorChoice;

use crate::report::{Report, Status};
use crate::style::{Palette, Palettes, printable};

pub struct Output {
    pub palettes: Palettes,
    /// The `-o` file, and what will go into it.
    file: Option<(PathBuf, Vec<u8>)>,
    /// Whether the result is about faults, and so is complete although an input has some.
    reports_faults: bool,
    is_closed: bool,
    status: Status,
}

impl Output {
    pub fn new(file: Option<PathBuf>, color: ColorChoice) -> Self {
        let file = file.filter(|path| path != Path::new("-")).map(|path| (path, Vec::new()));
        let palette = |automatic: anstream::ColorChoice| Palette {
            is_colored: color == ColorChoice::Always
                || (color == ColorChoice::Auto && automatic != anstream::ColorChoice::Never),
        };
        let result =
            palette(if file.is_some() { anstream::ColorChoice::Never } else { AutoStream::choice(&io::stdout()) });
        let palettes = Palettes { result, messages: palette(AutoStream::choice(&io::stderr())) };
        Self { palettes, file, reports_faults: false, is_closed: false, status: Status::Good }
    }

    /// Has the `-o` file written even if an input is at fault.
    pub fn expect_faults(&mut self) {
        self.reports_faults = true;
    }

    /// Whether nobody reads the result any more.
    pub fn is_closed(&self) -> bool {
        self.is_closed
    }

    pub fn has_terminal(&self) -> bool {
        io::stderr().is_terminal()
    }

    pub fn show(&mut self, report: impl Into<Outcome>) {
        let Outcome(Report { status, result, messages }) = report.into();
        self.status = self.status.max(status);
        // Where messages cannot be written, there is nobody left to tell.
        let _ = write_to(io::stderr().lock(), self.palettes.messages, messages.as_bytes());
        match &mut self.file {
            Some((_, content)) => content.extend(result),
            None if self.is_closed => {}
            None => {
                if let Err(error) = write_to(io::stdout().lock(), self.palettes.result, &result) {
                    self.is_closed = true;
                    if error.kind() != io::ErrorKind::BrokenPipe {
                        self.show(Report::error(
                            Status::Trouble,
                            self.palettes.messages,
                            format_args!("cannot write the output: {error}"),
                        ));
                    }
                }
            }
        }
    }

    pub fn finish(mut self) -> Status {
        if let Some((path, content)) = self.file.take().filter(|_| self.status == Status::Good || self.reports_faults) {
            self.show(replace_file(&path, &content, self.palettes.messages));
        }
        self.status
    }
}

/// A report, whether its command went through or stopped early with `?`.
pub struct Outcome(pub Report);

impl From<Report> for Outcome {
    fn from(report: Report) -> Self {
        Self(report)
    }
}

impl From<Result<Report, Report>> for Outcome {
    fn from(outcome: Result<Report, Report>) -> Self {
        Self(outcome.unwrap_or_else(|failure| failure))
    }
}

fn write_to(
    stream: impl anstream::stream::RawStream + anstream::stream::AsLockedWrite,
    palette: Palette,
    bytes: &[u8],
) -> io::Result<()> {
    // `AlwaysAnsi` passes bytes through. Stripping would also change the comments in printed PTX.
    let mut stream = AutoStream::new(
        stream,
        if palette.is_colored { anstream::ColorChoice::Always } else { anstream::ColorChoice::AlwaysAnsi },
    );
    stream.write_all(bytes).and_then(|()| stream.flush())
}

pub fn replace_file(path: &Path, content: &[u8], palette: Palette) -> Report {
    let fail = |error| {
        Report::error(
            Status::Trouble,
            palette,
            format_args!("cannot write {}: {error}", printable(&path.to_string_lossy())),
        )
    };
    replace_atomically(path, content).map_or_else(fail, |()| Report::default())
}

fn replace_atomically(path: &Path, content: &[u8]) -> io::Result<()> {
    let existing = fs::metadata(path).ok();
    // A device or a pipe cannot be replaced, only written to.
    if existing.as_ref().is_some_and(|it| !it.is_file()) {
        return fs::write(path, content);
    }
    if existing.as_ref().is_some_and(|it| it.permissions().readonly()) {
        return Err(io::Error::new(io::ErrorKind::PermissionDenied, "the file is read-only"));
    }
    // Through a link, so that it stays one.
    let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    let create = |temporary: &Path| fs::File::create_new(temporary);
    let mut temporary = tempfile::Builder::new().make_in(path.parent().unwrap_or(&path), create)?;
    if let Some(existing) = existing {
        temporary.as_file().set_permissions(existing.permissions())?;
    }
    temporary.as_file_mut().write_all(content)?;
    temporary.as_file().sync_all()?;
    temporary.persist(path).map(drop).map_err(|failure| failure.error)
}
