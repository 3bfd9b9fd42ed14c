//! Operands, literals and directives have their types and values.

use ptx_instr::ast::*;
use ptx_instr::isa::fma;
use ptx_instr::{Inst, PtxTokenStream, PtxUnparser, Rounding, ScalarType, Spanned, StateSpace};

fn name(text: &str) -> Name {
    text.parse().unwrap()
}

fn value(text: &str) -> Result<Value, EvalError> {
    text.parse::<Expr>().unwrap().evaluate()
}

#[test]
fn operands_are_typed() {
    use SpecialRegister::*;
    let cases = [
        ("%r1", Operand::Name(name("%r1"))),
        ("v.g", Operand::Component(name("v"), Component::G)),
        ("!p", Operand::Not(name("p"))),
        ("%tid.y", Tid(Some(Component::Y)).into()),
        ("%ntid", Ntid(None).into()),
        ("%is_explicit_cluster", IsExplicitCluster.into()),
        ("%pm7_64", Pm64(7).into()),
        ("%envreg31", Envreg(31).into()),
        ("%envreg32", Operand::Name(name("%envreg32"))),
        ("-4", (-4).into()),
        ("0f3F800000", 1.0_f32.into()),
        ("0dC000000000000000", (-2.0).into()),
        ("a+-4", Operand::Offset(Offset::new(name("a"), -4).into())),
        ("a[i]", Operand::Element(Element::new(name("a"), name("i")).into())),
        ("{a, _, 1}", Operand::Vector([name("a").into(), Operand::Sink, 1.into()].into())),
    ];
    for (text, operand) in cases {
        assert_eq!((text.parse::<Operand>().unwrap(), operand.to_string()), (operand, text.into()));
    }
    let address = |text: &str| text.parse::<Address>().map(|it| (it.base().cloned(), it.offset())).unwrap();
    assert_eq!(address("[ %rd1 + 2*4 ]"), (Some(name("%rd1")), Some(8)));
    assert_eq!((address("[0x10]"), address("a[%r+1]")), ((None, Some(16)), (Some(name("a")), None)));
}

#[test]
fn a_literal_gives_its_value_and_keeps_its_spelling() {
    use Value::*;
    let cases = [
        ("00", Signed(0)),
        ("017", Signed(15)),
        ("0x00ff", Signed(255)),
        ("0XaB", Signed(171)),
        ("-0b101", Signed(-5)),
        ("42U", Unsigned(42)),
        ("0xFFFFFFFFFFFFFFFF", Unsigned(u64::MAX)),
        ("-9223372036854775808", Unsigned(1 << 63)),
        ("18446744073709551617", Signed(1)),
        ("0f3f800000", F32(1.0)),
        ("1.", F64(1.0)),
        ("-.5e+1", F64(-5.0)),
        ("1E3", F64(1000.0)),
    ];
    for (text, expected) in cases {
        let literal: Literal = text.parse().unwrap();
        assert_eq!((literal.value(), &*literal.to_string()), (expected, text));
    }
    for nan in ["0f7fffffff", "0F7FC00001", "0dfff8000000000000"] {
        assert_eq!(nan.parse::<Literal>().unwrap(), nan.parse().unwrap());
    }
    for invalid in ["08", "0x", "1u", "1_0", "0f3F80000", "-0f3F800000", "1e999", "1e-320", "92233720368547758080"] {
        assert!(invalid.parse::<Literal>().is_err(), "{invalid}");
    }
}

