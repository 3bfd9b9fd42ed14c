//! Texts that are large enough to be read, or skimmed, in pieces.

use ptx_instr::Inst;
use ptx_instr::lazy::StreamedRoundTrip;
use ptx_instr::spec::Spec;

/// About 2.3 MB of kernels, with `between` after each and `inside` in each.
fn text(inside: &str, between: &str) -> String {
    let padding = "// padding\n".repeat(1000);
    let kernel = |index| format!(".visible .entry k{index}()\n{{\n{padding}{inside}ret;\n}}\n{between}");
    format!(".version 9.0\n.target sm_90\n{}", (0..210).map(kernel).collect::<String>())
}

fn streamed(text: impl AsRef<[u8]>) -> Option<usize> {
    StreamedRoundTrip::<Inst>::new(&Spec::default()).parallel().prove(text.as_ref())
}

#[test]
fn a_file_as_people_save_it_streams_like_a_clean_one() {
    let clean = text("{\n.reg .b32 x;\n}\n", "// end\n");
    let count = ptx_instr::parse_lazy(&clean).round_trip(|_| {}).ok();
    assert_eq!(count, Some(2 + 210 * 4));
    for saved in [clean.clone(), clean.replace('\n', "\r\n"), format!("\u{FEFF}{clean}\0"), clean.trim_end().into()] {
        assert_eq!(streamed(saved), count);
    }
}

#[test]
fn an_error_in_any_piece_is_no_pass() {
    let clean = text("", "");
    for kernel in [0, 11, 12, 100, 209] {
        let header = format!(".visible .entry k{kernel}()");
        for wrong in [
            format!("{header} {{ frob; }} .entry x()"),
            format!(".weak\n{header}"),
            format!("/*\n{header}"),
            format!("\0\n{header}"),
        ] {
            assert_eq!(streamed(clean.replace(&header, &wrong)), None, "{wrong}");
        }
    }
    assert_eq!(streamed(clean.replace('\n', "\r") + "// c\r frob"), None);
    assert_eq!(streamed(""), None);
}

#[test]
fn a_line_that_only_looks_like_an_item_changes_no_result() {
    let in_comment = text("", &format!("/*{}*/\n", "\n.entry fake() { ret; }\n".repeat(3)));
    for text in [text("", ""), in_comment, text(".global .u32 inner;\n", "")] {
        let lazy = ptx_instr::parse_lazy(&text).parallel();
        assert!(lazy.to_module().unwrap() == ptx_instr::parse(&text).unwrap());
        let count = lazy.round_trip(|_| {}).unwrap();
        assert!(streamed(&text).is_none_or(|streamed| streamed == count));
    }
}

#[test]
fn a_stream_holds_one_section_at_a_time() {
    let [few, many] = [2, 12].map(|sections| {
        let data = ".b8 1\n.b8 200,3\n.b32 70000\n".repeat(6000);
        let section = |index| format!("\t.section\t.debug_{index}\n\t{{\n{data}\t}}\n");
        let text = format!(".version 9.0\n.target sm_90\n{}", (0..sections).map(section).collect::<String>());
        let round_trip = StreamedRoundTrip::<Inst>::new(&Spec::default());
        allocation_counter::measure(|| assert_eq!(round_trip.prove(text.as_bytes()), Some(2 + sections))).bytes_max
    });
    assert!(many < few + few / 2, "{few} and {many} bytes");
}
