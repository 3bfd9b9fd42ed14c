//! Writes the tables of a block as one string, and reads them back.
//!
//! The macro puts that string into the generated code, and the runtime decodes it when a text first uses the block's
//! opcode. rustc compiles a string at no cost, where the same tables as constant expressions take it seconds.
//!
//! Both sides are built from this file, so the format has no version, and a string that does not decode is a bug.

use super::*;
use crate::vocabulary::*;

/// The tables of a block's forms, as text for [`decode`].
pub fn encode(forms: &[Syntax]) -> String {
    let mut out = String::new();
    write_all(forms, &mut out);
    out
}

/// The tables that [`encode`] was given.
///
/// # Panics
/// If `text` is not a result of `encode`.
pub fn decode(text: &'static str) -> Vec<Syntax> {
    read_all(&mut Reader(text))
}

/// The text that is yet to be decoded.
struct Reader(&'static str);

/// A part of a table.
trait Encoded: Sized {
    fn write(&self, out: &mut String);
    fn read(from: &mut Reader) -> Self;
}

/// A number is written in ASCII characters of six bits each, the lowest first. This bit says that another follows.
const MORE: u8 = 1 << 6;

fn write_number(mut number: u64, out: &mut String) {
    while number >= u64::from(MORE) {
        out.push(char::from(number as u8 % MORE + MORE));
        number >>= 6;
    }
    out.push(char::from(number as u8));
}

impl Reader {
    fn take(&mut self, length: usize) -> &'static str {
        let taken;
        (taken, self.0) = self.0.split_at(length);
        taken
    }

    fn number(&mut self) -> u64 {
        let (mut number, mut shift) = (0, 0);
        loop {
            let byte = self.take(1).as_bytes()[0];
            number |= u64::from(byte % MORE) << shift;
            if byte < MORE {
                return number;
            }
            shift += 6;
        }
    }
}

fn write_all<T: Encoded>(all: &[T], out: &mut String) {
    write_number(all.len() as u64, out);
    for element in all {
        element.write(out);
    }
}

fn read_all<T: Encoded>(from: &mut Reader) -> Vec<T> {
    let count = from.number() as usize;
    let mut all = Vec::with_capacity(count);
    while all.len() < count {
        all.push(T::read(from));
    }
    all
}

/// For types that are written as one number, given the conversion to it and the conversion back.
macro_rules! numbers {
    ($($name:ty: |$value:ident| $write:expr, |$number:ident| $read:expr;)+) => {$(
        impl Encoded for $name {
            fn write(&self, out: &mut String) {
                let $value = *self;
                write_number($write as u64, out);
            }

            fn read(from: &mut Reader) -> Self {
                let $number = from.number();
                $read
            }
        }
    )+};
}

numbers! {
    bool: |value| value, |number| number != 0;
    u8: |value| value, |number| number as u8;
    u16: |value| value, |number| number as u16;
    u32: |value| value, |number| number as u32;
    i64: |value| value, |number| number as i64;
    char: |value| value, |number| char::from_u32(number as u32).expect("a character was encoded");
    Shapes: |shapes| shapes.0, |number| Self(number as u16);
    StateSpace: |space| space, |number| Self::ALL[number as usize];
}

/// For structs. The pattern is exhaustive, so a new field does not compile until it is listed here.
macro_rules! structs {
    ($($name:ident { $($field:ident),+ })+) => {$(
        impl Encoded for $name {
            fn write(&self, out: &mut String) {
                let Self { $($field),+ } = self;
                $(Encoded::write($field, out);)+
            }

            fn read(from: &mut Reader) -> Self {
                Self { $($field: Encoded::read(from)),+ }
            }
        }
    )+};
}

structs! {
    Access { kind, space, within, bytes, width }
    Architecture { number, features }
    Computation { when, result, value }
    Declaration { when, role, kinds }
    DeclaredRegister { name, ty, is_vector, version, targets }
    DeclaredType { word, bits, class }
    IndirectAccess { when, operand, access }
    Modifier { field, rust_type, placeholder, choices, presence, position }
    Order { when, event, queue, arguments }
    RegisterCount { when, usage, count }
    Requirement { when, version, targets }
    Rule { when, then, message }
    Run { first, last, step }
    Slot { field, name, place, presence, shapes, values, selector, minus, present, role, declarations }
    StatedEffect { when, effect }
    Syntax {
        name, module, is_builtin, opcode, line, is_boxed, modifiers, operands, requirements, rules, uniform, registers,
        effects, indirect_accesses, computations, orders, vocabulary
    }
    Version { major, minor }
    Vocabulary { types, registers }
}

