//! A module with every name resolved, for interpreters, translators and compilers. `docs/resolving.md` is the guide.
//!
//! [`Module::resolve`] numbers the registers, flattens each body, places the variables and evaluates their
//! initialisers. The result borrows the module, and has plain indices where the text has names.

// `build.rs` makes the result in one walk, and `data.rs` turns initialisers into bytes.
mod build;
mod data;

use std::ops::Deref;
use std::sync::OnceLock;

use foldhash::HashMap;

use super::scope::Symbol;
use crate::ast::{Address, Element, Function, Instruction, Module, Name, NodeId, Operand, SpecialRegister, Storage};
use crate::diagnostic::Diagnostic;
use crate::table::InstructionSet;
use crate::vocabulary::StateSpace;

/// The result of [`Module::resolve`].
#[derive(Debug)]
#[non_exhaustive]
pub struct ResolvedModule<'m, I> {
    /// One entry for each kernel and function, however often it is declared.
    pub functions: Vec<ResolvedFunction<'m, I>>,
    /// The variables and parameters that are in memory, of module scope and of every function.
    pub variables: Vec<ResolvedVariable<'m, I>>,
    function_indices: HashMap<&'m str, usize>,
    segments: Segments,
}

/// A kernel or function.
#[derive(Debug)]
#[non_exhaustive]
pub struct ResolvedFunction<'m, I> {
    /// Its definition, or its prototype if the module has no definition.
    pub function: &'m Function<I>,
    /// The register or variable of each parameter.
    pub parameters: Vec<Binding>,
    /// The register or variable of each result.
    pub results: Vec<Binding>,
    /// The registers that it uses. A register that is only declared has no entry.
    pub registers: Vec<ResolvedRegister<'m, I>>,
    /// Its instructions in the order of the text, with those of nested blocks.
    pub code: Vec<ResolvedInstruction<'m, I>>,
    /// Its `.branchtargets` lists, as indices into `code`, and its `.calltargets` lists, as indices of functions.
    pub target_lists: Vec<Vec<usize>>,
    /// The index in `code` of each instruction. The first look-up makes it.
    code_indices: OnceLock<HashMap<NodeId, usize>>,
    frame: Segments,
}

/// An instruction with the meaning of its names. It dereferences to the instruction.
#[derive(Debug)]
pub struct ResolvedInstruction<'m, I> {
    instruction: &'m Instruction<I>,
    names: Box<[ResolvedName<'m, I>]>,
}

/// A name of an instruction, with its binding and its declaration.
type ResolvedName<'m, I> = (&'m Name, Binding, Option<Symbol<'m, I>>);

/// What a name stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Binding {
    /// An index into the function's [`registers`](ResolvedFunction::registers).
    Register(usize),
    /// An index into the module's [`variables`](ResolvedModule::variables).
    Variable(usize),
    /// An index into the function's [`code`](ResolvedFunction::code). A label at the end has the length of the code.
    Label(usize),
    /// An index into the module's [`functions`](ResolvedModule::functions). An alias has that of its target.
    Function(usize),
    /// An index into the function's [`target_lists`](ResolvedFunction::target_lists).
    TargetList(usize),
    /// A `.callprototype`.
    CallPrototype,
    /// A special register in a place where the tree has a name, such as a guard.
    Special(SpecialRegister),
}

/// An address or an integer operand, as `base + index * scale + offset`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Sum {
    /// A register, which stands for its value, or a variable or function, which stands for its address.
    pub base: Option<Binding>,
    /// For `table[%r1]`, the index of the register and the size of the array's type in bytes, without its `.v2` or
    /// `.v4`.
    pub index: Option<(usize, u64)>,
    /// The constant part, in bytes.
    pub offset: i64,
}

/// A register that a function uses.
#[derive(Debug)]
#[non_exhaustive]
pub struct ResolvedRegister<'m, I> {
    /// Its name. Registers of different blocks may have the same.
    pub name: &'m str,
    /// Its type, and its size if it is a vector.
    pub storage: Storage,
    /// Its declaration.
    pub symbol: Symbol<'m, I>,
    /// Whether it is declared at module scope. All functions then share it, although each has its own index for it.
    pub is_global: bool,
}

/// A variable or parameter in memory.
#[derive(Debug)]
#[non_exhaustive]
pub struct ResolvedVariable<'m, I> {
    /// Its name. Variables of different blocks may have the same.
    pub name: &'m str,
    /// Its state space and type.
    pub storage: Storage,
    /// Its declaration.
    pub symbol: Symbol<'m, I>,
    /// The index of the function that declares it. `None` at module scope.
    pub function: Option<usize>,
    /// Where it starts: in the function's frame for a `.param` or `.local` of a function, and otherwise in the module's
    /// segment for its state space.
    ///
    /// `None` for a variable that another module defines, and for a texture, sampler or surface.
    pub offset: Option<u64>,
    /// Its size in bytes. `None` for an array without a length.
    pub size: Option<u64>,
    /// Its alignment in bytes.
    pub align: u64,
    /// The first bytes of its initial value, in little-endian order. The rest is zero, as are the places of
    /// relocations.
    pub bytes: Vec<u8>,
    /// The addresses in its initial value.
    pub relocations: Vec<Relocation>,
}

/// An address in an initialiser, which is known only once the module is loaded.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Relocation {
    /// Where the value goes, in bytes from the start of the variable.
    pub offset: u64,
    /// How many bytes the value takes there.
    pub size: u64,
    /// The variable or function whose address is taken.
    pub target: Binding,
    /// What is added to the address.
    pub addend: i64,
    /// Whether it is the generic address, and not that within the target's state space.
    pub is_generic: bool,
    /// Which single byte of the sum is stored, counted from the lowest, if the initialiser has a mask.
    pub byte: Option<u32>,
}

