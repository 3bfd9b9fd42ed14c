//! How the checker words a broken rule or an unmet requirement, and where it points.

use ptx_instr::Spanned;

mod op {
    ptx_instr::ptx_instr! {
        #![uniform(.group)]
        #![requires(9.0 if count)]
        #![requires(9.0 if .up && value(a) == 7)]
        #![rule(.sat => {.s32, .s64})]
        #![rule(.up => !.u64)]
        #![rule(!(.down && .s64))]
        #![rule(.down => !imm(a))]
        #![rule(value(a) != 13, "13 is reserved")]

        op{.group}{.mode}{.sat}.type a{, count};

        .group = { .group::1, .group::2 };
        .mode = { .up, .down };
        .type = { .u32, .s32, .u64, .s64 };
    }
}

ptx_instr::instruction_set! {
    /// Only `op`.
    pub enum Ops {
        Op(op::Op),
    }
}

/// Checks a module with a kernel for each body. Gives each fault as its message and the text that it points at.
fn faults(bodies: &[&str]) -> Vec<String> {
    let kernel = |(index, body)| format!(".entry k{index}() {{ .reg .b32 r; {body} }}\n");
    let text = format!(".version 8.0\n.target sm_90\n{}", bodies.iter().enumerate().map(kernel).collect::<String>());
    let module: ptx_instr::Module<Ops> = text.parse().unwrap();
    module.check().iter().map(|it| format!("{} @ {}", it.message(), &text[it.location().span().range()])).collect()
}

#[test]
fn a_rule_names_what_clashes() {
    for (body, expected) in [
        ("op.sat.u32 r;", "`.sat` needs `.s32` or `.s64` @ .sat"),
        ("op.up.u64 r;", "`.up` cannot be combined with `.u64` @ .up"),
        ("op.down.s64 r;", "`.down` cannot be combined with `.s64` @ .down"),
        ("op.down.u32 4;", "`.down` cannot be combined with `4` as `a` @ 4"),
        ("op.u32 13;", "13 is reserved @ 13"),
    ] {
        assert_eq!(faults(&[body]), [expected]);
    }
}

#[test]
fn a_requirement_names_the_operand_that_causes_it() {
    let needs = "needs `.version 9.0` or later; this module has `8.0`";
    assert_eq!(faults(&["op.u32 r, 2;"]), [format!("`op.u32` with `2` as `count` {needs} @ 2")]);
    assert_eq!(faults(&["op.up.u32 7;"]), [format!("`.up` with `7` as `a` {needs} @ .up")]);
}

#[test]
fn a_uniform_set_has_one_member_in_each_function() {
    assert!(faults(&["op.u32 r; op.group::1.u32 r; op.group::1.s32 r; op.u32 r;", "op.group::2.u32 r;"]).is_empty());
    assert_eq!(
        faults(&["op.group::1.u32 r; { op.group::2.u32 r; }"]),
        ["`.group::2` cannot be used in a function that uses `.group::1` @ .group::2"]
    );
}
