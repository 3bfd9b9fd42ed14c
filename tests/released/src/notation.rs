//! Every device of `ptx_instr!`'s notation, and `instruction_set!`. The opcodes are invented.
//!
//! In the user's own crate `#[non_exhaustive]` means nothing, so structs are matched and built in full, and enums are
//! matched without `_`. They can gain neither a field nor a variant.

use ptx_instr::view::Role;
use ptx_instr::{
    Address, Inst, Instruction, InstructionSet, Lanes, Module, Operand, PtxUnparser, Rounding, ScalarType, Span,
    StateSpace,
};

use crate::read;

/// Parses a statement as the form, checks each field, and builds it again from all of them.
macro_rules! fields {
    ($text:expr => $form:ident { $($field:ident: $ty:ty = $value:expr),* $(,)? }) => {{
        let parsed: $form = read($text);
        assert_eq!(read::<$form>(&parsed.to_string()), parsed);
        let $form { $($field,)* span } = parsed.clone();
        $(let expected: $ty = $value; assert_eq!($field, expected, "{} of {}", stringify!($field), $text);)*
        let _: Span = span;
        assert_eq!($form { $($field,)* span: Span::default() }, parsed);
    }};
}

fn refuses<T: std::str::FromStr>(text: &str) -> bool {
    text.parse::<T>().is_err()
}

mod one_line {
    ptx_instr::ptx_instr! { fma.rnd<.ftz><.sat>.f32 d, a, b, c; }
}

#[test]
fn one_line_is_enough() {
    use one_line::*;
    fields!("fma.f32.sat.rp w, x, y, 1.0;" => FmaF32 {
        rnd: Rnd = Rnd::Rp, ftz: bool = false, sat: bool = true,
        d: Operand = read("w"), a: Operand = read("x"), b: Operand = read("y"), c: Operand = read("1.0"),
    });
    let built = FmaF32::new(Rnd::Rz, read::<ptx_instr::Name>("d"), 1, 2_u64, 0.5_f32);
    let Fma::F32(form) = Fma::from(built);
    match form.rnd {
        Rnd::Rn | Rnd::Rz | Rnd::Rm | Rnd::Rp => assert_eq!(Rounding::from(form.rnd), Rounding::Rz),
    }
    assert!(refuses::<Fma>("fma.f32 w, x, y, z;"));
}

mod modifiers {
    ptx_instr::ptx_instr! {
        //! The forms of `mix`.

        /// Runs of words and of sets.
        #[name = Runs]
        mix{.xorsign.abs}{.sem.scope}.shared{::cta}{.level::cache_hint}.f32 d;
        #[name = Choice]
        mix{.hi,.lo}.{1d,2d}.u32 d;
        #[name = Any]
        mix.any.type d;

        .sem = { .acquire, .release };
        /// How far it reaches.
        #[name = Reach]
        .scope = { .cta, .gpu };
        .level::cache_hint = { .L2::cache_hint };
    }
}

#[test]
fn modifiers() {
    use modifiers::*;
    fields!("mix.xorsign.abs.release.gpu.shared::cta.f32 x;" => MixRuns {
        xorsign_abs: bool = true, sem: Option<Sem> = Some(Sem::Release), scope: Option<Reach> = Some(Reach::Gpu),
        shared: Shared = read(".shared::cta"), cache_hint: Option<CacheHint> = None, d: Operand = read("x"),
    });
    fields!("mix.2d.lo.u32 x;" => MixChoice {
        mode_a: Mode = Mode::Lo, mode_b: ChoiceMode = ChoiceMode::_2d, d: Operand = read("x"),
    });
    fields!("mix.any.e4m3x2 x;" => MixAny { ty: Type = Type::E4m3x2, d: Operand = read("x") });
    assert_eq!(ScalarType::from(Type::E4m3x2), ScalarType::E4m3x2);
    assert_eq!(StateSpace::from(read::<Shared>(".shared")), StateSpace::Shared);
    assert!(refuses::<Mix>("mix.abs.shared.f32 x;") && refuses::<Mix>("mix.release.shared.f32 x;"));
    match read("mix.hi.1d.u32 x;") {
        Mix::Runs(_) | Mix::Any(_) => panic!("it has a choice"),
        Mix::Choice(form) => assert_eq!(form.mode_a, Mode::Hi),
    }
}