#[test]
fn constants_evaluate_by_the_rules() {
    use Value::*;
    let cases = [
        ("1 + 2 * 3 - 4 / 2", Signed(5)),
        ("10 - 3 - 2", Signed(5)),
        ("-8 >> 1", Signed(-4)),
        ("(.u64)-8 >> 60", Unsigned(15)),
        ("-1 < 1U", Signed(0)),
        ("~0", Unsigned(u64::MAX)),
        ("1 | 2 ^ 3 & 4", Signed(3)),
        ("0 ? 1 : 0 ? 2 : 3U", Unsigned(3)),
        ("!!WARP_SZ", Signed(1)),
        ("1.0 / 4.0", F64(0.25)),
        ("-(0f3F800000)", F64(-f64::from_bits(0x3F80_0000))),
        ("(.s64)0x8000000000000000 / -1", Signed(i64::MIN)),
    ];
    for (text, expected) in cases {
        assert_eq!((value(text), text.parse::<Expr>().unwrap().to_string()), (Ok(expected), text.into()));
    }
    assert_eq!([value("1/0"), value("1 % 0")], [Err(EvalError::DivisionByZero); 2]);
    assert_eq!([value("1+1.0"), value("~1.0")], [Err(EvalError::MixedTypes), Err(EvalError::NotAnInteger)]);
    let bytes = "{{1, 2*2}, {0xff00(0x1234)}}".parse::<Initializer>().unwrap().evaluate();
    assert_eq!(bytes, Some(vec![Signed(1), Signed(4), Unsigned(0x12)]));
}

#[test]
fn any_expression_prints_with_the_parentheses_that_it_needs() {
    fn random(rng: &mut fastrand::Rng, depth: u32) -> String {
        let inner = |rng: &mut fastrand::Rng| random(rng, depth - 1);
        match rng.u8(..if depth == 0 { 1 } else { 6 }) {
            0 => rng.choice(["1", "-2", "3U", "WARP_SZ", "(0f3F800000)"]).unwrap().into(),
            1 => format!("{}({})", rng.choice(UnaryOp::ALL).unwrap(), inner(rng)),
            2 => format!("({} ? {} : {})", inner(rng), inner(rng), inner(rng)),
            3 => format!("({})", inner(rng)),
            _ => format!("{} {} {}", inner(rng), rng.choice(BinaryOp::ALL).unwrap(), inner(rng)),
        }
    }
    let mut rng = fastrand::Rng::with_seed(3);
    for _ in 0..2000 {
        let expr: Expr = random(&mut rng, 4).parse().unwrap();
        assert_eq!(expr.to_string().parse::<Expr>().unwrap(), expr);
    }
}

#[test]
fn declarations_are_typed() {
    let declaration: Declaration =
        ".weak .align 4 .global .attribute(.managed) .align 16 .v2 .u32 a[][2] = {{{1, 2}}}, b<3>;".parse().unwrap();
    let Storage { space, align, vector, ty, .. } = declaration.storage;
    assert_eq!((space, align, vector, ty), (StateSpace::Global, Some(16), Some(VectorSize::V2), ScalarType::U32));
    assert_eq!((declaration.linkage, &declaration.attributes[..]), (Some(Linkage::Weak), &[Attribute::Managed][..]));
    assert_eq!(
        (&declaration.variables[0].dimensions[..], declaration.variables[1].count),
        (&[None, Some(2)][..], Some(3))
    );
    assert_eq!(
        declaration.to_string(),
        ".weak .global .attribute(.managed) .align 16 .v2 .u32 a[][2] = {{{1, 2}}}, b<3>;"
    );
}

#[test]
fn what_ptxas_takes_beyond_the_manual_parses() {
    let modules = [
        ".extern .func f()\n.entry k() .local_maxnreg 32 .minperctamemory 8 .maxntid WARP_SZ { .target sm_90 }",
        ".target sm_90.address_size 64 .entry k.maxntid 32{}",
        ".entry k(.param .u32 .align 8 a, .param .u64 .ptr .texref t) .language \"ptx\", 5 { .alias a, b; }",
        ".file 1 \"a\", 5\n.section .debug_x { .b8 1U, - 3 x: .b32 .debug_x+4 }\n@@DWARF .byte 0x2b, 0x00",
    ];
    for text in modules {
        let module = ptx_instr::parse(text).unwrap();
        assert_eq!((module.to_string(), ptx_instr::parse(module.to_ptx()).unwrap()), (text.into(), module));
    }
}

