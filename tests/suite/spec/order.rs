//! Wherever order tells two readings apart, it is kept.

use ptx_instr::{Instruction, Module};

use super::spec;

mod cvt {
    ptx_instr::ptx_instr! {
        cvt.rn.f16x2.e3m4x2 d, a;
        cvt.rn.e3m4x2.f16x2 d, a;
    }
}

#[track_caller]
fn assert_reads(blocks: &[&str], cases: &[(&str, &str)]) {
    let spec = spec(blocks);
    for (written, meant) in cases {
        let read = spec.parse::<Instruction>(&format!("{written} x, y;")).map(|it| it.to_string());
        assert_eq!(read.ok(), (!meant.is_empty()).then(|| format!("{meant} x, y;")), "{written}");
    }
}

#[test]
fn between_forms_in_the_macro() {
    for text in ["cvt.rn.e3m4x2.f16x2 x, y;", "cvt.rn.f16x2.e3m4x2 x, y;"] {
        assert_eq!(text.parse::<cvt::Cvt>().unwrap().to_string(), text);
    }
}

#[test]
fn between_forms_of_one_block_or_of_two_whatever_the_words() {
    let cases = [
        ("swap.rn.up.down", "swap.rn.up.down"),
        ("swap.rn.down.up", "swap.rn.down.up"),
        ("swap.down.rn.up", "swap.rn.down.up"),
        ("swap.up.down.rn", "swap.rn.up.down"),
    ];
    assert_reads(&["swap.rn.up.down d, a; swap.rn.down.up d, a;"], &cases);
    assert_reads(&["swap.rn.up.down d, a;", "swap.rn.down.up d, a;"], &cases);
}

#[test]
fn between_sets_with_the_same_members() {
    let cases = [("copy.far.near", "copy.far.near"), ("copy.near.sat.far", "copy.sat.near.far")];
    assert_reads(&["copy{.sat}.to.from d, a; .to = .from = { .near, .far };"], &cases);
    assert_reads(&["copy{.pre}.f32{.post} d, a; .pre = .post = { .x };"], &[("copy.f32.x", "copy.f32.x")]);
}

#[test]
fn among_new_types_even_where_only_one_direction_exists() {
    assert_reads(
        &["cvt.rn.f16x2.e3m4x2 d, a;"],
        &[("cvt.rn.e3m4x2.f16x2", ""), ("cvt.f16x2.e3m4x2.rn", "cvt.rn.f16x2.e3m4x2")],
    );
    assert_reads(&["cvt.f32.posit d, a; #![type(.posit, 16, float)]"], &[("cvt.posit.f32", "")]);
}

#[test]
fn in_the_stored_form_where_forms_share_a_name() {
    let spec = spec(&["cvt.rn.f16x2.up d, a;", "cvt.rn.up.f16x2 d, a;"]);
    assert_eq!(spec.forms()[0].name(), spec.forms()[1].name());
    let module = ptx_instr::parse(spec.source(".entry k() { cvt.rn.up.f16x2 x, y; cvt.rn.f16x2.up x, y; }")).unwrap();
    let stored = serde_json::to_value(&module).unwrap();
    assert_eq!(spec.deserialize::<Module, _>(&stored).unwrap(), module);
    assert!(serde_json::from_value::<Module>(stored).is_err());
}

#[test]
fn a_form_with_very_many_readings_takes_no_long_search() {
    let members: Vec<_> = (0..20).map(|index| format!(".w{index}")).collect();
    let spec = spec(&[&format!("many{}.last d; .set = {{ {} }};", "{.set}".repeat(30), members.join(", "))]);
    let backwards: String = members.iter().rev().map(String::as_str).collect();
    assert!(spec.parse::<Instruction>(&format!("many{backwards} x;")).is_err());
}
