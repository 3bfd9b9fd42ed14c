//! The Python class `Instruction`: a handle to one instruction of a function, by its `NodeId`.

use std::collections::BTreeMap;
use std::convert::Infallible;

use ptx_instr::ast::NodeId;
use ptx_instr::edit::Editor;
use ptx_instr::view::{AccessKind, Control, MemoryAccess, OperandRef, Role};
use ptx_instr::{Name, PtxUnparser, Span, Spanned};
use pyo3::ffi;
use pyo3::prelude::*;
use pyo3::types::{PyMapping, PyString};

use crate::arguments;
use crate::failure::Failure;
use crate::function::Function;
use crate::record::{Record, each, record, source_line};

/// One instruction of a `Module`. Edits through it change that module.
///
/// It stays valid through all other edits. Once it is removed or replaced, using it raises `StaleHandleError`.
/// `code` is text with any number of statements; if it does not parse, `ParseError` is raised and nothing changes.
#[pyclass(frozen, eq, hash, module = "ptx_instr")]
#[derive(PartialEq, Hash)]
pub struct Instruction {
    function: Function,
    pub id: NodeId,
}

impl Instruction {
    pub fn new(function: Function, id: NodeId) -> Self {
        Self { function, id }
    }

    /// Calls `look` with the instruction, under the module's lock. So `look` must not call Python code.
    fn read<T>(&self, py: Python<'_>, look: impl FnOnce(&ptx_instr::Instruction) -> T) -> Result<T, Failure> {
        self.function.document.lock_attached(py).instruction(self.function.index, self.id).map(look)
    }

    /// A clone of the instruction, for work that calls Python code and so cannot hold the lock.
    fn copy(&self, py: Python<'_>) -> Result<ptx_instr::Instruction, Failure> {
        self.read(py, Clone::clone)
    }

    fn span(&self, py: Python<'_>) -> Result<Span, Failure> {
        self.read(py, Spanned::span)
    }

    fn names(&self, py: Python<'_>, has_role: impl Fn(Role) -> bool) -> PyResult<Vec<Text<Name>>> {
        Ok(self.read(py, |it| {
            let mut names = Vec::with_capacity(4);
            it.for_each_name(has_role, |name| names.push(Text(name.clone())));
            names
        })?)
    }

    fn edit(
        &self,
        py: Python<'_>,
        plan: impl FnOnce(&ptx_instr::Instruction, &mut Editor<'_, ptx_instr::Inst>) + Send,
    ) -> PyResult<()> {
        Ok(py.detach(|| self.function.document.lock().edit_instruction(self.function.index, self.id, plan))?)
    }
}

/// An instruction for a list, which Python's collector of cycles is told to pass over. With many instructions, its
/// passes take as long as making the list.
pub struct Listed(pub Instruction);

impl<'py> IntoPyObject<'py> for Listed {
    type Target = Instruction;
    type Output = Bound<'py, Instruction>;
    type Error = PyErr;

    #[allow(unsafe_code)]
    fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
        let object = Bound::new(py, self.0)?;
        // SAFETY: the object is live, its class takes part in collection, and the thread is attached. It refers to no
        // Python object but its class, so it is in no cycle.
        unsafe {
            if ffi::PyObject_GC_IsTracked(object.as_ptr()) != 0 {
                ffi::PyObject_GC_UnTrack(object.as_ptr().cast());
            }
        }
        Ok(object)
    }
}

#[pymethods]
impl Instruction {
    /// The kernel or function that contains this instruction.
    #[getter]
    fn function(&self, py: Python<'_>) -> PyResult<Function> {
        Ok(self.read(py, |_| self.function.clone())?)
    }

    /// Its line in the text that was parsed, from 1. `None` if an edit has inserted it.
    #[getter]
    fn line(&self, py: Python<'_>) -> PyResult<Option<usize>> {
        let span = self.span(py)?;
        Ok(self.function.document.lock_attached(py).line(span))
    }

