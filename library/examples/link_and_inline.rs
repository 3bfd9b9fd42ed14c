//! Links a device function into a kernel, and inlines it: `cargo run --example link_and_inline KERNEL LIBRARY NAME`.

use std::error::Error;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    let [kernel, library, name] = &arguments[..] else { Err("usage: link_and_inline KERNEL LIBRARY NAME")? };
    print!("{}", combine(&std::fs::read(kernel)?, &std::fs::read(library)?, name)?);
    Ok(())
}

/// `kernel` declares the function `name` as `.extern`, and `library` defines it.
pub fn combine(kernel: &[u8], library: &[u8], name: &str) -> Result<ptx_instr::Module, Box<dyn Error>> {
    let mut module = ptx_instr::parse(kernel)?;
    module.link(&ptx_instr::parse(library)?)?;
    module.inline(name)?;
    Ok(module)
}
