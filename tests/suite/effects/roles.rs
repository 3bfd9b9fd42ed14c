//! Which operands are read, written, or written in part.

use ptx_instr::ast::Operand;
use ptx_instr::view::{OperandMut, Role};

use super::instruction;

#[test]
fn a_write_is_whole_unless_the_old_value_may_survive() {
    let wgmma =
        |scale| format!("wgmma.mma_async.sync.aligned.m64n8k16.f16.f16.f16 {{x, y}}, a, b, {scale}, 1, 1, 0, 0;");
    let cases = [
        ("add.u32 d, a, b;", "d Written"),
        ("@p add.u32 d, a, b;", "d Written in part"),
        ("@!q setp.eq.u32 x|y, a, b;", "p Written in part, q Written in part"),
        ("@p call (r), f, (a);", "ret_param Written in part"),
        ("@p st.u32 [a], b;", ""),
        ("mov.b32 v.x, a;", "d Written in part"),
        ("mov.b32 d, v.x;", "d Written"),
        ("ld.v2.u32 {v.x, r}, [a];", "d Written in part"),
        // A narrow value is extended to fill its register.
        ("ld.u8 wide, [a];", "d Written"),
        // These take the other bits from `c`.
        ("vadd.u32.u32.u32 d.b1, a, b, c;", "d Written"),
        ("vadd4.u32.u32.u32 d.b10, a, b, c;", "d Written"),
        ("cvt.pack.sat.u8.s32.b32 d, a, b, c;", "d Written"),
        // A texel that is not resident reads as zero.
        ("tex.1d.v4.f32.s32 {a, b, c, d}|resident, [t, {x}];", "d Written, p Written"),
        ("mbarrier.arrive.b64 token, [a];", "state Written"),
        ("mbarrier.try_wait.b64 done, [a], token;", "wait_complete Written"),
        (&wgmma("p"), "d Both"),
        (&wgmma("1"), "d Both"),
        (&wgmma("0"), "d Written"),
    ];
    for (text, expected) in cases {
        let mut written = Vec::new();
        for operand in instruction(text).operands().filter(|it| it.role.is_written() || it.is_partial) {
            let part = if operand.is_partial { " in part" } else { "" };
            written.push(format!("{} {:?}{part}", operand.name, operand.role));
        }
        assert_eq!(written.join(", "), expected, "{text}");
    }
}

#[test]
fn names_come_from_left_to_right_at_any_depth() {
    let mut load = instruction("@p ld.v2.u32 {x, y}, table[i+1];");
    let Some(OperandMut::Value(result)) = load.operand_mut("d") else { panic!() };
    let vector = |elements: Vec<Operand>| Operand::Vector(elements.into());
    let operand = |text: &str| text.parse::<Operand>().unwrap();
    *result = vector(vec![operand("{a, _}"), operand("b[c]"), vector(vec![]), operand("d"), operand("{e}")]);

    let names: Vec<_> = load.names().map(|(name, role)| (name.as_str(), role)).collect();
    let (read, written) = (|name| (name, Role::Read), |name| (name, Role::Written));
    assert_eq!(names[..1], [read("p")]);
    assert_eq!(names[1..6], ["a", "b", "c", "d", "e"].map(written));
    assert_eq!(names[6..], [read("table"), read("i")]);
}
