//! The lexer and both parsers: they agree, and the lenient tree prints back as the input.

#![no_main]

use ptx_instr::PtxUnparser;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let (module, faults) = ptx_instr::parse_lenient(bytes);
    assert_eq!(ptx_instr::parse(bytes).is_ok(), faults.is_empty());
    assert!(module.items.is_empty() || module.to_bytes() == bytes);
    drop(module.to_ptx());
    // Alone, an instruction has no precedent, and so takes no shortcut.
    for instruction in module.instructions() {
        assert!(module.source()[instruction.span.range()].parse().as_ref() == Ok(instruction));
    }
    for fault in faults.iter().take(4) {
        assert!(!fault.message().is_empty() && !fault.to_string().contains(|it: char| it.is_control() && it != '\n'));
    }
});
