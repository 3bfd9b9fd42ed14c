//! Renames a register of one function: `cargo run --example rename_register FILE FUNCTION OLD NEW`.

use std::error::Error;

fn main() -> Result<(), Box<dyn Error>> {
    let [path, function, old, new] = &std::env::args().skip(1).collect::<Vec<_>>()[..] else {
        return Err("usage: rename_register FILE FUNCTION OLD NEW".into());
    };
    print!("{}", rename(&std::fs::read_to_string(path)?, function, old, new)?);
    Ok(())
}

/// Only the statements that have the register change.
pub fn rename(text: &str, function: &str, old: &str, new: &str) -> Result<String, Box<dyn Error>> {
    let mut module = ptx_instr::parse(text)?;
    module.rename_in(function, old, new)?;
    Ok(module.to_string())
}