    /// Where it was compiled from, if the module has line information.
    #[getter]
    fn source<'py>(&self, py: Python<'py>) -> Record<'py> {
        let span = self.span(py)?;
        source_line(py, py.detach(|| self.function.document.lock().source(span)).as_deref())
    }

    /// Its guard, such as "@!%p1", or `None`.
    #[getter]
    fn guard(&self, py: Python<'_>) -> PyResult<Option<String>> {
        Ok(self.read(py, |it| it.guard.as_ref().map(ToString::to_string))?)
    }

    /// Its opcode: "ld", "shfl.sync", "cp.async.bulk".
    #[getter]
    fn opcode(&self, py: Python<'_>) -> PyResult<&'static str> {
        Ok(self.read(py, |it| it.opcode())?)
    }

    /// The words after the opcode, with their dots, in the manual's order.
    #[getter]
    fn modifiers(&self, py: Python<'_>) -> PyResult<Vec<&'static str>> {
        Ok(self.read(py, |it| it.modifiers().collect())?)
    }

    /// The opcode with its modifiers: "ld.global.v4.f32".
    #[getter]
    fn mnemonic(&self, py: Python<'_>) -> PyResult<String> {
        Ok(self.read(py, |it| it.mnemonic())?)
    }

    /// The operands that it has, in order.
    #[getter]
    fn operands<'py>(&self, py: Python<'py>) -> PyResult<Vec<Bound<'py, PyAny>>> {
        let instruction = self.copy(py)?;
        each(instruction.operands(), |operand| {
            let ty = instruction.operand_type(operand.name);
            let bits =
                if let (OperandRef::Value(value), Some(ty)) = (operand.value, ty) { value.bits_as(ty) } else { None };
            record!(py, Operand {
                name: operand.name,
                text: operand.value.to_ptx(),
                is_read: operand.role.is_read(),
                is_written: operand.role.is_written(),
                type: ty.map(|ty| ty.as_str()),
                bits: bits,
            })
        })
    }

    /// The registers and symbols that it reads, also in its guard and in addresses.
    #[getter]
    fn reads(&self, py: Python<'_>) -> PyResult<Vec<Text<Name>>> {
        self.names(py, Role::is_read)
    }

    /// The registers that it writes.
    #[getter]
    fn writes(&self, py: Python<'_>) -> PyResult<Vec<Text<Name>>> {
        self.names(py, Role::is_written)
    }

    /// The declared type of each register that it names: `{"%p1": ".pred"}`. An operand's `type` is how it is taken.
    #[getter]
    fn register_types(&self, py: Python<'_>) -> PyResult<BTreeMap<String, &'static str>> {
        Ok(py.detach(|| self.function.document.lock().register_types(self.function.index, self.id))?)
    }

    /// What it does besides writing its results.
    #[getter]
    fn effects<'py>(&self, py: Python<'py>) -> Record<'py> {
        let effects = self.read(py, |it| it.effects())?;
        record!(
            py,
            Effects {
                control: control(effects.control),
                has_side_effect: effects.has_side_effect,
                synchronizes: effects.synchronizes,
                is_convergent: effects.is_convergent,
                reads_carry: effects.reads_carry,
                writes_carry: effects.writes_carry,
                is_asynchronous: effects.is_asynchronous,
                is_volatile: effects.is_volatile,
                allocates: effects.allocates,
            }
        )
    }

    /// Its loads, stores and atomic operations. An instruction that copies memory has two.
    #[getter]
    fn memory_accesses<'py>(&self, py: Python<'py>) -> PyResult<Vec<Bound<'py, PyAny>>> {
        each(self.copy(py)?.memory_accesses(), |access| memory_access(py, &access))
    }

    /// Puts code directly before this instruction.
    fn insert_before(&self, py: Python<'_>, code: &str) -> PyResult<()> {
        self.edit(py, |it, editor| editor.insert_before(it, code))
    }

    /// Puts code directly after this instruction, and so before what an earlier call has put there.
    fn insert_after(&self, py: Python<'_>, code: &str) -> PyResult<()> {
        self.edit(py, |it, editor| editor.insert_after(it, code))
    }

    /// As `insert_before`, for code that runs only if this instruction's guard holds.
    ///
    /// The code's declarations and labels are in a block, so every probe can use the same names.
    fn probe_before(&self, py: Python<'_>, code: &str) -> PyResult<()> {
        self.edit(py, |it, editor| editor.probe_before(it, code))
    }

    /// As `insert_after`, for code that runs only if this instruction has run.
    fn probe_after(&self, py: Python<'_>, code: &str) -> PyResult<()> {
        self.edit(py, |it, editor| editor.probe_after(it, code))
    }

    /// Puts a `//` comment before this instruction.
    fn comment(&self, py: Python<'_>, text: &str) -> PyResult<()> {
        self.edit(py, |it, editor| editor.comment(it, text))
    }

    /// Replaces this instruction, with its guard, by code.
    fn replace(&self, py: Python<'_>, code: &str) -> PyResult<()> {
        self.edit(py, |it, editor| editor.replace(it, code))
    }

    /// Removes this instruction from the module.
    fn remove(&self, py: Python<'_>) -> PyResult<()> {
        self.edit(py, |it, editor| editor.remove(it))
    }

    /// Changes this instruction in place: `change(add=".relaxed.gpu", remove=".weak", operands={"a": "[%rd2+8]"})`.
    ///
    /// If no form of the instruction takes the result, `ParseError` is raised and nothing changes.
    #[pyo3(signature = (*, add="", remove="", operands=None))]
    fn change(&self, py: Python<'_>, add: &str, remove: &str, operands: Option<&Bound<'_, PyMapping>>) -> PyResult<()> {
        let operands: Vec<(String, String)> = arguments::pairs(operands)?;
        let Function { document, index } = &self.function;
        let mut state = document.lock_attached(py);
        let mut change = state.instruction_mut(*index, self.id).map(|it| it.change().with_spec(&document.spec));
        if !remove.is_empty() {
            change = change.map(|it| it.remove_modifier(remove));
        }
        if !add.is_empty() {
            change = change.map(|it| it.add_modifier(add));
        }
        for (name, text) in operands {
            change = change.map(|it| it.set_operand(&name, text));
        }
        let outcome = change.and_then(|it| it.apply().map_err(|error| Failure::code(&error)));
        // Making the exception runs Python code.
        drop(state);
        Ok(outcome?)
    }

    fn __str__(&self, py: Python<'_>) -> PyResult<String> {
        Ok(self.read(py, ToString::to_string)?)
    }

    fn __repr__(&self, py: Python<'_>) -> String {
        let Ok(text) = self.read(py, ToString::to_string) else { return "<Instruction (removed)>".into() };
        let place = self.line(py).ok().flatten().map(|line| format!("at line {line}: ")).unwrap_or_default();
        format!("<Instruction {place}{text}>")
    }
}

