//! A round trip fails where a fault is planted in the parser or in a printer.

use super::*;

#[allow(unsafe_code, reason = "here the macro counts as our own code")]
mod sub {
    crate::ptx_instr! { sub{.ftz}.f32 d, a, b; }
}

const TEXT: &str = "\u{FEFF}.version 9.0 // first
.target sm_90
.global .u32 counter = 7;
.func declared()
.entry first() { sub.f32 x, y, z; }
.section .debug_str { .b8 65, 66 }
.entry last() { { sub.ftz.f32 u, v, w; /* inner */ } }
// end
\0";

#[derive(Clone, Copy, Debug, PartialEq)]
enum Stage {
    Parser,
    Printer,
    PreservingPrinter,
}

/// A stage that takes `right` for `wrong`.
struct Planted {
    stage: Stage,
    right: &'static str,
    wrong: &'static str,
}

impl Planted {
    fn distort(&self, stage: Stage, text: &str) -> String {
        if stage == self.stage { text.replace(self.right, self.wrong) } else { text.into() }
    }
}

impl Stages<sub::Sub> for Planted {
    fn parse(&self, reader: &mut Reader, text: &str) -> Result<Vec<Item<sub::Sub>>, PtxParseError> {
        Genuine.parse(reader, &self.distort(Stage::Parser, text))
    }

    fn print(&self, item: &Item<sub::Sub>, previous: Option<&Item<sub::Sub>>) -> String {
        self.distort(Stage::Printer, &Genuine.print(item, previous))
    }

    fn preserve(&self, preserver: &Preserver<'_>, item: &Item<sub::Sub>, range: Range<usize>) -> Vec<u8> {
        let preserved = String::from_utf8(Genuine.preserve(preserver, item, range)).unwrap();
        self.distort(Stage::PreservingPrinter, &preserved).into()
    }
}

fn trip(text: &str, stage: Stage, right: &'static str, wrong: &'static str) -> Result<usize, RoundTripError> {
    LazyModule::<sub::Sub>::new(text).round_trip_by(&Planted { stage, right, wrong }, |_| {})
}

#[test]
fn without_a_fault_it_passes() {
    assert_eq!(trip(TEXT, Stage::Parser, "absent", "unused"), Ok(10));
}

#[test]
fn a_parser_or_printer_that_changes_any_part_fails() {
    let changes = [
        ("9.0", "9.1"),
        ("= 7", "= 8"),
        (".global .u32 counter = 7;", ""),
        ("first", "second"),
        ("y, z", "z, y"),
        ("sub.f32 x, y, z;", ""),
        ("66", "67"),
        (".ftz", ""),
    ];
    for stage in [Stage::Parser, Stage::Printer] {
        for (right, wrong) in changes {
            let outcome = trip(TEXT, stage, right, wrong);
            assert!(matches!(outcome, Err(RoundTripError::Changed { .. })), "{stage:?}, {right}: {outcome:?}");
        }
    }
}

#[test]
fn a_printer_that_writes_no_ptx_fails() {
    // The last is right in the item alone, and wrong before the next.
    for (right, wrong) in [("w;", "w"), (".b8", ".b7"), ("7;", "7"), ("9.0\n", "9.0 //")] {
        let outcome = trip(TEXT, Stage::Printer, right, wrong);
        assert!(matches!(outcome, Err(RoundTripError::Unreadable(_) | RoundTripError::Changed { .. })), "{right}");
    }
}

#[test]
fn a_preserving_printer_that_loses_any_byte_fails() {
    for lost in ["\u{FEFF}", "// first", "= 7", "()", "66", "/* inner */", "// end", "\0"] {
        let outcome = trip(TEXT, Stage::PreservingPrinter, lost, "");
        assert!(matches!(outcome, Err(RoundTripError::NotPreserved { .. })), "{lost}: {outcome:?}");
    }
}

#[test]
fn a_later_fault_of_the_source_is_the_one_reported() {
    let outcome = trip(&TEXT.replace("v, w", "v"), Stage::Printer, "y, z", "z, y");
    assert!(matches!(outcome, Err(RoundTripError::Source(_))), "{outcome:?}");
}
