//! The command-line arguments that name inputs and choose among their modules, which most subcommands share.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use clap::Args;
use ptx_instr::load::{self, TargetName};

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
    #[arg(long = "arch", value_name = "SM", value_delimiter = ',', help_heading = HEADING)]
    pub targets: Vec<TargetName>,
    /// Take only the module with this number, as `unpack --list` shows it; may be repeated
    #[arg(long = "module", value_name = "N", value_delimiter = ',', help_heading = HEADING)]
    pub numbers: Vec<NonZeroUsize>,
    /// Also take the modules that went into device linking, as `cuobjdump -all` does
    #[arg(long, help_heading = HEADING)]
    pub unlinked: bool,
}

const HEADING: &str = "Choosing modules";

impl Selection {
    /// The same choice in the library's terms.
    pub(super) fn for_loading(&self) -> load::Selection {
        let mut selection = load::Selection::default();
        selection.targets.clone_from(&self.targets);
        selection.numbers = self.numbers.iter().map(|number| number.get()).collect();
        selection.unlinked = self.unlinked;
        selection
    }

    /// The options as a user would type them, for a message: `--arch sm_90 --module 3`.
    pub(super) fn as_options(&self) -> String {
        let targets = self.targets.iter().map(|target| format!("--arch {target}"));
        let numbers = self.numbers.iter().map(|number| format!("--module {number}"));
        targets.chain(numbers).collect::<Vec<_>>().join(" ")
    }
}
