//! Lists each loop with its source line, instruction mix and live registers: `cargo run --example list_loops FILE`.

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let module = ptx_instr::parse(std::fs::read(std::env::args().nth(1).ok_or("usage: list_loops FILE")?)?)?;
    Ok(list(&module, &mut std::io::stdout())?)
}

/// Writes two lines for each loop, indented by its depth.
pub fn list(module: &ptx_instr::Module, out: &mut impl std::io::Write) -> std::io::Result<()> {
    let sources = module.source_map();
    for flow in module.control_flows() {
        let (name, liveness) = (&flow.function().name, flow.liveness());
        for found in flow.loops().iter() {
            // The branch back has the line of the `for` or `while`.
            let place = found.latches().rev().find_map(|latch| sources.location(flow.instructions(latch).last()?));
            let place = place.map_or("no source line".into(), |place| format!("{place:#}"));
            let (indent, live) = ("    ".repeat(found.depth() - 1), liveness.peak_in(found.blocks()).registers);
            writeln!(out, "{indent}{name}: loop at {place}, up to {live} live registers")?;

            let mut opcodes = Vec::from_iter(found.blocks().flat_map(|it| flow.instructions(it)).map(|it| it.opcode()));
            opcodes.sort_unstable();
            let mut runs = Vec::from_iter(opcodes.chunk_by(PartialEq::eq));
            runs.sort_by_key(|run| std::cmp::Reverse(run.len()));
            let mix = Vec::from_iter(runs.iter().map(|run| format!("{} {}", run.len(), run[0])));
            writeln!(out, "{indent}  {} instructions: {}", opcodes.len(), mix.join(", "))?;
        }
    }
    Ok(())
}
