//! Pastes each Syntax block of the manual, unchanged, into a module of its own.

use std::fmt::Write;
use std::path::Path;
use std::{env, fs};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    println!("cargo::rerun-if-changed=syntax");
    println!("cargo::rerun-if-changed=tests/ui/manual");
    let mut code = String::new();
    for version in ["9.0", "9.4", "9.5"] {
        let mut files: Vec<_> = fs::read_dir(Path::new("syntax").join(version))?
            .map(|it| Ok(it?.path()))
            .collect::<std::io::Result<_>>()?;
        files.sort();
        writeln!(code, "/// The blocks of PTX {version}.\npub mod v{} {{", version.replace('.', "_"))?;
        let mut count = 0;
        for file in files {
            let name = file.file_stem().unwrap_or_default().to_string_lossy().replace('.', "_");
            // A block that describes no instruction has a test of its error instead.
            if !Path::new("tests/ui/manual").join(format!("{name}.rs")).exists() {
                writeln!(
                    code,
                    "/// `{name}`\npub mod {name} {{ ptx_instr::ptx_instr! {{\n{}\n}} }}",
                    fs::read_to_string(&file)?
                )?;
                count += 1;
            }
        }
        writeln!(code, "/// How many compile.\npub const COUNT: usize = {count};\n}}")?;
    }
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("manual.rs"), code)?)
}