mod sets {
    ptx_instr::ptx_instr! {
        #![name = Picked]
        pick.atype.btype.order.ss.where.usage.report.cop.kind.mode size;

        .atype = .btype = { u32, s32 }
        .order = { .relaxed.sys, .weak };
        .ss = { .shared{::cta, ::cluster}, .const[2] };
        .where = { .param::{entry, func} };
        .usage = { .collector::buffer::op };
        ::buffer = { ::a, ::b };
        ::op = { ::fill, ::discard* };
        .report = { .bytes{.mechanism} };
        .mechanism = { .quiet, .loud };
        .cop = { .ca, none };
        .kind = { .kind::f16, .kind::i8 };
        .mode = { .mode };
        size = { 4, 8, 16 }
    }
}

#[test]
fn sets() {
    use sets::*;
    let text = "pick.s32.u32.relaxed.sys.const[2].param::func.collector::b::discard.bytes.loud.kind::i8.mode 8;";
    fields!(text => PickedPlain {
        atype: Atype = Atype::S32, btype: Atype = Atype::U32, order: Order = Order::RelaxedSys,
        ss: Ss = read(".const[2]"), where_: Where = read(".param::func"), usage: Usage = read(".collector::b::discard"),
        report: Report = Report::BytesLoud, cop: Option<Cop> = None, kind: Kind = Kind::I8, mode: Mode = Mode::Mode,
        size: Operand = 8.into(),
    });
    let form = Picked::forms()[0];
    let choices = |name| form.fields().find(|it| it.name == name).unwrap().choices;
    assert_eq!(choices("ss"), [".shared", ".shared::cta", ".shared::cluster", ".const[2]"]);
    assert_eq!(choices("where_"), [".param::entry", ".param::func"]);
    assert_eq!(choices("report"), [".bytes", ".bytes.quiet", ".bytes.loud"]);
    assert_eq!((Usage::ALL.len(), Cop::ALL), (4, &[Cop::Ca][..]));
    assert!(refuses::<Picked>(&text.replace(" 8", " 2")));
}

mod groups {
    ptx_instr::ptx_instr! {
        // A sub-heading.
        @p grow.type d, a
        .type = { .u16, .u32 };
        -----
        grow.sat.type d, a;
        grow.sat.type d, var+imm;
        .type = { .f32, .f64 };
    }
}

#[test]
fn each_group_has_its_own_sets() {
    use groups::*;
    let names: Vec<_> = Grow::forms().iter().map(|it| it.name()).collect();
    assert_eq!(names, ["GrowPlain", "GrowSat"]);
    fields!("grow.u16 x, y;" => GrowPlain { ty: Type = Type::U16, d: Operand = read("x"), a: Operand = read("y") });
    fields!("grow.sat.f64 x, y+4;" => GrowSat {
        ty: SatType = SatType::F64, d: Operand = read("x"), a: Operand = read("y+4"),
    });
    assert!(refuses::<Grow>("grow.f32 x, y;"));
}

mod operands {
    ptx_instr::ptx_instr! {
        #[name = Optional]
        take.a d[|p], a-desc{, x, y};
        #[name = Tuple]
        #[boxed]
        take.b {lo, hi}, [t, {s,} c], [a]{.unified};
        #[name = Signs]
        take.c d|p, {!}c, {-}a, 16, _;
        #[name = List]
        take.d {(ret-param),} f, (param-list);
        #[name = Masked]
        take.e{.L2::cache_hint} [a], { mask }, b{, cache_policy};
    }
}

