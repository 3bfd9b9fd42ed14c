//! The facts `computes` and `orders`: the values of the built-in ones, and pasted blocks with and without them.

use ptx_instr::diagnostic::Code;
use ptx_instr::lint::{Options, Reason, lint};
use ptx_instr::spec::Spec;
use ptx_instr::{Inst, Module};

use super::{kernel, report_with};

/// Statements, and what they leave in `x` in thread 5, by the manual's Semantics. They start with `a` = -7 and `b` = 3.
const VALUES: &[(&str, u32)] = &[
    ("abs.s32 x, a;", 7),
    ("neg.s32 x, a;", 7),
    ("sub.s32 x, b, a;", 10),
    ("div.s32 x, a, b;", -2_i32 as u32),
    ("div.u32 x, a, b;", 0x5555_5553),
    ("rem.s32 x, a, b;", u32::MAX),
    ("mul.hi.u32 x, a, b;", 2),
    ("mul.hi.s32 x, a, b;", u32::MAX),
    ("mad.hi.u32 x, a, b, t;", 7),
    ("mul.wide.s32 wide, a, b; mov.b64 {c, x}, wide;", u32::MAX),
    ("mov.b64 wide, {b, a}; mul.hi.u64 wide, wide, wide; cvt.u32.u64 x, wide;", 54),
    ("mul24.lo.u32 x, 0x1000002, b;", 6),
    ("mad24.lo.s32 x, a, b, 22;", 1),
    ("min.u32 x, a, b;", 3),
    ("max.s32 x, a, t;", 5),
    ("sad.s32 x, a, b, 1;", 11),
    ("not.b32 x, a;", 6),
    ("cnot.b32 x, 0;", 1),
    ("shl.b32 x, b, 32;", 0),
    ("shr.s32 x, a, 40;", u32::MAX),
    ("shr.u32 x, a, 28;", 15),
    ("shf.l.wrap.b32 x, a, b, 36;", 0x3F),
    ("shf.r.clamp.b32 x, a, b, 36;", 3),
    ("popc.b32 x, a;", 30),
    ("clz.b32 x, b;", 30),
    ("bfind.s32 x, a;", 2),
    ("bfind.shiftamt.u32 x, t;", 29),
    ("bfind.u32 x, 0;", u32::MAX),
    ("bfe.u32 x, a, 2, 4;", 14),
    ("bfe.s32 x, t, 0, 3;", -3_i32 as u32),
    ("bfe.s32 x, a, 4, 0;", 0),
    ("bfi.b32 x, a, t, 4, 4;", 0x95),
    ("bmsk.clamp.b32 x, 30, t;", 0xC000_0000),
    ("szext.wrap.s32 x, t, 35;", -3_i32 as u32),
    ("lop3.b32 x, 0xF0, 0xCC, 0xAA, 0x6B;  and.b32 x, x, 255;", 0x6B),
    ("slct.b32.s32 x, 1, 2, a;", 2),
    ("set.lt.u32.s32 x, a, b;", u32::MAX),
    ("setp.lo.u32 done, a, b; selp.b32 x, 1, 2, done;", 2),
    ("setp.gt.xor.s32 first|done, a, b, !first; selp.b32 x, 1, 2, done;", 2),
    ("setp.lt.f32 done, -2.0, -1.5; selp.b32 x, 1, 2, done;", 1),
    ("cvt.s32.s8 x, 0x80;", -128_i32 as u32),
    ("cvt.u8.u32 x, a;", 0xF9),
    ("shfl.sync.up.b32 x, t, 2, 0x1C00, -1;", 5),
    ("shfl.sync.down.b32 x, t, 2, 31, -1;", 7),
    ("shfl.sync.bfly.b32 x, t, 6, 31, -1;", 3),
    ("shfl.sync.idx.b32 x, t, 2, 0x1C1F, -1;", 6),
    ("setp.lt.u32 done, t, 3; vote.sync.ballot.b32 x, done, -1;", 7),
    ("vote.sync.all.pred done, !first, -1; selp.b32 x, 1, 2, done;", 2),
    ("vote.sync.any.pred done, first, -1; selp.b32 x, 1, 2, done;", 1),
    ("mov.u32 x, %lanemask_le;", 63),
];

#[test]
fn integer_instructions_compute_what_the_manual_says() {
    for (statements, expected) in VALUES {
        // The offset of an access out of bounds shows the value.
        let show = "cvt.u64.u32 data, x; mov.u64 wide, tile; add.u64 wide, wide, data;
            setp.eq.u32 done, t, 5; @done ld.shared.u8 x, [wide+2048];";
        let report = report_with(&kernel(&format!("mov.s32 a, -7; mov.s32 b, 3; {statements} {show}")), |_| {});
        let messages: Vec<_> = report.findings.iter().map(|finding| finding.message()).collect();
        let place = format!("`tile+{}`", u64::from(*expected) + 2048);
        assert!(matches!(messages[..], [only] if only.contains(&place)), "{statements} gives {messages:?}");
    }
}

fn pasted(block: &str, body: &str) -> (Vec<Code>, Vec<Reason>) {
    let spec = Spec::load([("new.txt", block)]).unwrap();
    let module: Module<Inst> = spec.parse(&kernel(body)).unwrap();
    let report = lint(&module, &Options::default()).unwrap();
    (report.findings.iter().map(|it| it.code()).collect(), report.gaps.iter().map(|gap| gap.reason).collect())
}

#[test]
fn a_pasted_block_is_linted_by_its_facts_and_silences_the_lints_without_them() {
    let body = "st.shared.u32 [slot], t; meet; ld.shared.u32 x, [tile];";
    let barrier = "meet; #![effects(synchronizes)]";
    assert_eq!(pasted("meet;", body), (vec![], vec![Reason::NoFacts]));
    assert_eq!(pasted(barrier, body), (vec![], vec![Reason::NoFacts]));
    assert_eq!(pasted(&format!("{barrier} #![orders(none)]"), body), (vec![Code::SharedRace], vec![]));
    assert_eq!(
        pasted(&format!("{barrier} #![orders(arrives_at_barrier(0); awaits_barrier(0))]"), body),
        (vec![], vec![])
    );

    let body = "skip.u32 a, slot; st.shared.u32 [a], t;";
    let skip = "skip.u32 d, a; #![operands(d: out .u32; a: .u32)] #![effects(none)]";
    assert_eq!(pasted(skip, body), (vec![], vec![Reason::UnknownAccess]));
    assert_eq!(pasted(&format!("{skip} #![computes(d = a + 2048)]"), body), (vec![Code::OutOfBounds], vec![]));
}

#[test]
fn a_mistake_in_these_facts_is_named() {
    for (fact, message) in [
        ("computes(d = a + c)", "has the operand `c`"),
        ("computes(d = root(a))", "expected one of `min`"),
        ("computes(d = min(a))", "the number of arguments of `min` must be 2"),
        ("orders(waits(a))", "the arguments do not fit `waits(\"queue\", pending)`"),
        ("orders(members)", "the arguments do not fit `members(mask)`"),
        ("orders(sleeps)", "expected one of `aligned`"),
        (&format!("computes(let x = a; {} d = x)", "let x = x + x;".repeat(40)), "this fact is too long"),
    ] {
        let error = Spec::load([("new.txt", format!("op d, a; #![{fact}]").as_str())]).unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
    }
}
