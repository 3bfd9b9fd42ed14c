//! Every node can be made from outside the crate.

use ptx_instr::ast::*;
use ptx_instr::isa::ret::RetPlain;
use ptx_instr::{Inst, PtxUnparser, ScalarType, StateSpace};

fn name(text: &str) -> Name {
    text.parse().unwrap()
}

fn global(ty: ScalarType, called: &str, dimensions: Vec<Option<u64>>, initializer: Initializer) -> Item<Inst> {
    let mut variable = Variable::new(name(called));
    variable.dimensions = dimensions;
    variable.initializer = Some(initializer);
    Declaration::new(Storage::new(StateSpace::Global, ty), variable).into()
}

#[test]
fn a_module_of_every_node_reads_back() {
    let sum = Expr::Binary(Chain::new(Expr::WarpSize, BinaryOp::Add, 2).into());
    let complement = Expr::Unary(Unary::new(UnaryOp::Complement, sum).into());
    let choice = Expr::Conditional(Conditional::new(1, complement, 3).into());
    let addresses = vec![
        Initializer::address(name("a"), Some(4.into())),
        Initializer::generic_address(name("a"), None),
        Initializer::Masked("0xFF".parse().unwrap(), Initializer::address(name("a"), None).into()),
    ];
    let fields = vec![
        (name("width"), FieldInitializer::Constant(8.into())),
        (name("filter_mode"), FieldInitializer::Mode(name("nearest"))),
    ];

    let mut pointer = Pointer::default();
    pointer.space = Some(StateSpace::Global);
    let mut parameter = Parameter::new(Storage::new(StateSpace::Param, ScalarType::U64), name("p"));
    parameter.pointer = Some(pointer);
    let mut loc = Loc::new(Position::new(1, 2, 3));
    loc.inlined_at = Some(InlinedAt::new(name("text").into(), Position::new(1, 9, 1)).into());
    let mut guarded = Instruction::new(RetPlain::new());
    guarded.guard = Some(Guard::new(name("q")).into());
    let target = TargetDirective::new(Architecture::new(90, FeatureSet::Baseline));
    let pragma = Pragma::new("nounroll".parse().unwrap());
    let sources =
        [Operand::Offset(Offset::new(name("a"), 4).into()), Operand::Element(Element::new(name("b"), 1).into())];
    let [offset, element] = sources.map(|source| {
        use ptx_instr::isa::mov::{MovScalar, Type};
        Statement::from(MovScalar::new(Type::U64, name("x"), source))
    });

    let mut kernel = Function::new(FunctionKind::Kernel, name("k"));
    kernel.parameters.push(parameter);
    kernel.directives.push(FunctionDirective::Language(vec![Language::Code(3)]));
    kernel.body = Some(Block::new(vec![
        Label::new(name("top")).into(),
        Block::new(vec![guarded.into(), offset, element, Statement::from_form(RetPlain::new())]).into(),
        loc.into(),
        pragma.clone().into(),
        CallPrototype::new(name("proto")).into(),
        Statement::CallTargets(TargetList::new(name("callees"), vec![name("f").into()])),
        Statement::BranchTargets(TargetList::new(name("labels"), vec![name("top").into()])),
        Statement::Prototype(Function::new(FunctionKind::Device, name("g")).into()),
        Statement::Alias(Alias::new(name("g"), name("f"))),
        Statement::Target(target.clone()),
        Statement::Invalid("newer.f32 {a, b}, c;".parse().unwrap()),
    ]));
    let entries = vec![
        SectionEntry::Label(name("text")),
        SectionEntry::Bytes(vec![107, 0].into()),
        SectionEntry::Integer(DataType::B32, 7.into()),
        SectionEntry::Address(DataType::B64, name("top").into(), 4),
        SectionEntry::Difference(DataType::B32, (name("text"), name("text")).into()),
    ];
    let module = Module::new(vec![
        VersionDirective::new(Version::new(9, 0)).into(),
        target.into(),
        AddressSize::new(64).into(),
        pragma.into(),
        global(ScalarType::U32, "a", vec![], Initializer::Constant(choice)),
        global(ScalarType::U64, "b", vec![None], Initializer::List(addresses)),
        global(ScalarType::Texref, "c", vec![], Initializer::Fields(fields)),
        kernel.into(),
        Alias::new(name("h"), name("f")).into(),
        File::new(1, "k.cu".parse().unwrap()).into(),
        Section::new(".debug_str".parse().unwrap(), entries).into(),
        Item::Dwarf("@@DWARF .byte 1".parse().unwrap()),
    ]);
    let (read, faults) = ptx_instr::parse_lenient(module.to_ptx());
    assert_eq!((read, faults.len()), (module, 1));
}

#[test]
fn verbatim_nodes_carry_nothing_else() {
    for text in ["a.b c; ret;", "a.b c; }", "a.b c", "a.b c; // d", "a.b /* c;", "top:", ""] {
        assert!(text.parse::<Invalid>().is_err(), "{text}");
    }
    assert!("@@DWARF .byte 1\n.entry k() {}".parse::<Dwarf>().is_err());
}

mod square {
    ptx_instr::ptx_instr! { square.f32 d, a; }
}

#[test]
fn a_pasted_form_converts_too() {
    assert_eq!(
        Statement::<square::Square>::from(square::SquareF32::new(name("x"), 2.0_f32)).to_string(),
        "square.f32 x, 0f40000000;"
    );
}
