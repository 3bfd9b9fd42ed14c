//! Prints where each kernel's parameters are: `cargo run --example parameter_layout FILE`.

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let path = std::env::args().nth(1).ok_or("usage: parameter_layout FILE")?;
    print!("{}", describe(&ptx_instr::parse(std::fs::read(path)?)?));
    Ok(())
}

/// A line for each kernel, and one for each of its parameters.
pub fn describe(module: &ptx_instr::Module) -> String {
    let mut text = String::new();
    for layout in module.kernel_layouts() {
        text += &format!("{}\n", layout.kernel.name);
        for place in layout.parameters {
            text += &format!("  {:>4} +{:<3} {}\n", place.offset, place.size, place.parameter.storage.ty);
        }
    }
    text
}
