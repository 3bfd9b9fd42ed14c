//! What parses prints as the same tree: from the tree alone, and after edits.

#![no_main]

use ptx_instr::PtxUnparser;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(mut module) = ptx_instr::parse(bytes) else { return };
    assert!(ptx_instr::parse(module.to_ptx()).unwrap() == module);
    ptx_instr::parse_lazy(bytes).round_trip(|_| {}).unwrap();
    for body in module.functions_mut().flat_map(|function| &mut function.body) {
        let at = bytes.len() % (body.statements.len() + 1);
        body.statements.rotate_left(at);
        body.statements.insert(at, "trap;".parse().unwrap());
        body.statements.remove(bytes.len() / 7 % body.statements.len());
    }
    module.instructions_mut().step_by(3).for_each(|instruction| instruction.guard = "@p".parse().ok().map(Box::new));
    let at = bytes.len() % module.items.len();
    module.items.rotate_left(at);
    assert!(ptx_instr::parse(module.to_bytes()).unwrap() == module);
});
