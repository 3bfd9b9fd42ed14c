//! The repository's blocks, each as its name and its text.

use std::fs;
use std::path::Path;

pub fn built_in() -> Vec<(String, String)> {
    let mut blocks = Vec::new();
    for (name, source) in files_in("instructions/src/isa") {
        for call in source.split("ptx_instr! {").skip(1) {
            let (block, _) = call.split_once("\n}").expect("a call ends at the start of a line");
            blocks.push((name.clone(), block.to_owned()));
        }
    }
    blocks
}

pub fn of_the_manual() -> Vec<(String, String)> {
    files_in("tests/downstream/syntax")
}

fn files_in(folder: &str) -> Vec<(String, String)> {
    let manifest = Path::new(env!("CARGO_MANIFEST_DIR"));
    let folder = manifest.ancestors().map(|root| root.join(folder)).find(|path| path.is_dir()).unwrap();
    let mut files = Vec::new();
    let mut pending = vec![folder.clone()];
    while let Some(path) = pending.pop() {
        if path.is_dir() {
            pending.extend(fs::read_dir(path).unwrap().map(|entry| entry.unwrap().path()));
        } else {
            let name = path.strip_prefix(&folder).unwrap().with_extension("").to_string_lossy().replace('\\', "/");
            files.push((name, fs::read_to_string(path).unwrap().replace("\r\n", "\n")));
        }
    }
    files.sort();
    files
}
