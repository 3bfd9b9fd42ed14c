//! The formatter keeps the tree, and is idempotent.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(formatted) = ptx_instr::format(bytes) else { return };
    assert!(ptx_instr::parse(&formatted).unwrap() == ptx_instr::parse(bytes).unwrap());
    assert!(ptx_instr::format(&formatted).unwrap() == formatted);
});
