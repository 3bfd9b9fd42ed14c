//! Any file is listed and read without a panic, and no name or message that comes of it has a control character.

#![no_main]

use std::io::Cursor;

use ptx_instr::binary::{Binary, MAX_MODULE_BYTES};

/// Larger ones only make the fuzzer slow.
const LARGEST_READ: u64 = 1 << 20;

fn assert_plain(text: &str) {
    assert!(!text.contains(char::is_control), "{text:?}");
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(binary) = Binary::new(Cursor::new(bytes.to_vec())) else { return };
    for error in binary.errors() {
        assert_plain(&error.to_string());
    }
    for (index, module) in binary.modules().iter().chain(binary.unlinked_modules()).enumerate() {
        assert_eq!(module.number(), index + 1);
        assert!(module.arch().bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_'));
        assert_plain(module.member().unwrap_or_default());
        if (LARGEST_READ..=MAX_MODULE_BYTES).contains(&module.size()) {
            continue;
        }
        match module.read() {
            Ok(text) => assert!(text.len() as u64 <= module.size().min(MAX_MODULE_BYTES) && !text.contains(&0)),
            Err(error) => assert_plain(&error.to_string()),
        }
    }
});
