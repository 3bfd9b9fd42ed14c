//! Every public field and variant, with its exact type.

use ptx_instr::ast::*;
use ptx_instr::check::*;
use ptx_instr::edit::*;
use ptx_instr::layout::*;
use ptx_instr::scope::*;
use ptx_instr::view::*;
use ptx_instr::{Inst, PtxTokenKind, ScalarType, Span, StateSpace};

macro_rules! structs {
    ($($name:ty { $($field:ident: $ty:ty),+ })+) => {$(
        const _: () = {
            fn fields<'a, I>(node: &mut $name) {
                $(let _: &mut $ty = &mut node.$field;)+
            }
        };
    )+};
}

macro_rules! enums {
    ($($name:ty { $($variant:ident $(($($ty:ty),+))?),+ })+) => {$(
        const _: () = {
            fn variants<'a, I: 'a>() {
                $(let _: $(fn($($ty),+) ->)? $name = <$name>::$variant;)+
            }
        };
    )+};
}

structs! {
    Module<I> { items: Vec<Item<I>> }
    VersionDirective { version: Version, span: Span }
    TargetDirective { specifiers: Vec<TargetSpecifier>, span: Span }
    AddressSize { bits: u32, span: Span }
    Version { major: u16, minor: u16 }
    Architecture { number: u16, features: FeatureSet }
    File { index: u32, path: Quoted, timestamp: Option<Literal>, size: Option<Literal>, span: Span }
    Loc { position: Position, inlined_at: Option<Box<InlinedAt>>, span: Span }
    Section { name: DebugName, entries: Vec<SectionEntry>, span: Span }
    Dwarf { text: String, span: Span }
    Position { file: u32, line: u32, column: u32 }
    InlinedAt { function_name: DebugName, offset: u32, position: Position }
    Declaration {
        linkage: Option<Linkage>, attributes: Vec<Attribute>, storage: Storage, variables: Vec<Variable>, span: Span
    }
    Variable {
        name: Name, count: Option<u32>, dimensions: Vec<Option<u64>>, initializer: Option<Initializer>, span: Span
    }
    Storage { space: StateSpace, bank: Option<u32>, align: Option<u32>, vector: Option<VectorSize>, ty: ScalarType }
    Unary { op: UnaryOp, operand: Expr }
    Chain { first: Expr, rest: Vec<(BinaryOp, Expr)> }
    Conditional { condition: Expr, then: Expr, otherwise: Expr }
    Function<I> {
        linkage: Option<Linkage>, kind: FunctionKind, attributes: Vec<Attribute>, results: Vec<Parameter>, name: Name,
        parameters: Vec<Parameter>, directives: Vec<FunctionDirective>, body: Option<Block<I>>, span: Span
    }
    Parameter {
        storage: Storage, pointer: Option<Pointer>, name: Option<Name>, dimensions: Vec<Option<u64>>, span: Span
    }
    Pointer { implicit: bool, space: Option<StateSpace>, handle: Option<ScalarType>, align: Option<u32> }
    Alias { name: Name, target: Name, span: Span }
    Offset { base: Name, offset: Expr }
    Element { array: Name, index: Operand }
    Guard { predicate: Name, negated: bool }
    TargetName { name: Name, count: Option<u32> }
    Instruction<I> { guard: Option<Box<Guard>>, op: I, span: Span }
    Block<I> { statements: Vec<Statement<I>>, span: Span }
    Label { name: Name, span: Span }
    Pragma { strings: Vec<Quoted>, span: Span }
    CallPrototype {
        name: Name, results: Vec<Parameter>, parameters: Vec<Parameter>, directives: Vec<FunctionDirective>, span: Span
    }
    TargetList { name: Name, targets: Vec<TargetName>, span: Span }
    Invalid { span: Span }

    Options { version: Option<Version>, target: Option<Architecture> }
    Requirements { version: Version, target: Option<Architecture> }
    Layout { size: u64, align: u64 }
    ParameterLayout<'a> { parameter: &'a Parameter, offset: u64, size: u64, align: u64 }
    KernelLayout<'a, I> {
        kernel: &'a Function<I>, parameters: Vec<ParameterLayout<'a>>, shared_bytes: Option<u64>,
        has_dynamic_shared: bool
    }
    Field { name: &'static str, rust_type: &'static str, placeholder: &'static str, choices: &'static [&'static str] }
    NamedOperand<'a> { name: &'static str, role: Role, value: OperandRef<'a> }
    MemoryAccess<'a> { kind: AccessKind, memory: Memory, bytes: Option<u64>, address: NamedOperand<'a> }
}