/// For each state space, the end of the variables that are placed so far.
type Segments = HashMap<StateSpace, u64>;

impl<I: InstructionSet> Module<I> {
    /// Resolves every name, and lays out and initialises every variable.
    ///
    /// ```
    /// use ptx_instr::resolve::Binding;
    ///
    /// let module = ptx_instr::parse(".const .u16 steps[] = {1, 512};
    ///     .entry k() { .reg .b32 %r<9>; again: ld.const.u32 %r7, [steps]; bra again; }")?;
    /// let resolved = module.resolve()?;
    /// let code = &resolved.function("k").unwrap().code;
    /// assert_eq!(code[0].binding("%r7"), Some(Binding::Register(0)));
    /// assert_eq!(code[1].target(), Some(0));
    /// assert_eq!(resolved.variables[0].bytes, [1, 0, 0, 2]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// At the first name without a declaration, statement that was not parsed, or initialiser or size that cannot be
    /// computed. [`check`](Module::check) finds all other errors.
    pub fn resolve(&self) -> Result<ResolvedModule<'_, I>, Box<Diagnostic>> {
        build::resolve(self)
    }
}

impl<'m, I> ResolvedModule<'m, I> {
    /// The kernel or function of this name.
    pub fn function(&self, name: &str) -> Option<&ResolvedFunction<'m, I>> {
        self.function_indices.get(name).map(|&index| &self.functions[index])
    }

    /// The size of the module's segment for `space`. Dynamic shared memory starts at the end of that for `.shared`.
    pub fn segment_bytes(&self, space: StateSpace) -> u64 {
        self.segments.get(&space.unqualified()).copied().unwrap_or(0)
    }
}

impl<'m, I> ResolvedFunction<'m, I> {
    /// The size of the function's frame for `.param` or `.local`.
    pub fn frame_bytes(&self, space: StateSpace) -> u64 {
        self.frame.get(&space.unqualified()).copied().unwrap_or(0)
    }

    /// The index in `code` of an instruction of the tree. `None` for one of another function, and for a copy.
    pub fn index_of(&self, instruction: &Instruction<I>) -> Option<usize> {
        let indices = self.code_indices.get_or_init(|| self.code.iter().map(|it| it.id()).zip(0..).collect());
        indices.get(&instruction.id()).copied()
    }
}

impl<'m, I> ResolvedInstruction<'m, I> {
    /// The instruction, borrowed for as long as the module.
    pub fn instruction(&self) -> &'m Instruction<I> {
        self.instruction
    }

    /// What `name` stands for here. `None` if the instruction has no such name in its guard or its operands.
    pub fn binding(&self, name: &str) -> Option<Binding> {
        self.names.iter().find(|(own, ..)| *own == name).map(|(_, binding, _)| *binding)
    }

    /// The index of the register `name`. `None` if the instruction has no such name, or if it is not a register.
    pub fn register(&self, name: &str) -> Option<usize> {
        if let Binding::Register(index) = self.binding(name)? { Some(index) } else { None }
    }

    /// The declaration that `name` refers to here. `None` if the instruction has no such name, or if it is special.
    pub fn declaration(&self, name: &str) -> Option<Symbol<'m, I>> {
        self.names.iter().find(|(own, ..)| *own == name)?.2
    }

    /// The register of the guard, and whether the instruction runs if that is true or if it is false.
    pub fn guard_register(&self) -> Option<(usize, bool)> {
        let guard = self.guard.as_ref()?;
        Some((self.register(&guard.predicate)?, !guard.negated))
    }

    /// One of the instruction's addresses: `[%rd1+8]`, `[table]`, `table[2]` or `[16]`. `None` if a constant is
    /// invalid.
    pub fn address(&self, address: &Address) -> Option<Sum> {
        match address {
            Address::Element(element) => self.element(element),
            _ => Some(Sum {
                base: address.base().and_then(|name| self.binding(name)),
                index: None,
                offset: address.offset()?,
            }),
        }
    }

    /// One of the instruction's operands, if it is a name, an integer, `table+4` or `table[2]`.
    pub fn sum(&self, operand: &Operand) -> Option<Sum> {
        let (base, offset) = match operand {
            Operand::Name(name) => (Some(self.binding(name)?), 0),
            Operand::Offset(sum) => (Some(self.binding(&sum.base)?), sum.offset.as_i64()?),
            Operand::Element(element) => return self.element(element),
            _ => (None, operand.as_i64()?),
        };
        Some(Sum { base, index: None, offset })
    }

    fn element(&self, element: &Element) -> Option<Sum> {
        let size = self.declaration(&element.array)?.storage()?.index_stride();
        let position = self.sum(&element.index).filter(|position| position.index.is_none())?;
        let index = match position.base {
            Some(Binding::Register(register)) => Some((register, size.into())),
            Some(_) => return None,
            None => None,
        };
        Some(Sum { base: self.binding(&element.array), index, offset: position.offset.wrapping_mul(size.into()) })
    }

    /// For a branch to a label, the index in the function's code at which it goes on.
    pub fn target(&self) -> Option<usize> {
        self.names.iter().find_map(|(_, it, _)| if let Binding::Label(index) = it { Some(*index) } else { None })
    }

    /// For a call by name, the index of the function.
    pub fn callee(&self) -> Option<usize>
    where
        I: InstructionSet,
    {
        if let Binding::Function(index) = self.binding(self.direct_callee()?)? { Some(index) } else { None }
    }
}

impl<I> Deref for ResolvedInstruction<'_, I> {
    type Target = Instruction<I>;

    fn deref(&self) -> &Instruction<I> {
        self.instruction
    }
}
