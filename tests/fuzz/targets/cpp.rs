//! Any bytes can be read as C++, and every place is within them.

#![no_main]

use ptx_instr::Spanned;
use ptx_instr::check::Options;
use ptx_instr::diagnostic::Warnings;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut options = Options::default();
    options.warnings = Warnings::ALL;
    for fault in &ptx_instr::asm::check_cpp(bytes, options).faults {
        assert!(fault.span().range().end <= bytes.len());
        assert!(fault.render("k.cu").contains(fault.code().as_str()));
    }
});
