//! The trait impls, the automatic ones included.

use std::borrow::Borrow;
use std::error::Error;
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::ops::{Deref, DerefMut};
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::str::FromStr;

use ptx_instr::ast::*;
use ptx_instr::check::*;
use ptx_instr::diagnostic::*;
use ptx_instr::edit::*;
use ptx_instr::isa::fma::{Fma, FmaF32, Rnd};
use ptx_instr::layout::*;
use ptx_instr::scope::*;
use ptx_instr::view::*;
use ptx_instr::{
    Inst, InstructionSet, Lanes, PtxParser, PtxToken, PtxTokenKind, PtxTokenStream, PtxUnparser, Rounding, ScalarType,
    Source, Span, Spanned, StateSpace,
};
use serde::Serialize;
use serde::de::DeserializeOwned;

trait Auto: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe {}
impl<T: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe> Auto for T {}

trait Data: Auto + Clone + Debug + PartialEq + 'static {}
impl<T: Auto + Clone + Debug + PartialEq + 'static> Data for T {}

trait Stored: Data + Serialize + DeserializeOwned {}
impl<T: Data + Serialize + DeserializeOwned> Stored for T {}

trait Text: Stored + Display + FromStr<Err = PtxParseError> {}
impl<T: Stored + Display + FromStr<Err = PtxParseError>> Text for T {}

type Selector = Lanes<'b', 4, 8>;

