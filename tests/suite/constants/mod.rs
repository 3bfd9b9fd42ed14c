//! The values of constants are those that ptxas puts into the binary.

mod against_ptxas;

use ptx_instr::ScalarType::{self, *};
use ptx_instr::ast::{BinaryOp, Expr, Item, SectionEntry, Value};

fn module(items: &str) -> String {
    format!(".version 9.0\n.target sm_90\n.address_size 64\n{items}\n")
}

fn value(text: &str) -> Value {
    text.parse::<Expr>().unwrap().evaluate().unwrap()
}

/// A constant, the type of its place, and its bits there.
const BITS: &[(&str, ScalarType, u64)] = &[
    ("0f3F800000", F32, 0x3F80_0000),
    ("0f7F800001", B32, 0x7F80_0001),
    // A `0f` literal is never widened, in a place or under an operator.
    ("0f3F800000", F64, 0x3F80_0000),
    ("0fBF800000", B64, 0xBF80_0000),
    ("+(0f3F800000)", F32, 0x3F80_0000),
    ("-(0f3F800000)", F32, 0x8000_0000),
    ("-(0f3F800000)", F64, 0x8000_0000_3F80_0000),
    ("(0f3F800000) + (0f3F800000)", F32, 0),
    ("(0f3F800000) * 2.0", F64, 0x7F00_0000),
    ("(0fBF800000) < 0.0", U32, 0),
    ("1.0 / (0f80000000)", F32, 0x7F80_0000),
    // A double is rounded for 32 bits, and cut for fewer.
    ("0.1", F32, 0x3DCC_CCCD),
    ("0.1", B32, 0x3DCC_CCCD),
    ("0.1", B16, 0x999A),
    ("1e300", F32, 0x7F80_0000),
    ("0dFFF4000020000000", F32, 0xFFE0_0001),
    ("0d7FF0000000000000 - 0d7FF0000000000000", F64, 0xFFF8_0000_0000_0000),
    ("0d7FF0000000000001 + 0d7FF8000000000002", F64, 0x7FF8_0000_0000_0002),
    // `?:` has the type of the result that it chooses.
    ("(1 ? -1 : 1U) < 0", U64, 1),
    ("(1 ? -8 : 1U) / 2", S64, -4_i64 as u64),
    ("(0 ? 1 : -1U) < 0", U64, 0),
    ("-1", S16, 0xFFFF),
    ("0x1234567890", U8, 0x90),
];

#[test]
fn a_constant_has_the_bits_that_ptxas_stores_and_printing_keeps_them() {
    for &(text, ty, bits) in BITS {
        assert_eq!(value(text).bits_as(ty), Some(bits), "{text} as {ty}");
        assert_eq!(text.parse::<Expr>().unwrap().to_string(), text);
    }
    assert_eq!(value("(0f3F800000) * 2.0").as_f64().map(f64::to_bits), Some(0x7F00_0000));
    for (text, ty) in [("1", F32), ("1.0", U64), ("1.0", F16), ("1", B128), ("1", Pred)] {
        assert_eq!(value(text).bits_as(ty), None, "{text} as {ty}");
    }
}

#[test]
fn a_computed_float_is_a_double_for_the_checker_too() {
    let faults = |line: &str| {
        let text = crate::kernel(&format!(".reg .b32 r; .reg .b64 d; {line}"));
        ptx_instr::parse(text).unwrap().check().len()
    };
    assert_eq!([faults("mov.b32 r, -(0f3F800000);"), faults("mov.b64 d, -(0f3F800000);")], [1, 0]);
}

#[test]
fn the_advice_for_a_single_literal_keeps_its_value() {
    let cases = [
        ("-0f3F800000", "write `0fBF800000`", "write `0dBFF0000000000000`"),
        ("-0fc0000000", "write `0f40000000`", "write `0d4000000000000000`"),
        ("0f3F800000 + 1.0", "cannot be part of an expression", "write it as `0d3FF0000000000000`"),
        ("1.0 - 0f40000000", "cannot be part of an expression", "write it as `0d4000000000000000`"),
    ];
    for (text, message, help) in cases {
        let error = text.parse::<Expr>().unwrap_err();
        let fault = &error.diagnostics()[0];
        assert!(fault.message().ends_with(message) && fault.help().unwrap().ends_with(help), "{text}: {fault:?}");
    }
}

#[test]
fn an_edited_operator_prints_with_the_value_of_the_tree() {
    let mut expr: Expr = "1 + 2 + 3 - 4".parse().unwrap();
    let Expr::Binary(chain) = &mut expr else { panic!("a sum is a chain") };
    chain.rest[1].0 = BinaryOp::Multiply;
    assert_eq!((expr.as_i64(), &*expr.to_string()), (Some(5), "(1 + 2) * 3 - 4"));
}

fn with_section(data: &str) -> String {
    module(&format!(".entry k() {{ ret; }}\n.section .debug_str {{ {data} }}"))
}

/// A section's data, and its lines as they are printed.
const SECTIONS: &[(&str, &[&str])] = &[
    (".b8 -0, 1", &[".b8 -0, 1"]),
    (".b8 1, -0x0", &[".b8 1, -0x0"]),
    (".b16 -0, -0 .b32 7, 8, -00", &[".b16 -0, -0", ".b32 7", ".b32 8, -00"]),
    (".b8 1 .b32 -0, 2 l: .b32 l", &[".b8 1", ".b32 -0, 2", "l:", ".b32 l"]),
    (".b64 -0, -1", &[".b64 -0", ".b64 -1"]),
];

/// Data that ptxas refuses.
const BAD_SECTIONS: &[&str] =
    &[".b8 -0", ".b8 1 .b8 -0", ".b32 -0x0 .b32 1, 2", ".b8 2, -1U", ".b64 -0x8000000000000000"];

#[test]
fn minus_zero_in_a_section_stays_in_a_list() {
    for (data, lines) in SECTIONS {
        let module = ptx_instr::parse(with_section(data)).unwrap();
        assert!(module.check().is_empty(), "{data}");
        let formatted = String::from_utf8(<ptx_instr::Module>::format(with_section(data)).unwrap()).unwrap();
        let (_, section) = formatted.split_once(".debug_str\n{\n").unwrap();
        assert_eq!(section.lines().map(str::trim).take_while(|line| *line != "}").collect::<Vec<_>>(), *lines);
        assert_eq!(ptx_instr::parse(formatted).unwrap(), module);
    }
    for data in BAD_SECTIONS {
        assert_eq!(ptx_instr::parse(with_section(data)).unwrap().check().len(), 1, "{data}");
    }
}

#[test]
fn an_edit_that_leaves_minus_zero_alone_is_a_fault() {
    let mut module = ptx_instr::parse(with_section(".b8 -0, 1")).unwrap();
    let Some(Item::Section(section)) = module.items.last_mut() else { panic!("the section is last") };
    section.entries.retain(|entry| !matches!(entry, SectionEntry::Bytes(_)));
    assert_eq!(module.check()[0].help(), Some("write `0`"));
}