#[test]
fn operands() {
    use operands::*;
    fields!("take.a r|q, e, 1, 2;" => TakeOptional {
        d: Operand = read("r"), p: Option<Operand> = Some(read("q")), a_desc: Operand = read("e"),
        x: Option<Operand> = Some(1.into()), y: Option<Operand> = Some(2.into()),
    });
    fields!("take.b {u, v}, [tex, {i, j}], [base+4].unified;" => TakeTuple {
        unified: bool = true, lo: Operand = read("u"), hi: Operand = read("v"), t: Operand = read("tex"),
        s: Option<Operand> = None, c: Operand = read("{i, j}"), a: Address = read("[base+4]"),
    });
    fields!("take.c r|q, !k, -v, 16, _;" => TakeSigns {
        negate_a: bool = true, d: Operand = read("r"), p: Operand = read("q"), c: Operand = Operand::Not(read("k")),
        a: Operand = read("v"),
    });
    fields!("take.d g, (1, v);" => TakeList {
        ret_param: Vec<Operand> = vec![], f: Operand = read("g"), param_list: Vec<Operand> = vec![1.into(), read("v")],
    });
    fields!("take.e.L2::cache_hint [x], v, policy;" => TakeMasked {
        l2_cache_hint: bool = true, a: Address = read("[x]"), mask: Option<Operand> = None, b: Operand = read("v"),
        cache_policy: Option<Operand> = Some(read("policy")),
    });
    assert!(refuses::<Take>("take.a r, e, 1;") && refuses::<Take>("take.c r|q, k, v, 17, _;"));
    let _: fn(Box<TakeTuple>) -> Take = Take::Tuple;
    let _: fn(TakeTuple) -> Take = Take::from;
    let roles: Vec<_> = read::<Instruction<Take>>("take.a r|q, e;").operands().map(|it| it.role).collect();
    assert_eq!(roles, [Role::Written, Role::Written, Role::Read]);
}

mod selectors {
    ptx_instr::ptx_instr! {
        #![name = Lane]
        #![boxed]
        #[name = Plain]
        vop.u32 d.dsel, a{.asel}, b{.bsel};
        vop = { vleft, vright };
        .dsel = { .h0, .h1 };
        .asel = .bxyzw, where x,y,z,w are from { 0, ..., 7 };
        .bsel = { .hxy, where x,y are from { 0, 1, 2, 3 } };
    }
}

#[test]
fn selectors_and_opcode_sets() {
    use selectors::*;
    fields!("vright.u32 r.h1, x.b7031, y;" => LanePlain {
        vop: Vop = Vop::Vright, dsel: Dsel = Dsel::H1, asel: Option<Lanes<'b', 4, 8>> = Asel::new([7, 0, 3, 1]),
        bsel: Option<Lanes<'h', 2, 4>> = None::<Bsel>, d: Operand = read("r"), a: Operand = read("x"),
        b: Operand = read("y"),
    });
    let _: fn(Box<LanePlain>) -> Lane = Lane::Plain;
    assert_eq!(Lane::forms()[0].opcodes(), ["vleft", "vright"]);
}

ptx_instr::instruction_set! {
    /// Blocks only.
    pub(crate) enum Own { Mix(modifiers::Mix), Take(operands::Take) }
}

ptx_instr::instruction_set! {
    /// Sets and blocks. The first that fits wins.
    #[allow(dead_code)]
    pub(crate) enum Extended {
        /// It hides a built-in form.
        Fma(one_line::Fma),
        Builtin(Inst),
        Own(Own),
    }
}

#[test]
fn a_set_of_sets() {
    let text = ".version 9.0 .target sm_90 .entry k() { .reg .f32 x; fma.rn.f32 x, x, x, x; mix.any.f32 x; ret; }";
    let module: Module<Extended> = read(text);
    let member = |it: &Instruction<Extended>| match it.op {
        Extended::Fma(_) => "fma",
        Extended::Builtin(_) => "built-in",
        Extended::Own(Own::Mix(_) | Own::Take(_)) => "own",
    };
    assert_eq!(module.instructions().map(member).collect::<Vec<_>>(), ["fma", "own", "built-in"]);
    assert!(module.check().is_empty() && module.to_string() == text);
    assert!(module.instructions().any(|it| it.op.downcast_ref::<modifiers::MixAny>().is_some()));
    assert_eq!(Extended::from(Own::from(read::<modifiers::Mix>("mix.any.f32 x;"))), read("mix.any.f32 x;"));

    let stored = r#"{"opcode":"mix","form":"MixAny","modifiers":{"ty":".f32"},"operands":{"d":{"name":"x"}}}"#;
    assert_eq!(serde_json::from_str::<Extended>(stored).unwrap(), read("mix.any.f32 x;"));
    let json = serde_json::to_string(&module).unwrap();
    assert_eq!(serde_json::from_str::<Module<Extended>>(&json).unwrap(), module);
}