implements! {
    [Text + PtxParser + PtxUnparser + Spanned]
        Module<Inst>, Item<Inst>, Function<Inst>, Block<Inst>, Statement<Inst>, Instruction<Inst>, Declaration,
        Variable, Parameter, Pragma, Alias, File, Loc, Section, VersionDirective, TargetDirective, AddressSize;
    [Text + PtxParser + PtxUnparser + Spanned + InstructionSet] Inst, Fma, FmaF32;
    [Text + PtxParser + PtxUnparser] Initializer;
    [Text + PtxParser + PtxUnparser + Eq + Hash] Operand, Address, SpecialRegister, Expr, Literal, Guard;
    [Stored + Display + PtxUnparser + Spanned] CallPrototype, Dwarf, Invalid, Label, TargetList;
    [Stored + Display + PtxUnparser]
        Attribute, Element, FieldInitializer, FunctionDirective, InlinedAt, Language, Offset, Pointer, Position,
        SectionEntry, Storage, TargetName;
    [Text + Copy + Eq + Hash]
        Linkage, VectorSize, UnaryOp, BinaryOp, FunctionKind, Component, Code, ScalarType, StateSpace, Rounding,
        Version, Architecture, TargetSpecifier, SpecialRegister, Rnd, Selector;
    [Text + Ord + Hash + Deref<Target = str> + AsRef<str> + Borrow<str> + PartialEq<str> + for<'a> PartialEq<&'a str>]
        Name, DebugName, Quoted;
    [Stored + Eq + DerefMut<Target = [u8]> + AsRef<[u8]> + From<Vec<u8>> + for<'a> From<&'a [u8]>] Bytes;
    [Data + Copy + Eq + Hash]
        Position, Storage, EvalError, FeatureSet, Span, PtxTokenKind, Layout, Form, Role, AccessKind, Memory,
        OperandRef<'static>, NamedOperand<'static>, MemoryAccess<'static>;
    [Data + Eq + Hash] Offset, Element, Unary, Chain, Conditional;
    [Data + Copy] Pointer, Value, ParameterLayout<'static>;
    [Data + Copy + Eq] Options, Requirements, Symbol<'static, Inst>;
    [Data + Eq] Field, Location, Diagnostics, PtxToken;
    [Data] KernelLayout<'static, Inst>;
    [Data + Eq + Error] PtxParseError, Diagnostic, RenameError, EvalError;
    [Ord] Version, FeatureSet, Span;
    [Default] Module<Inst>, Block<Inst>, Pointer, Span, Options, Diagnostics;
    [Spanned] Location, Diagnostic, PtxParseError, PtxToken, Symbol<'static, Inst>, dyn Spanned;
    [Display] Diagnostics, PtxToken, OperandRef<'static>;
    [PtxUnparser] Name, OperandRef<'static>, dyn PtxUnparser;
    [Serialize] OperandRef<'static>;
    [Auto + Debug] Scope<'static, Inst>;
    [Send + Sync + Unpin + Debug] OperandMut<'static>;
    [Iterator<Item = PtxToken> + Debug + Unpin + Send] PtxTokenStream<'static>;
    [Deref<Target = [Diagnostic]> + From<Diagnostic>] Diagnostics;
    [IntoIterator<Item = Diagnostic, IntoIter = std::vec::IntoIter<Diagnostic>>] Diagnostics;
    [IntoIterator<Item = &'static Diagnostic, IntoIter = std::slice::Iter<'static, Diagnostic>>] &'static Diagnostics;

    [Auto + Clone + Debug + From<String> + From<Vec<u8>> + From<&'static str> + From<&'static [u8]>
        + From<&'static String> + From<&'static Vec<u8>> + From<&'static [u8; 4]>] Source<'static>;
    [From<i32> + From<i64> + From<u32> + From<u64> + From<f32> + From<f64> + From<Literal>] Literal, Expr, Operand;
    [From<Name>] Operand, Address, DebugName, TargetName;
    [From<SpecialRegister> + From<Expr>] Operand;
    [From<VersionDirective> + From<TargetDirective> + From<AddressSize> + From<Declaration> + From<Function<Inst>>
        + From<Alias> + From<Pragma> + From<File> + From<Section>] Item<Inst>;
    [From<Instruction<Inst>> + From<Label> + From<Declaration> + From<Block<Inst>> + From<Loc> + From<Pragma>
        + From<CallPrototype>] Statement<Inst>;
    [From<Fma> + From<FmaF32>] Inst, Fma;
    [From<Rnd>] Rounding;
}

/// What `InstructionSet` alone promises to generic code.
fn any_set<I: InstructionSet>() {
    fn op<T: Clone + Debug + PartialEq + Send + Sync + 'static + PtxParser + PtxUnparser + Spanned>() {}
    fn text<T: Display + FromStr<Err = PtxParseError>>() {}
    op::<I>();
    op::<Module<I>>();
    op::<Statement<I>>();
    text::<Module<I>>();
    text::<Instruction<I>>();
}

fn any_stored_set<I: InstructionSet + Serialize + DeserializeOwned>() {
    fn stored<T: Serialize + DeserializeOwned>() {}
    stored::<Module<I>>();
}

/// A borrowed view serves for a shorter time too.
fn covariant<'short, 'long: 'short>(
    views: (Source<'long>, OperandRef<'long>, MemoryAccess<'long>, Symbol<'long, Inst>, KernelLayout<'long, Inst>),
) -> (Source<'short>, OperandRef<'short>, MemoryAccess<'short>, Symbol<'short, Inst>, KernelLayout<'short, Inst>) {
    views
}

/// A user's own node.
struct Pair(Operand, Operand, Span);

impl PtxParser for Pair {
    fn parse(stream: &mut PtxTokenStream<'_>) -> Result<Self, PtxParseError> {
        let first = stream.parse()?;
        let comma = stream.next().unwrap();
        Ok(Self(first, <Operand as PtxParser>::parse(stream)?, comma.span()))
    }
}

impl PtxUnparser for Pair {
    fn unparse(&self, out: &mut String) {
        self.0.unparse(out);
        out.push(',');
        self.1.unparse(out);
    }
}

impl Spanned for Pair {
    fn span(&self) -> Span {
        self.2
    }
}

#[test]
fn a_user_implements_the_traits() {
    let mut stream = PtxTokenStream::new("%r1, 7");
    let pair: Pair = stream.parse().unwrap();
    assert!(stream.is_empty() && stream.peek().is_none());
    assert_eq!((pair.to_ptx().as_str(), pair.span().range()), ("%r1,7", 3..4));
    let kinds: Vec<_> = pair.to_tokens().iter().map(PtxToken::kind).collect();
    assert_eq!(kinds, [PtxTokenKind::Name, PtxTokenKind::Punctuation, PtxTokenKind::Number]);
}
