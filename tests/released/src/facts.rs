//! Every fact, kind of operand, condition and number of `ptx_instr!`, each with a statement that it refuses.

use ptx_instr::view::{AccessKind, Memory, Role};
use ptx_instr::{Instruction, Module, StateSpace};

use crate::{codes, read};

mod kinds {
    ptx_instr::ptx_instr! {
        #![operands(d: out wide(.type) if .wide; d: out .type; a: type; sum: inout .type+)]
        kind.typed{.wide}.type d, a, sum;
        .type = { .u16, .u32 };
        -----
        #[operands(r: reg .u32; i: imm; nibble: imm(0..=15); size: imm(4, 8, 16); count: imm(24..=256 by 8); f: imm .f32)]
        kind.constant r, i, nibble, size, count, f;
        #[operands(d: out [.f32 | _; .vec]; a: [reg .f32; _])]
        kind.vector.vec d, a;
        #[operands(a: .u32 | special; b: symbol; c: any; e: _ | .pred)]
        kind.named a, b, c, e;
        #[operands(to: label; list: targets)]
        kind.jump to, list;
        #[operands(t: texref; s: samplerref; u: surfref)]
        kind.opaque t, s, u;
        #[operands(outputs: out results; f: callee; inputs: arguments; proto: signature)]
        kind.call (outputs), f, (inputs){, proto};
        #[operands(a: load; b: store(.shared, 16); c: atomic(generic, _); e: update(tmem, 4); f: address(_ in .shared))]
        kind.memory.global.shared.v2.u32 [a], [b], [c], [e], [f];
        #[operands(a: load(.ss))]
        kind.spaced.ss.u16 [a];
        .vec = { .v2, .v4 };
        .ss = { .global, .local };
    }
}

mod header {
    ptx_instr::ptx_instr! {
        #![head(.early)]
        #![uniform(.group)]
        #![requires(7.0)]
        #![requires(sm_100a if .exact)]
        #![requires(9.1, sm_100f | sm_110f if .family)]
        #[present(mask if .masked)]
        #[requires(sm_90 if .masked)]
        gate{.early}{.exact}{.family}{.masked}{.group} a{, mask}{, extra};
        .group = { .group::1, .group::2 };
    }
}

mod rules {
    ptx_instr::ptx_instr! {
        #![rule(.one => !{.u64, .s32})]
        #![rule(.two => .rnd && .dtype in {.f16, .f32} && .dtype != .atype || .dtype == .u64, "two")]
        #![rule(.three => float(.dtype) && signed(.atype) && bits(.dtype) >= 32, "three")]
        #![rule(.four => b && imm(a) && !vector(b) && !sink(b) && reg(b) && !pred(b), "four")]
        #![rule(.five => version >= 9.1 && sm_90 && address_size == 64 && !texmode_independent, "five")]
        #![rule(.six => len(a) == (m * n / k + .num - 1) % 16 && len(a) < 9 && len(a) <= 8 && len(a) > 0, "six")]
        #![rule(.seven => negate_c, "seven")]
        #![rule(value(a) != 13, "13 is reserved")]
        law.case{.rnd}{.shape}{.num}.dtype.atype {-}c, a{, b};
        .case = { .one, .two, .three, .four, .five, .six, .seven };
        .shape = { .m8n4k16 };
        .num = { .x1, .x2 };
        .dtype = { .f16, .f32, .u64 };
        .atype = { .f32, .s32 };
    }
}

ptx_instr::instruction_set! {
    enum Set { Kind(kinds::Kind), Gate(header::Gate), Law(rules::Law) }
}

/// The codes of the faults in `body`.
fn faults(header: &str, body: &str) -> Vec<&'static str> {
    let (version, target) = header.split_once(' ').unwrap();
    let text = format!(
        ".version {version} .target {target} .address_size 64
        .global .u32 g; .global .texref t; .global .surfref u; .extern .func (.reg .b32 y) fun(.reg .b32 x);
        .entry k() {{
            .reg .b16 h; .reg .b32 r; .reg .b64 w; .reg .f32 f; .reg .pred p;
            top: ways: .branchtargets top; {body}
        }}"
    );
    match text.parse::<Module<Set>>() {
        Ok(module) => codes(&module.check()),
        Err(error) => codes(error.diagnostics()),
    }
}

/// The statement is valid, and each change to it is not.
#[track_caller]
fn holds(valid: &str, changes: &[(&str, &str)]) {
    assert_eq!(faults("9.1 sm_90", valid), [""; 0], "{valid}");
    for (from, to) in changes {
        assert!(valid.contains(from), "{from}");
        assert!(!faults("9.1 sm_90", &valid.replace(from, to)).is_empty(), "{valid} with {to}");
    }
}