enums! {
    Item<I> {
        Version(VersionDirective), Target(TargetDirective), AddressSize(AddressSize), Declaration(Declaration),
        Function(Function<I>), Alias(Alias), Pragma(Pragma), File(File), Section(Section), Dwarf(Dwarf),
        Invalid(Invalid)
    }
    Statement<I> {
        Instruction(Instruction<I>), Label(Label), Declaration(Declaration), Block(Block<I>), Loc(Loc), Pragma(Pragma),
        CallPrototype(CallPrototype), CallTargets(TargetList), BranchTargets(TargetList), Prototype(Box<Function<I>>),
        Alias(Alias), Target(TargetDirective), Invalid(Invalid)
    }
    SectionEntry {
        Label(Name), Bytes(Bytes), Integer(ScalarType, Literal), Address(ScalarType, DebugName, u32),
        Difference(ScalarType, Box<(Name, Name)>)
    }
    Attribute { Managed, Unified(Literal, Literal) }
    Initializer {
        Constant(Expr), Masked(Literal, Box<Initializer>), List(Vec<Initializer>), Fields(Vec<(Name, FieldInitializer)>)
    }
    FieldInitializer { Constant(Expr), Mode(Name) }
    Expr { Literal(Literal), WarpSize, Unary(Box<Unary>), Binary(Box<Chain>), Conditional(Box<Conditional>) }
    EvalError { DivisionByZero, MixedTypes, NotAnInteger }
    Value { Signed(i64), Unsigned(u64), F32(f32), F64(f64) }
    FunctionDirective {
        Maxnreg(u32), LocalMaxnreg(u32), Maxntid(Vec<u32>), Reqntid(Vec<u32>), Minnctapersm(u32), Maxnctapersm(u32),
        Minperctamemory(u32), Reqnctapercluster(Vec<u32>), Maxclusterrank(u32), Explicitcluster, Blocksareclusters,
        Noreturn, AbiPreserve(u32), AbiPreserveControl(u32), Language(Vec<Language>), Pragma(Vec<Quoted>)
    }
    Language { Name(Quoted), Code(u32) }
    FeatureSet { Baseline, Family, Specific }
    TargetSpecifier { Sm(Architecture), Compute(Architecture), TexmodeUnified, TexmodeIndependent, Debug, MapF64ToF32 }
    Operand {
        Name(Name), Component(Name, Component), Not(Name), Special(SpecialRegister), Immediate(Expr),
        Offset(Box<Offset>), Element(Box<Element>), Vector(Box<[Operand]>), Sink
    }
    Address { Absolute(Expr), Element(Box<Element>) }

    PtxTokenKind { Name, Mnemonic, DotWord, Number, String, Punctuation, Invalid }
    RenameError { NotFound(String), Invalid(String), Taken(String), Listed(String) }
    Symbol<'a, I> {
        Parameter(&'a Parameter), Result(&'a Parameter), Function(&'a Function<I>), Label(&'a Label),
        CallPrototype(&'a CallPrototype), CallTargets(&'a TargetList), BranchTargets(&'a TargetList)
    }
    OperandRef<'a> { Value(&'a Operand), Address(&'a Address), List(&'a [Operand]) }
    OperandMut<'a> { Value(&'a mut Operand), Address(&'a mut Address), List(&'a mut Vec<Operand>) }
    AccessKind { Load, Store, Atomic, Update }
    Memory { Space(StateSpace), Generic, Tensor }
}

fn open_variants<'m>(initializer: Initializer, symbol: Symbol<'m, Inst>) {
    if let Initializer::Address { symbol, generic, offset, .. } = initializer {
        let _: (Name, bool, Option<Box<Expr>>) = (symbol, generic, offset);
    }
    if let Symbol::Variable { declaration, variable, index, .. } = symbol {
        let _: (&'m Declaration, &'m Variable, Option<u32>) = (declaration, variable, index);
    }
}

/// These are matched without `..` or `_`, so they can gain nothing.
fn closed(role: Role, Version { major, minor }: Version, address: Address) {
    match role {
        Role::Read | Role::Written | Role::Both => {}
    }
    if let Address::Based { base, offset } = address {
        let _: (&Name, &Option<Expr>) = (&base, &offset);
        let _ = Address::Based { base, offset };
    }
}