/// For enums, which are written as the index of the variant in this list, and then its fields.
macro_rules! enums {
    ($($name:ident { $($variant:ident $(($($item:ident),+))? $({ $($field:ident),+ })?),+ $(,)? })+) => {$(
        const _: () = {
            enum Index { $($variant),+ }

            impl Encoded for $name {
                fn write(&self, out: &mut String) {
                    match self {$(
                        Self::$variant $(($($item),+))? $({ $($field),+ })? => {
                            write_number(Index::$variant as u64, out);
                            $($(Encoded::write($item, out);)+)?
                            $($(Encoded::write($field, out);)+)?
                        }
                    )+}
                }

                fn read(from: &mut Reader) -> Self {
                    match [$(Index::$variant),+][from.number() as usize] {$(
                        Index::$variant => {
                            $($(let $item = Encoded::read(from);)+)?
                            $($(let $field = Encoded::read(from);)+)?
                            Self::$variant $(($($item),+))? $({ $($field),+ })?
                        }
                    )+}
                }
            }
        };
    )+};
}

enums! {
    AccessKind { Load, Store, Atomic, Update, Unknown }
    AddressWidth { Any, WideIfGlobal, AlwaysWide }
    BinaryOp {
        Or, And, Equal, NotEqual, Less, LessOrEqual, Greater, GreaterOrEqual, Add, Subtract, Multiply, Divide, Remainder,
    }
    Choices { Words(words), Lanes { prefix, digits, radix } }
    Effect {
        Branch, IndexedBranch, Call, Return, Exit, Trap, SideEffect, Synchronizes, Convergent, ReadsCarry, WritesCarry,
        Asynchronous, AwaitsRegisters, Volatile, Allocates,
    }
    Event {
        Aligned, Members, Rows, Strong, Noncoherent, ArrivesAtBarrier, AwaitsBarrier, ArrivesAtCluster, AwaitsCluster,
        SyncsWarpgroup, AwaitsGrid, Joins, Commits, Waits, Forwards, Signals, AsyncProxy, ProxyFence, HoldsRegisters,
        RegisterFence, Initializes, Invalidates, Arrives, Drops, Expects, Tests, Allocates, Frees, Relinquishes,
    }
    FeatureSet { Baseline, Family, Specific }
    Formula { Constant(term), Operand(index), Loaded(index), Apply(operation, arguments) }
    Kind {
        Typed { ty, wider, register, constant }, Integer(runs), Vector(elements, count), Opaque(ty), Memory(access),
        Sink, Special, Symbol, Label, Targets, Callee, Signature, Arguments, Results, Any,
    }
    Operation {
        Add, Subtract, Multiply, Divide, Remainder, And, Or, Xor, ShiftLeft, ShiftRight, Equal, NotEqual, Less,
        LessOrEqual, Greater, GreaterOrEqual, Min, Max, Compare, Select, Low, Extend, Ones, Width, Lane, FromLane,
        Ballot, ToGeneric, FromGeneric, IsInSpace, InBlock,
    }
    Place { Next, AfterPipe, TupleFirst, TupleNext, VectorFirst, VectorNext }
    Position { Head, Free, OnOperand }
    Presence { Required, Optional, WithPrevious }
    RegisterUse { Needs, Raises, Lowers }
    Role { Read, Written, Both }
    Space { First, Fixed(space), Modifier(index), Generic, TensorMemory, Texture, Surface, Fabric }
    Term {
        Number(number), Unknown, Not(inner), Binary(op, left, right),
        Is(index, values), Same(left, right), Count(index), Extent(letter), Bits(ty), IsFloat(ty), IsSigned(ty),
        Given(index), HasShape(index, shapes), IsRegister(index), IsPredicate(index),
        Value(index), Length(index), Sinks(index),
        Version, Target(target), AddressSize, TexmodeIndependent,
    }
    TypeClass { Predicate, Bits, Unsigned, Signed, Float, Opaque }
    TypeOf { Fixed(ty), Modifier(index), Wide(narrow) }
}

impl Encoded for ScalarType {
    fn write(&self, out: &mut String) {
        self.index().write(out);
        if let Self::Declared(declared) = self {
            declared.write(out);
        }
    }

    fn read(from: &mut Reader) -> Self {
        match Option::<u8>::read(from) {
            Some(index) => Self::ALL[usize::from(index)],
            None => Self::Declared(Encoded::read(from)),
        }
    }
}

impl Encoded for &'static str {
    fn write(&self, out: &mut String) {
        write_number(self.len() as u64, out);
        out.push_str(self);
    }

    fn read(from: &mut Reader) -> Self {
        let length = from.number();
        from.take(length as usize)
    }
}

impl<T: Encoded> Encoded for &'static T {
    fn write(&self, out: &mut String) {
        T::write(self, out);
    }

    fn read(from: &mut Reader) -> Self {
        leak(T::read(from))
    }
}

impl<T: Encoded> Encoded for &'static [T] {
    fn write(&self, out: &mut String) {
        write_all(self, out);
    }

    fn read(from: &mut Reader) -> Self {
        read_all(from).leak()
    }
}

impl<T: Encoded> Encoded for Option<T> {
    fn write(&self, out: &mut String) {
        self.is_some().write(out);
        if let Some(value) = self {
            value.write(out);
        }
    }

    fn read(from: &mut Reader) -> Self {
        if bool::read(from) { Some(T::read(from)) } else { None }
    }
}
