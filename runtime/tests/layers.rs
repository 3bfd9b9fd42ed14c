//! The folders of `src` depend one way.

use std::fs;
use std::path::{Path, PathBuf};

/// Each may use those before it.
const LAYERS: [&str; 17] = [
    "limits",
    "threads",
    "text",
    "diagnostic",
    "vocabulary",
    "ast",
    "table",
    "parse",
    "print",
    "json",
    "spec",
    "view",
    "visit",
    "analysis",
    "check",
    "edit",
    "lazy",
];
const EXPORTED_MACROS: [&str; 3] = ["__generated_traits", "instruction_set", "ptx_instr"];
const LOOSE_FILES: [&str; 5] = ["internal.rs", "lib.rs", "limits.rs", "macros.rs", "private.rs"];

fn source(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("src").join(path)
}

fn entries(folder: &Path) -> impl Iterator<Item = PathBuf> {
    fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path())
}

fn files(path: PathBuf) -> Vec<PathBuf> {
    if path.is_dir() { entries(&path).flat_map(files).collect() } else { vec![path] }
}

/// What follows each `crate::` in code. A macro's `$crate::` is a path from where it is called.
fn crate_paths(code: &str) -> Vec<&str> {
    let mut paths = Vec::new();
    for line in code.lines().filter(|line| !line.trim_start().starts_with("//")) {
        for (at, prefix) in line.match_indices("crate::").filter(|(at, _)| !line[..*at].ends_with('$')) {
            paths.extend(line[at + prefix.len()..].split(|it: char| !it.is_alphanumeric() && it != '_').next());
        }
    }
    paths
}

#[test]
fn every_file_is_in_a_layer() {
    for path in entries(&source("")) {
        let name = path.file_name().unwrap().to_str().unwrap();
        assert!(LAYERS.contains(&name) || LOOSE_FILES.contains(&name), "{name} belongs in a folder of {LAYERS:?}");
    }
}

#[test]
fn a_layer_uses_only_those_before_it() {
    for (index, layer) in LAYERS.iter().enumerate().skip(1) {
        for file in files(source(layer)) {
            let code = fs::read_to_string(&file).unwrap();
            // The root's re-exports would hide where a name is from.
            for used in crate_paths(&code) {
                let used = if used == "visit_mut" { "visit" } else { used };
                let is_allowed = LAYERS[..=index].contains(&used) || EXPORTED_MACROS.contains(&used);
                assert!(
                    is_allowed,
                    "{} uses `crate::{used}`; name a folder that is not below `{layer}`",
                    file.display()
                );
            }
            let depth = file.strip_prefix(source(layer)).unwrap().components().count();
            let way_out = "super::".repeat(depth + usize::from(!file.ends_with("mod.rs")));
            assert!(!code.contains(&way_out), "{} leaves its layer through `super`", file.display());
        }
    }
}
