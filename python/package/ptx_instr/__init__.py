"""Parse, check, inspect and edit NVIDIA PTX, without a GPU or the CUDA toolkit.

>>> import ptx_instr
>>> module = ptx_instr.parse(".entry k() { .reg .b64 a; ld.global.u64 a, [a]; }")
>>> for load in module.kernels[0].find("ld.global"):
...     print(load.opcode, load.modifiers, [str(operand) for operand in load.operands])
...     load.insert_before("membar.gl;")
ld ['.global', '.u64'] ['a', '[a]']
>>> [instruction.mnemonic for instruction in module.instructions]
['membar.gl', 'ld.global.u64']
"""

from ._errors import BinaryError, EditError, Error, ParseError, SpecError, StaleHandleError
from ._native import (
    ControlFlow,
    Function,
    Instruction,
    Module,
    __version__,
    check_asm,
    check_cpp,
    diff,
    format,
    from_json,
    iter_load,
    load,
    parse,
)
from ._records import (
    Accesses,
    AsmReport,
    Block,
    Diagnostic,
    Diff,
    DiffLine,
    Effects,
    FigureChange,
    Gap,
    ItemDiff,
    KernelFigures,
    LintReport,
    Loop,
    LoopFigures,
    MemoryAccess,
    Operand,
    Parameter,
    Requirements,
    Skipped,
    SourceLine,
    Variable,
)

__all__ = [
    "Accesses",
    "AsmReport",
    "BinaryError",
    "Block",
    "ControlFlow",
    "Diagnostic",
    "Diff",
    "DiffLine",
    "EditError",
    "Effects",
    "Error",
    "FigureChange",
    "Function",
    "Gap",
    "Instruction",
    "ItemDiff",
    "KernelFigures",
    "LintReport",
    "Loop",
    "LoopFigures",
    "MemoryAccess",
    "Module",
    "Operand",
    "Parameter",
    "ParseError",
    "Requirements",
    "Skipped",
    "SourceLine",
    "SpecError",
    "StaleHandleError",
    "Variable",
    "__version__",
    "check_asm",
    "check_cpp",
    "diff",
    "format",
    "from_json",
    "iter_load",
    "load",
    "parse",
]
