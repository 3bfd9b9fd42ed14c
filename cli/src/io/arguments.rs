//! The arguments that name inputs.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use clap::Args;

#[derive(Args)]
pub struct Paths {
    /// PTX files, binaries, folders to search for `*.ptx`, or `-`
    #[arg(required = true, value_name = "PATH")]
    pub paths: Vec<PathBuf>,
    #[command(flatten)]
    pub selection: Selection,
}

#[derive(Args)]
pub struct OneFile {
    /// A PTX file, a binary, or `-`
    pub file: PathBuf,
    #[command(flatten)]
    pub selection: Selection,
}

// Which modules of each file to take. A PTX file is one module, with the number 1.
#[derive(Args, Clone)]
pub struct Selection {
    /// Take only the modules for this target, such as sm_90a; may be repeated
    #[arg(long = "arch", value_name = "SM", value_delimiter = ',', value_parser = parse_arch, help_heading = HEADING)]
    pub archs: Vec<String>,
    /// Take only the module with this number, as `unpack --list` shows it; may be repeated
    #[arg(long = "module", value_name = "N", value_delimiter = ',', help_heading = HEADING)]
    pub numbers: Vec<NonZeroUsize>,
    /// Also take the modules that went into device linking, as `cuobjdump -all` does
    #[arg(long, help_heading = HEADING)]
    pub unlinked: bool,
}

const HEADING: &str = "Choosing modules";

impl Selection {
    pub(super) fn takes_all(&self) -> bool {
        self.archs.is_empty() && self.numbers.is_empty()
    }

    pub(super) fn takes_number(&self, number: usize) -> bool {
        self.numbers.is_empty() || self.numbers.iter().any(|wanted| wanted.get() == number)
    }

    pub(super) fn takes_arch(&self, arch: &str) -> bool {
        self.archs.is_empty() || self.archs.iter().any(|wanted| wanted == arch)
    }

    /// `--arch sm_90 --module 3`
    pub(super) fn as_options(&self) -> String {
        let archs = self.archs.iter().map(|arch| format!("--arch {arch}"));
        let numbers = self.numbers.iter().map(|number| format!("--module {number}"));
        archs.chain(numbers).collect::<Vec<_>>().join(" ")
    }
}

/// `sm_90` for it and for `compute_90`. It need not be a target that the parser knows.
pub fn parse_arch(word: &str) -> Result<String, &'static str> {
    match word.split_once('_') {
        Some(("sm" | "compute", rest)) if is_number_and_suffix(rest) => Ok(format!("sm_{rest}")),
        _ => Err("expected a target such as sm_90 or sm_100a"),
    }
}

fn is_number_and_suffix(text: &str) -> bool {
    text.starts_with(|first: char| first.is_ascii_digit()) && text.bytes().all(|byte| byte.is_ascii_alphanumeric())
}
