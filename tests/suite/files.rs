//! Files as people have them.

use ptx_instr::diagnostic::Code;

use crate::SAMPLE;

pub fn variants() -> Vec<(&'static str, Vec<u8>)> {
    let with_comment = |comment: &[u8]| [b"// ", comment, b"\n", SAMPLE.as_bytes()].concat();
    vec![
        ("CRLF", SAMPLE.replace('\n', "\r\n").into()),
        ("CR", SAMPLE.replace('\n', "\r").into()),
        ("a byte-order mark", format!("\u{FEFF}{SAMPLE}").into()),
        ("NVRTC's NUL", format!("{SAMPLE}\0").into()),
        ("a NUL and a line end", format!("{SAMPLE}\0\r\n").into()),
        ("Ctrl-Z", format!("{SAMPLE}\x1A").into()),
        ("no final newline", SAMPLE.trim_end().into()),
        ("Latin-1", with_comment(b"caf\xE9 \xFF")),
        ("UTF-8", with_comment("café 漢".as_bytes())),
    ]
}

#[test]
fn each_variant_gives_the_same_tree_and_its_own_bytes() {
    let clean = ptx_instr::parse(SAMPLE).unwrap();
    for (what, bytes) in variants() {
        let module = ptx_instr::parse(&bytes).unwrap();
        assert!(module == clean && module.to_bytes() == bytes, "{what}");
    }
}

#[test]
fn an_edit_follows_the_files_line_ends_and_keeps_its_bytes() {
    for (what, bytes) in variants() {
        let mut module = ptx_instr::parse(&bytes).unwrap();
        let body = module.functions_mut().last().unwrap().body.as_mut().unwrap();
        body.statements.push("trap;".parse().unwrap());
        let line_end = [("CRLF", "\r\n"), ("CR", "\r")].into_iter().find(|it| it.0 == what).map_or("\n", |it| it.1);
        let after = bytes.windows(4).rposition(|window| window == b"ret;").unwrap() + 4;
        assert!(
            module.to_bytes() == [&bytes[..after], line_end.as_bytes(), b"\ttrap;", &bytes[after..]].concat(),
            "{what}"
        );
    }
}

#[test]
fn utf_16_reads_like_the_clean_file_and_fails_the_check() {
    let marked = format!("\u{FEFF}{SAMPLE}");
    for unit in [u16::to_le_bytes, u16::to_be_bytes] {
        let module = ptx_instr::parse(marked.encode_utf16().flat_map(unit).collect::<Vec<_>>()).unwrap();
        assert!(module == ptx_instr::parse(SAMPLE).unwrap() && module.to_string() == marked);
        assert_eq!(module.check().iter().map(|fault| fault.code()).collect::<Vec<_>>(), [Code::NotPtx]);
    }
}

#[test]
fn another_kind_of_file_is_named() {
    let cases = [
        (SAMPLE.encode_utf16().flat_map(u16::to_le_bytes).collect(), "UTF-16"),
        (b"\xFF\xFE\0\0.\0\0\0".into(), "UTF-32"),
        (b"\xED\x43\x4E\x7F\x01\x43\x02\x83".into(), "OptiX IR or LTO IR"),
        (b"BC\xC0\xDE\x35\x14\0\0".into(), "LLVM bitcode"),
        (b"\x7FELF\x02\x01\x01".into(), "cubin"),
        (b"\x50\xED\x55\xBA\x01\x00".into(), "fatbin"),
        (include_bytes!("../../samples/kernels.cu").into(), "CUDA"),
        (b"#include <cstdio>\nint main() { exit(0); }".into(), "CUDA"),
        (b"ld.global.f32 %f2, [%rd6];\nst.global.f32 [%rd7], %f2;".into(), "statements"),
        (b"// from a __device__ function\n{ .reg .pred p; L: @!p bra.uni L; }".into(), "statements"),
        (b"ret;".into(), "statements"),
        (b".entry f(int, float*)(\n.param .u32 f(int, float*)_param_0\n) { ret; }".into(), "demangled"),
        (b".version 9.0\n.target sm_90\n.entry void ns::f<int>()()\n{ ret; }".into(), "demangled"),
        (b".version 9.0\n.func (.param .b32 r) A::get() const(\n.param .b64 p\n);".into(), "demangled"),
        (b".version 9.0\n.extern .func f(int)\n(\n\t.param .b32 f(int)_param_0\n);".into(), "demangled"),
        (Vec::new(), "empty"),
        (b" // nothing\n".into(), "empty"),
    ];
    for (bytes, what) in cases {
        let error = ptx_instr::parse(bytes).unwrap_err();
        let [fault] = &error.diagnostics()[..] else { panic!("{error}") };
        assert!(fault.code() == Code::NotPtx && fault.message().contains(what) && fault.help().is_some(), "{fault}");
    }
}

#[test]
fn faulty_ptx_is_not_taken_for_another_kind_of_file() {
    let cases = [
        ("#include \"header.ptx\"\n.visible .entry k() { ret; }", "preprocessor"),
        ("#include \"all.ptx\"\n", "preprocessor"),
        ("// __global__ void k()\n.entry k() { ret }", "`;`"),
        (".entri k() { mov.u32 r, 1; }", "`.entri`"),
        (".version 9.0\n.entry k(.param .u32 a)(.param .u32 b) { ret; } // k(int)(", "found `(`"),
        (".version 9.0\n.target sm_90\nmov.u32 r, 1;\nret;", "outside any function"),
    ];
    for (text, words) in cases {
        let error = ptx_instr::parse(text).unwrap_err();
        let [fault] = &error.diagnostics()[..] else { panic!("{error}") };
        assert!(fault.code() != Code::NotPtx && fault.message().contains(words), "{text}: {fault}");
    }
}