#[test]
fn kinds_of_operand() {
    holds("kind.typed.wide.u32 w, 1, w;", &[(".wide", ""), ("1", "h"), ("w;", "h;")]);
    let constants = [(" r", " 1"), ("99", "r"), ("15", "16"), ("4", "5"), ("32", "33"), ("0.5", "f")];
    holds("kind.constant r, 99, 15, 4, 32, 0.5;", &constants);
    holds("kind.vector.v2 {f, _}, {f, f, f};", &[(".v2", ".v4"), ("{f, f, f}", "{w, w}")]);
    holds("kind.named %tid.x, g+4, 1.5, _;", &[("%tid.x", "w"), ("g+4", "1"), ("_", "r")]);
    holds("kind.jump top, ways;", &[("top", "r"), ("ways", "top")]);
    holds("kind.call (r), fun, (1);", &[("(1)", "(1, 2)"), ("fun", "top")]);
    holds("kind.spaced.global.u16 [g];", &[(".global", ".local")]);
    assert_eq!(faults("9.1 sm_90", "kind.opaque t, t, u;"), ["type"]);
}

#[test]
fn roles_and_accesses() {
    let typed: Instruction<Set> = read("kind.typed.u32 a, b, c;");
    assert!(typed.operands().map(|it| it.role).eq([Role::Written, Role::Read, Role::Both]));
    let memory: Instruction<Set> = read("kind.memory.global.shared.v2.u32 [a], [b], [c], [e], [f];");
    let accesses: Vec<_> = memory.memory_accesses().map(|it| (it.kind, it.memory, it.bytes)).collect();
    let expected = [
        (AccessKind::Load, Memory::Space(StateSpace::Global), Some(8)),
        (AccessKind::Store, Memory::Space(StateSpace::Shared), Some(16)),
        (AccessKind::Atomic, Memory::Generic, None),
        (AccessKind::Update, Memory::Tensor, Some(4)),
    ];
    assert_eq!(accesses, expected);
}

#[test]
fn versions_and_targets() {
    for (header, body, expected) in [
        ("7.0 sm_75", "gate r;", &[][..]),
        ("6.5 sm_75", "gate r;", &["version"]),
        ("9.1 sm_100", "gate.masked r, 1;", &[]),
        ("9.1 sm_89", "gate.masked r, 1;", &["target"]),
        ("9.1 sm_100a", "gate.exact r;", &[]),
        ("9.1 sm_103a", "gate.exact r;", &["target"]),
        ("9.1 sm_103a", "gate.family r;", &[]),
        ("9.1 sm_110f", "gate.family r;", &[]),
        ("9.1 sm_120f", "gate.family r;", &["target"]),
        ("9.0 sm_100f", "gate.family r;", &["version"]),
    ] {
        assert_eq!(faults(header, body), expected, "{header}: {body}");
    }
}

#[test]
fn head_present_and_uniform() {
    holds("gate.early.masked r, 1;", &[(".early.masked", ".masked.early"), (", 1", "")]);
    let header::Gate::Plain(form) = read("gate r, 1;");
    assert_eq!((form.mask, form.extra), (None, Some(1.into())));
    holds("gate.group::1 r; gate.group::1 w;", &[("1 w", "2 w")]);
}

#[test]
fn conditions_and_numbers() {
    holds("law.one.f32.f32 r, 12;", &[(".f32 ", ".s32 "), ("12", "13")]);
    holds("law.two.rn.f16.f32 r, r;", &[(".rn", ""), (".f16", ".f32")]);
    holds("law.two.u64.f32 r, r;", &[(".u64", ".f16")]);
    holds("law.three.f32.s32 r, r;", &[(".f32", ".u64"), (".f32", ".f16"), (".s32", ".f32")]);
    holds("law.four.f32.f32 r, 1, w;", &[(", w", ""), ("1", "r"), ("w;", "{w, w};"), ("w;", "_;"), ("w;", "p;")]);
    holds("law.five.f32.f32 r, r;", &[]);
    holds("law.six.m8n4k16.x2.f32.f32 r, {r, r, r};", &[(".x2", ".x1")]);
    holds("law.seven.f32.f32 -r, r;", &[("-", "")]);
    for header in ["9.0 sm_90", "9.1 sm_89", "9.1 sm_90, texmode_independent"] {
        assert_eq!(faults(header, "law.five.f32.f32 r, r;"), ["rule"], "{header}");
    }
}
