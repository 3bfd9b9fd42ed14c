//! [`Slot`]: where the bytes of an argument or a result live after inlining, and the code that moves them.
//!
//! ptxas leaves a `.local` variable in memory, so registers are used wherever every access has a constant offset.

use std::cmp::Reverse;
use std::fmt::Write;

use super::access::{Transfer, Value};
use crate::ast::{Declaration, Guard, Name, Storage, Variable};
use crate::edit::taken::TakenNames;
use crate::vocabulary::{ScalarType, StateSpace};

/// The declarations that inlining adds to one caller, and the allocator of their names.
pub(super) struct Declarations<'a> {
    pub(super) taken: &'a mut TakenNames,
    pub(super) made: Vec<Declaration>,
}

impl Declarations<'_> {
    pub(super) fn add(&mut self, storage: Storage, name: &Name, dimensions: &[Option<u64>]) {
        let variable = Variable { dimensions: dimensions.into(), ..Variable::new(name.clone()) };
        self.made.push(Declaration::new(storage, variable));
    }

    fn register(&mut self, bits: u32) -> Name {
        let ty = match bits {
            8 => ScalarType::B8,
            16 => ScalarType::B16,
            32 => ScalarType::B32,
            64 => ScalarType::B64,
            _ => ScalarType::B128,
        };
        let name = self.taken.take("%passed", false);
        self.add(Storage::new(StateSpace::Reg, ty), &name, &[]);
        name
    }
}

/// The replacement for a `.param` variable.
pub(super) enum Slot {
    /// Registers for the parts that are accessed, by ascending offset.
    Registers(Vec<Cell>),
    /// A `.local` variable of this name.
    Memory(Name),
}

/// A register that holds the widest value at an offset, and with it all narrower values that lie inside that one.
pub(super) struct Cell {
    offset: u64,
    bytes: u64,
    register: Name,
    /// The width of the register, which may be wider than the value.
    bits: u32,
}

impl Slot {
    /// Registers for all that `transfers` touch. `None` if two values overlap without one holding the other.
    pub(super) fn in_registers<'t>(
        transfers: impl Iterator<Item = &'t Transfer>,
        declarations: &mut Declarations<'_>,
    ) -> Option<Self> {
        struct Extent {
            offset: u64,
            bytes: u64,
            /// Whether a narrower value inside the extent is accessed too.
            is_divided: bool,
        }
        let mut places = Vec::new();
        for transfer in transfers {
            places.extend(transfer.places().map(|(offset, _)| (offset, u64::from(transfer.ty.bytes()))));
        }
        places.sort_unstable_by_key(|(offset, bytes)| (*offset, Reverse(*bytes)));
        places.dedup();
        let mut extents: Vec<Extent> = Vec::new();
        for (offset, bytes) in places {
            match extents.last_mut() {
                Some(last) if offset < last.offset + last.bytes => {
                    if offset + bytes > last.offset + last.bytes || last.bytes > 8 {
                        return None;
                    }
                    last.is_divided = true;
                }
                _ => extents.push(Extent { offset, bytes, is_divided: false }),
            }
        }
        let cell = |Extent { offset, bytes, is_divided }| {
            // `bfi` takes only registers of 32 or 64 bits, and `mov` takes none of 8.
            let bits = if is_divided || bytes == 1 { (8 * bytes as u32).max(32) } else { 8 * bytes as u32 };
            Cell { offset, bytes, register: declarations.register(bits), bits }
        };
        Some(Self::Registers(extents.into_iter().map(cell).collect()))
    }

    /// The PTX text that performs `transfer` on this slot, under `guard`.
    pub(super) fn code(
        &self,
        transfer: &Transfer,
        guard: Option<&Guard>,
        declarations: &mut Declarations<'_>,
    ) -> String {
        let mut code = Code { text: String::new(), guard, declarations };
        let bits = transfer.ty.bits();
        for (offset, value) in transfer.places() {
            match self {
                Self::Memory(name) if transfer.is_store => {
                    code.push(format_args!("st.local.b{bits} [{name}+{offset}], {}", value.text()));
                }
                Self::Memory(name) => code.push(format_args!("ld.local.b{bits} {}, [{name}+{offset}]", value.text())),
                Self::Registers(cells) => {
                    let cell = &cells[cells.partition_point(|cell| cell.offset <= offset) - 1];
                    let shift = 8 * (offset - cell.offset);
                    match value {
                        Value::Register(target, ty) if !transfer.is_store => {
                            code.load(target, *ty, cell, shift, transfer.ty)
                        }
                        _ => code.store(value, cell, shift, bits),
                    }
                }
            }
        }
        code.text
    }
}

impl Value {
    pub(super) fn text(&self) -> String {
        match self {
            Self::Register(name, _) => name.clone(),
            Self::Bits(bits) if *bits < 10 => bits.to_string(),
            Self::Bits(bits) => format!("{bits:#x}"),
            Self::Sink => "_".into(),
        }
    }
}

/// Writes the instructions of one transfer as PTX text.
struct Code<'a, 'd> {
    text: String,
    guard: Option<&'a Guard>,
    declarations: &'a mut Declarations<'d>,
}

impl Code<'_, '_> {
    fn push(&mut self, instruction: std::fmt::Arguments<'_>) {
        let guard = self.guard.map(Guard::to_string).unwrap_or_default();
        writeln!(self.text, "{guard} {instruction};").expect("a string takes any text");
    }

    /// Moves a value out of `cell`. Like `ld`, this extends a signed value with its sign, and any other with zeros.
    fn load(&mut self, target: &str, target_type: ScalarType, cell: &Cell, shift: u64, ty: ScalarType) {
        let (bits, target_bits, cell_bits) = (ty.bits(), target_type.bits(), cell.bits);
        let mut source = cell.register.clone();
        if bits == cell_bits && bits == target_bits {
            return self.push(format_args!("mov.b{bits} {target}, {source}"));
        }
        if shift > 0 {
            let shifted = self.declarations.register(cell_bits);
            self.push(format_args!("shr.b{cell_bits} {shifted}, {source}, {shift}"));
            source = shifted;
        }
        let sign = if ty.is_signed() { 's' } else { 'u' };
        if target_type.is_float() {
            let integer = self.declarations.register(target_bits);
            self.push(format_args!("cvt.{sign}{target_bits}.{sign}{bits} {integer}, {source}"));
            self.push(format_args!("mov.b{target_bits} {target}, {integer}"));
        } else {
            self.push(format_args!("cvt.{sign}{target_bits}.{sign}{bits} {target}, {source}"));
        }
    }

    /// Moves a value into `cell`. Like `st`, this takes the low `bits` of a wider register.
    fn store(&mut self, value: &Value, cell: &Cell, shift: u64, bits: u32) {
        let Cell { register, bits: cell_bits, .. } = cell;
        let mut source = value.text();
        if let Value::Register(_, ty) = value
            && (ty.bits() != *cell_bits || ty.is_float() && bits != *cell_bits)
        {
            if ty.is_float() {
                let integer = self.declarations.register(ty.bits());
                self.push(format_args!("mov.b{} {integer}, {source}", ty.bits()));
                source = integer.to_string();
            }
            let resized = self.declarations.register(*cell_bits);
            self.push(format_args!("cvt.u{cell_bits}.u{bits} {resized}, {source}"));
            source = resized.to_string();
        }
        if u64::from(bits) == 8 * cell.bytes {
            self.push(format_args!("mov.b{cell_bits} {register}, {source}"));
        } else {
            self.push(format_args!("bfi.b{cell_bits} {register}, {source}, {register}, {shift}, {bits}"));
        }
    }
}