#[test]
fn a_constant_bank_is_a_part_of_its_word() {
    for text in ["ld.const[10].b32 r, [4];", "ld .b32.const[10] r,[4];"] {
        let module = ptx_instr::parse(crate::kernel(&text.repeat(2))).unwrap();
        let load = module.instructions().last().unwrap();
        assert_eq!(load.to_ptx(), "ld.const[10].b32 r, [4];");
        assert_eq!(load.spaces().collect::<Vec<_>>(), [ptx_instr::StateSpace::Const]);
    }
    for text in ["ld.const[11].b32 r, [4];", "ld.const [2].b32 r, [4];", "ld.const[0x2].b32 r, [4];", "ld.const[2"] {
        assert!(text.parse::<ptx_instr::Inst>().is_err(), "{text}");
    }
    assert_eq!(".const[10] .b8 a[];".parse::<Declaration>().unwrap().storage.bank, Some(10));
    for space in [".const [2]", ".const[ 2]", ".const[02]", ".const[0x2]", ".const[WARP_SZ]"] {
        assert!(format!("{space} .b8 a[];").parse::<Declaration>().is_err(), "{space}");
    }
}

#[test]
fn a_module_can_be_built_without_text() {
    let (position, section) = (Position::new(1, 2, 3), || ".debug_str".parse::<DebugName>().unwrap());
    let mut loc = Loc::new(position);
    loc.inlined_at = Some(Box::new(InlinedAt::new(section(), position)));
    let mut kernel = Function::<Inst>::new(FunctionKind::Kernel, name("k"));
    kernel.body = Some(Block::new(vec![
        loc.into(),
        CallPrototype::new(name("p")).into(),
        Statement::BranchTargets(TargetList::new(name("t"), vec![name("a").into()])),
    ]));
    let long_run: Vec<u8> = (1..=20).collect();
    let module = Module::new(vec![
        VersionDirective::new(Version::new(9, 0)).into(),
        TargetDirective::new(Architecture::new(90, FeatureSet::Specific)).into(),
        AddressSize::new(64).into(),
        File::new(1, "k.cu".parse().unwrap()).into(),
        Pragma::new("nounroll".parse().unwrap()).into(),
        Alias::new(name("g"), name("f")).into(),
        kernel.into(),
        Section::new(section(), vec![SectionEntry::Bytes(long_run.into())]).into(),
    ]);
    let text = ".version 9.0 .target sm_90a .address_size 64 .file 1 \"k.cu\" .pragma \"nounroll\"; .alias g, f;
        .entry k { .loc 1 2 3, function_name .debug_str, inlined_at 1 2 3 p: .callprototype _; t: .branchtargets a; }
        .section .debug_str { .b8 1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20 }";
    assert_eq!(module, ptx_instr::parse(text).unwrap());
    assert_eq!(module, ptx_instr::parse(module.to_string()).unwrap());
}

#[test]
fn spans_cover_their_text_and_equality_ignores_them() {
    let text = crate::kernel("  @!p  fma.rn.f32 d,a,b,c ; // after");
    let module = ptx_instr::parse(&text).unwrap();
    let instruction = module.instructions().next().unwrap();
    assert_eq!(&text[instruction.span().range()], "@!p  fma.rn.f32 d,a,b,c ;");
    assert_eq!(&text[instruction.op.span().range()], "fma.rn.f32 d,a,b,c ;");
    assert_eq!(instruction.op, fma::FmaF32::new(fma::Rnd::Rn, name("d"), name("a"), name("b"), name("c")).into());
    assert_eq!((instruction.opcode(), instruction.rounding()), ("fma", Some(Rounding::Rn)));
    assert_eq!(instruction.modifiers().collect::<Vec<_>>(), [".rn", ".f32"]);
}

#[test]
fn a_stream_gives_one_node_after_another() {
    let mut stream = PtxTokenStream::new("ret; /* next */ mov.b32 a, 1;");
    assert_eq!(stream.parse::<Inst>().unwrap().to_string(), "ret;");
    assert_eq!(stream.parse::<Inst>().unwrap().to_string(), "mov.b32 a, 1;");
    assert!(stream.is_empty());
}

#[test]
fn statements_stay_small_and_can_cross_threads() {
    fn is_shareable<T: Send + Sync>() {}
    is_shareable::<(ptx_instr::Module, ptx_instr::PtxParseError)>();
    fn is_a_key<T: Eq + std::hash::Hash>() {}
    is_a_key::<(Operand, Address, Guard, Storage, ptx_instr::view::Form)>();
    assert!(size_of::<ptx_instr::Statement>() <= 152, "{}", size_of::<ptx_instr::Statement>());
}