/// A text that becomes a Python `str` without a `String` in between.
struct Text<T>(T);

impl<'py, T: AsRef<str>> IntoPyObject<'py> for Text<T> {
    type Target = PyString;
    type Output = Bound<'py, PyString>;
    type Error = Infallible;

    fn into_pyobject(self, py: Python<'py>) -> Result<Self::Output, Infallible> {
        Ok(PyString::new(py, self.0.as_ref()))
    }
}

fn control(control: Control) -> &'static str {
    match control {
        Control::Next => "next",
        Control::Branch => "branch",
        Control::IndexedBranch => "indexed_branch",
        Control::Call => "call",
        Control::Return => "return",
        Control::Exit => "exit",
        Control::Trap => "trap",
        _ => "unknown",
    }
}

fn memory_access<'py>(py: Python<'py>, access: &MemoryAccess<'_>) -> Record<'py> {
    let kind = match access.kind {
        AccessKind::Load => "load",
        AccessKind::Store => "store",
        AccessKind::Atomic => "atomic",
        AccessKind::Update => "update",
        _ => "unknown",
    };
    let address = match access.address.value {
        OperandRef::Address(address) if !access.is_indirect => Some(address.to_operand().to_string()),
        _ => None,
    };
    record!(
        py,
        MemoryAccess {
            kind: kind,
            space: access.memory.name(),
            bytes: access.bytes,
            address: address,
            size_operand: access.size_operand.map(|size| size.value.to_string()),
            may_skip_bytes: access.may_skip_bytes,
            is_descriptor: access.is_descriptor,
        }
    )
}
