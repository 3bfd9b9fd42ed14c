//! Every function and constant, with its exact type and the bounds that it asks for.

use std::ops::Range;

use ptx_instr::ast::*;
use ptx_instr::check::*;
use ptx_instr::diagnostic::*;
use ptx_instr::edit::*;
use ptx_instr::layout::*;
use ptx_instr::scope::*;
use ptx_instr::view::*;
use ptx_instr::{
    Inst, InstructionSet, Lanes, PtxParser, PtxToken, PtxTokenKind, PtxTokenStream, PtxUnparser, Rounding, ScalarType,
    Source, Span, Spanned, StateSpace,
};

macro_rules! typed {
    ($($value:expr => $ty:ty;)+) => { $(let _: $ty = $value;)+ };
}

/// An `impl Iterator` shows whether it is `Send`, so that is a part of its type.
fn yields<T>(_: impl Iterator<Item = T> + Send) {}
fn yields_here<T>(_: impl Iterator<Item = T>) {}

type Parsed<T> = Result<T, PtxParseError>;

fn plain<'a>() {
    typed! {
        ptx_instr::MAX_DIAGNOSTICS => usize;
        ptx_instr::MAX_NESTING => usize;
        ptx_instr::MAX_SOURCE_BYTES => usize;
        ptx_instr::parse => fn(&'a str) -> Parsed<Module<Inst>>;
        ptx_instr::parse => fn(Source<'a>) -> Parsed<Module<Inst>>;
        ptx_instr::parse_lenient => fn(Vec<u8>) -> (Module<Inst>, Diagnostics);
        ptx_instr::format => fn(String) -> Parsed<Vec<u8>>;

        File::new => fn(u32, Quoted) -> File;
        Loc::new => fn(Position) -> Loc;
        Section::new => fn(DebugName, Vec<SectionEntry>) -> Section;
        Position::new => fn(u32, u32, u32) -> Position;
        InlinedAt::new => fn(DebugName, Position) -> InlinedAt;
        Storage::new => fn(StateSpace, ScalarType) -> Storage;
        Declaration::new => fn(Storage, Variable) -> Declaration;
        Declaration::layout => fn(&Declaration, &Variable) -> Option<Layout>;
        Variable::new => fn(Name) -> Variable;
        Variable::declares => fn(&Variable, &str) -> bool;
        Initializer::evaluate => fn(&Initializer) -> Option<Vec<Value>>;
        Expr::evaluate => fn(&Expr) -> Result<Value, EvalError>;
        Expr::as_i64 => fn(&Expr) -> Option<i64>;
        Literal::value => fn(&Literal) -> Value;
        Value::as_i64 => fn(Value) -> Option<i64>;
        Value::as_u64 => fn(Value) -> Option<u64>;
        Value::as_f64 => fn(Value) -> Option<f64>;
        FunctionDirective::keyword => fn(&FunctionDirective) -> &'static str;
        FunctionDirective::numbers => fn(&FunctionDirective) -> &[u32];
        Parameter::new => fn(Storage, Name) -> Parameter;
        Parameter::layout => fn(&Parameter) -> Option<Layout>;
        Alias::new => fn(Name, Name) -> Alias;
        VersionDirective::new => fn(Version) -> VersionDirective;
        TargetDirective::new => fn(Architecture) -> TargetDirective;
        AddressSize::new => fn(u32) -> AddressSize;
        Version::new => fn(u16, u16) -> Version;
        Architecture::new => fn(u16, FeatureSet) -> Architecture;
        Architecture::meets => fn(Architecture, Architecture) -> bool;
        TargetSpecifier::architecture => fn(TargetSpecifier) -> Option<Architecture>;
        Name::as_str => fn(&Name) -> &str;
        DebugName::as_str => fn(&DebugName) -> &str;
        Quoted::as_str => fn(&Quoted) -> &str;
        Operand::name => fn(&Operand) -> Option<&Name>;
        Operand::as_i64 => fn(&Operand) -> Option<i64>;
        Address::base => fn(&Address) -> Option<&Name>;
        Address::offset => fn(&Address) -> Option<i64>;
        Offset::new => fn(Name, i32) -> Offset;
        Element::new => fn(Name, Name) -> Element;
        SpecialRegister::axis => fn(SpecialRegister) -> Option<Component>;
        Invalid::text => fn(&Invalid) -> &str;
        Guard::new => fn(Name) -> Guard;
        Label::new => fn(Name) -> Label;
        Pragma::new => fn(Quoted) -> Pragma;
        CallPrototype::new => fn(Name) -> CallPrototype;
        TargetList::new => fn(Name, Vec<TargetName>) -> TargetList;

        Location::line => fn(&Location) -> u32;
        Location::column => fn(&Location) -> u32;
        Location::label => fn(&Location) -> &str;
        Diagnostic::code => fn(&Diagnostic) -> Code;
        Diagnostic::message => fn(&Diagnostic) -> &str;
        Diagnostic::location => fn(&Diagnostic) -> &Location;
        Diagnostic::related => fn(&Diagnostic) -> Option<&Location>;
        Diagnostic::note => fn(&Diagnostic) -> Option<&str>;
        Diagnostic::help => fn(&Diagnostic) -> Option<&str>;
        Diagnostic::render => fn(&Diagnostic, &str) -> String;
        Diagnostic::render_colored => fn(&Diagnostic, &str) -> String;
        Diagnostics::omitted => fn(&Diagnostics) -> usize;
        PtxParseError::first => fn(&PtxParseError) -> &Diagnostic;
        PtxParseError::diagnostics => fn(&PtxParseError) -> &Diagnostics;

        Span::range => fn(Span) -> Range<usize>;
        Span::is_empty => fn(Span) -> bool;
        PtxToken::kind => fn(&PtxToken) -> PtxTokenKind;
        PtxToken::as_str => fn(&PtxToken) -> &str;
        PtxTokenStream::new => fn(&'a str) -> PtxTokenStream<'a>;
        PtxTokenStream::parse::<Operand> => fn(&mut PtxTokenStream<'a>) -> Parsed<Operand>;
        PtxTokenStream::peek => fn(&PtxTokenStream<'a>) -> Option<PtxToken>;
        PtxTokenStream::is_empty => fn(&PtxTokenStream<'a>) -> bool;
        Lanes::new => fn([u8; 4]) -> Option<Lanes<'b', 4, 8>>;
        Lanes::digits => fn(Lanes<'h', 2, 4>) -> [u8; 2];

        Form::name => fn(Form) -> &'static str;
        Form::module_path => fn(Form) -> &'static str;
        Form::line => fn(Form) -> &'static str;
        Form::opcodes => fn(Form) -> &'static [&'static str];
        Form::requirements => fn(Form) -> Requirements;
        MemoryAccess::space => fn(&MemoryAccess<'a>) -> Option<StateSpace>;
    }
}

/// The aliases at the root have a default, and take another set too.
fn aliases<I>() {
    typed! {
        |it| it => fn(ptx_instr::Module) -> Module<Inst>;
        |it| it => fn(ptx_instr::Item) -> Item<Inst>;
        |it| it => fn(ptx_instr::Function) -> Function<Inst>;
        |it| it => fn(ptx_instr::Block) -> Block<Inst>;
        |it| it => fn(ptx_instr::Statement) -> Statement<Inst>;
        |it| it => fn(ptx_instr::Instruction) -> Instruction<ptx_instr::isa::Inst>;
        |it| it => fn(ptx_instr::Module<I>) -> Module<I>;
        |it| it => fn(ptx_instr::Item<I>) -> Item<I>;
        |it| it => fn(ptx_instr::Function<I>) -> Function<I>;
        |it| it => fn(ptx_instr::Block<I>) -> Block<I>;
        |it| it => fn(ptx_instr::Statement<I>) -> Statement<I>;
        |it| it => fn(ptx_instr::Instruction<I>) -> Instruction<I>;
    }
}

fn without_a_bound<'m, I: 'm>(module: &'m Module<I>, own: &mut Module<I>, function: &mut Function<I>) {
    typed! {
        Module::new => fn(Vec<Item<I>>) -> Module<I>;
        Module::default => fn() -> Module<I>;
        Module::source => fn(&Module<I>) -> &str;
        Module::span => fn(&Module<I>) -> Span;
        Module::version => fn(&Module<I>) -> Option<Version>;
        Module::target => fn(&Module<I>) -> Option<Architecture>;
        Module::address_size => fn(&Module<I>) -> u32;
        Module::function => for<'a> fn(&'a Module<I>, &str) -> Option<&'a Function<I>>;
        Module::function_mut => for<'a> fn(&'a mut Module<I>, &str) -> Option<&'a mut Function<I>>;
        Module::variable => for<'a> fn(&'a Module<I>, &str) -> Option<(&'a Declaration, &'a Variable)>;
        Function::new => fn(FunctionKind, Name) -> Function<I>;
        Function::is_kernel => fn(&Function<I>) -> bool;
        Block::new => fn(Vec<Statement<I>>) -> Block<I>;
        Instruction::new => fn(I) -> Instruction<I>;
        Symbol::name => fn(Symbol<'m, I>) -> Option<&'m Name>;
        Symbol::storage => fn(Symbol<'m, I>) -> Option<&'m Storage>;
        Symbol::is_register => fn(Symbol<'m, I>) -> bool;
        Scope::resolve => fn(&Scope<'m, I>, &str) -> Option<Symbol<'m, I>>;
        Scope::function => fn(&Scope<'m, I>) -> Option<&'m Function<I>>;
        Scope::is_global => fn(&Scope<'m, I>, &str) -> bool;
        module.walk(|_: &'m Statement<I>, _: &Scope<'m, I>| {}) => ();
    }
    yields_here::<&Function<I>>(module.functions().chain(module.kernels()));
    yields_here::<(&Declaration, &Variable)>(module.variables());
    yields_here::<&Instruction<I>>(module.instructions().chain(function.instructions()));
    yields_here::<&Statement<I>>(function.statements());
    yields_here::<&mut Function<I>>(own.functions_mut());
    yields_here::<&mut Instruction<I>>(own.instructions_mut().chain(function.instructions_mut()));
}

fn with_any_set<'a, I: InstructionSet>(module: &mut Module<I>, function: &mut Function<I>, one: Instruction<I>) {
    typed! {
        Module::parse => fn(&'a str) -> Parsed<Module<I>>;
        Module::parse_lenient => fn(&'a [u8]) -> (Module<I>, Diagnostics);
        Module::<I>::format => fn(Source<'a>) -> Parsed<Vec<u8>>;
        Module::to_bytes => fn(&Module<I>) -> Vec<u8>;
        Module::to_ptx => fn(&Module<I>) -> String;
        Module::to_tokens => fn(&Module<I>) -> Vec<PtxToken>;
        Module::unparse => fn(&Module<I>, &mut String);
        Module::check => fn(&Module<I>) -> Diagnostics;
        Module::check_with => fn(&Module<I>, Options) -> Diagnostics;
        Module::requirements => fn(&Module<I>) -> Requirements;
        Module::kernel_layouts => fn(&Module<I>) -> Vec<KernelLayout<'_, I>>;
        Module::extract => fn(&Module<I>, &str) -> Option<Module<I>>;
        Module::strip_debug => fn(&mut Module<I>);
        Module::rename => fn(&mut Module<I>, &str, &str) -> Result<(), RenameError>;
        Module::rename_in => fn(&mut Module<I>, &str, &str, &str) -> Result<(), RenameError>;
        Function::rewrite => fn(&mut Function<I>, fn(Instruction<I>, &mut Vec<Statement<I>>));
        Function::fresh_register => fn(&mut Function<I>, ScalarType) -> Name;
        Function::fresh_label => fn(&Function<I>) -> Name;
        Statement::parse_all => fn(&str) -> Parsed<Vec<Statement<I>>>;
        Instruction::form => fn(&Instruction<I>) -> Form;
        Instruction::opcode => fn(&Instruction<I>) -> &'static str;
        Instruction::rounding => fn(&Instruction<I>) -> Option<Rounding>;
        Instruction::requirements => fn(&Instruction<I>) -> Requirements;
        Instruction::operand => for<'i> fn(&'i Instruction<I>, &str) -> Option<OperandRef<'i>>;
        Instruction::operand_mut => for<'i> fn(&'i mut Instruction<I>, &str) -> Option<OperandMut<'i>>;
        Instruction::field_text => fn(&Instruction<I>, &str) -> Option<String>;
        I::forms => fn() -> Vec<Form>;
        I::downcast_ref::<u8> => fn(&I) -> Option<&u8>;
        I::downcast_mut::<u8> => fn(&mut I) -> Option<&mut u8>;
    }
    yields::<&Instruction<I>>(module.instructions().chain(function.instructions()));
    yields::<&Function<I>>(module.functions().chain(module.kernels()));
    yields::<&mut Function<I>>(module.functions_mut());
    yields::<&mut Instruction<I>>(module.instructions_mut());
    yields::<Field>(one.form().fields());
    yields_here::<NamedOperand<'_>>(one.operands());
    yields_here::<(&Name, Role)>(one.names());
    yields_here::<MemoryAccess<'_>>(one.memory_accesses());

    // These borrow nothing.
    let (names, modifiers, types, spaces) = (function.fresh_names(), one.modifiers(), one.types(), one.spaces());
    function.body = None;
    drop(one);
    yields::<Name>(names);
    yields::<&'static str>(modifiers);
    yields::<ScalarType>(types);
    yields::<StateSpace>(spaces);
}

#[test]
fn what_is_const_stays_const() {
    assert_eq!(const { Version::new(8, 7) }, Version { major: 8, minor: 7 });
    assert_eq!(const { Architecture::new(90, FeatureSet::Specific) }.to_string(), "sm_90a");
    assert_eq!(const { VectorSize::V4.lanes() }, 4_u32);
    assert_eq!(const { Component::B.index() }, 2_usize);
    assert_eq!(const { SpecialRegister::Clock64.ty() }, ScalarType::U64);
    assert_eq!(const { [ScalarType::F16x2.bits(), ScalarType::F16x2.bytes()] }, [32_u32, 4]);
    assert!(const { ScalarType::F32.is_float() && ScalarType::S8.is_signed() && ScalarType::U8.is_unsigned() });
    assert_eq!(const { StateSpace::SharedCta.unqualified() }, StateSpace::Shared);
    assert!(const { Role::Both.is_read() && Role::Both.is_written() && !Role::Read.is_written() });
}

#[test]
fn no_limit_shrinks() {
    assert!(ptx_instr::MAX_NESTING >= 128 && ptx_instr::MAX_DIAGNOSTICS >= 100);
    assert!(ptx_instr::MAX_SOURCE_BYTES >= u32::MAX as usize);
}
