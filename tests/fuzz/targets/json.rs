//! What the JSON reader takes prints as that very tree, and is stored again without loss.

#![no_main]

use ptx_instr::{Module, PtxUnparser};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(module) = serde_json::from_slice::<Module>(bytes) else { return };
    assert!(ptx_instr::parse_lenient(module.to_ptx()).0 == module);
    assert!(serde_json::from_slice::<Module>(&serde_json::to_vec(&module).unwrap()).unwrap() == module);
});
