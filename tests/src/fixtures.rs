//! Input files, and the host module in which single statements are tried.

use std::fs;
use std::path::{Path, PathBuf};

use ptx_instr::ast::{Architecture, Version};

const TEMPLATE: &str = include_str!("../fixtures/conformance/template.ptx");

/// A path under `tests/fixtures`.
pub fn path(relative: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("fixtures").join(relative)
}

/// A path under the folder of reference material: `PTX_SHARED`, or else `../shared` beside the checkout.
pub fn shared(relative: &str) -> PathBuf {
    let beside = || Path::new(env!("CARGO_MANIFEST_DIR")).join("../../shared");
    let path = std::env::var_os("PTX_SHARED").map_or_else(beside, PathBuf::from).join(relative);
    assert!(path.exists(), "{} is missing; set PTX_SHARED", path.display());
    path
}

/// The files with this extension under `folder`, sorted. There is at least one.
pub fn files(folder: &Path, extension: &str) -> Vec<PathBuf> {
    let (mut found, mut folders) = (Vec::new(), vec![folder.to_owned()]);
    while let Some(folder) = folders.pop() {
        for path in fs::read_dir(folder).expect("a folder").map(|entry| entry.expect("an entry").path()) {
            if path.is_dir() {
                folders.push(path);
            } else if path.extension().is_some_and(|it| it == extension) {
                found.push(path);
            }
        }
    }
    assert!(!found.is_empty(), "no .{extension} file in {}", folder.display());
    found.sort();
    found
}

/// As [`Header::host`], for any text after `.version` and `.target`.
pub fn host(version: &str, target: &str, statements: &str) -> String {
    TEMPLATE.replace("@VERSION@", version).replace("@TARGET@", target).replace("@STATEMENT@", statements)
}

/// A `.version` and a `.target`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Header {
    /// The version.
    pub version: Version,
    /// The target.
    pub target: Architecture,
}

impl Header {
    /// From `"8.0"` and `"sm_90"`.
    pub fn new(version: &str, target: &str) -> Self {
        Self { version: version.parse().expect("a version"), target: target.parse().expect("a target") }
    }

    /// A module with registers and variables of every kind, and `statements` in its kernel.
    pub fn host(self, statements: &str) -> String {
        host(&self.version.to_string(), &self.target.to_string(), statements)
    }

    /// The line of the first statement in a [`host`](Self::host), from 1.
    pub fn first_line() -> usize {
        TEMPLATE.lines().take_while(|line| !line.contains("@STATEMENT@")).count() + 1
    }
}

/// A statement or module with ptxas's recorded verdict.
pub struct Case {
    /// Whether ptxas accepts it.
    pub is_valid: bool,
    /// Why it is of interest: `manual`, `syntax`, `version`, `module` and so on.
    pub class: String,
    /// The statement with its header, or the file's name.
    pub label: String,
    /// The whole module.
    pub bytes: Vec<u8>,
}

/// All conformance cases.
pub fn conformance() -> Vec<Case> {
    let rows = fs::read_to_string(path("conformance/statements.tsv")).expect("the table");
    let statements = rows.lines().skip(1).map(|row| {
        let [verdict, class, version, target, statement, ..] = row.split('\t').collect::<Vec<_>>()[..] else {
            panic!("a short row: {row}")
        };
        let bytes = host(version, target, statement).into_bytes();
        Case {
            is_valid: verdict == "accept",
            class: class.into(),
            label: format!("{version} {target}: {statement}"),
            bytes,
        }
    });
    let modules = files(&path("conformance/modules"), "ptx").into_iter().map(|file| Case {
        is_valid: file.parent().is_some_and(|folder| folder.ends_with("accept")),
        class: "module".into(),
        label: file.file_name().unwrap_or_default().display().to_string(),
        bytes: fs::read(&file).expect("a fixture"),
    });
    statements.chain(modules).collect()
}
