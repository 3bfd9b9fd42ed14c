"""Results as plain data. They are copies, so a later edit of the module changes none."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal

if TYPE_CHECKING:
    from ._native import Function, Instruction


@dataclass(frozen=True, slots=True)
class Diagnostic:
    """An error or a warning. `str()` shows it with its source lines, as `ptxtool check` does."""

    file: str
    line: int | None
    """The line, from 1, in the text that was parsed. `None` in a statement that an edit has put in."""
    column: int | None
    """The column in characters, from 1."""
    severity: Literal["error", "warning"]
    code: str
    """Such as `undeclared`. It is stable, unlike the message."""
    message: str
    note: str | None
    help: str | None
    """What to change."""
    text: str = field(repr=False)
    related_line: int | None = None
    """The line of a second place, such as a declaration or the other access of a race."""

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True, slots=True)
class Gap:
    """A kernel that the lints analysed only in part."""

    kernel: str
    reason: str
    line: int | None
    """The line of the first obstacle."""


@dataclass(frozen=True, slots=True)
class LintReport:
    """The result of `Module.lint`."""

    findings: list[Diagnostic]
    kernels: int
    """How many kernels were analysed, in full or in part."""
    gaps: list[Gap]
    """The kernels that may have bugs which were not found."""


@dataclass(frozen=True, slots=True)
class Requirements:
    """The lowest header under which a module is valid."""

    version: str
    target: str | None
    """`None` if no one target has all that the module uses."""


@dataclass(frozen=True, slots=True)
class Parameter:
    """A parameter of a kernel or function. Sizes are in bytes."""

    name: str
    type: str
    """Such as `.u64` or `.b8[24]`."""
    offset: int | None
    """The offset in a kernel's parameter buffer. `None` for a device function."""
    size: int | None
    align: int | None


@dataclass(frozen=True, slots=True)
class Variable:
    """A variable, texture, sampler or surface at module scope. Sizes are in bytes."""

    name: str
    demangled: str
    """Its name in C++ or Rust, or else its name."""
    count: int | None
    """8 for the range `v<8>`. The other fields are those of each member."""
    space: str
    """Such as `global`, `const` or `shared`."""
    type: str
    """Such as `.u32` or `.b8[1024]`."""
    size: int | None
    """`None` for an array whose length is given elsewhere, such as dynamic shared memory."""
    align: int | None
    linkage: Literal["visible", "extern", "weak", "common"] | None
    is_managed: bool
    is_initialized: bool
    line: int | None
    """The line in the text that was parsed. `None` if an edit has declared it."""


@dataclass(frozen=True, slots=True)
class SourceLine:
    """A line of the source that was compiled to PTX."""

    file: str
    line: int
    inlined_at: SourceLine | None
    """For inlined code, the outermost call."""

    def __str__(self) -> str:
        call = f", inlined at {self.inlined_at}" if self.inlined_at else ""
        return f"{self.file}:{self.line}{call}"


@dataclass(frozen=True, slots=True)
class Operand:
    """One operand of an instruction. `str()` gives its text."""

    name: str
    """The operand's name in the manual's Syntax line: `d`, `a`, `cache_policy`."""
    text: str
    is_read: bool
    is_written: bool
    type: str | None
    """The type as which the instruction takes the operand. `None` for an address or a label."""
    bits: int | None
    """A constant's bits as that type."""

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True, slots=True)
class MemoryAccess:
    """What an instruction does to one memory."""

    kind: Literal["load", "store", "atomic", "update", "unknown"]
    space: str
    """A state space such as `global`, or `generic`, `tensor`, `texture`, `surface`, `fabric` or `unknown`."""
    bytes: int | None
    """How many bytes one thread accesses, if the instruction tells."""
    address: str | None
    """The address as the source of a `mov`: `%rd1+8`. `None` where a descriptor or a handle leads to the memory."""
    size_operand: str | None = None
    """The register or constant that holds the number of bytes. `None` where the modifiers or a tensor map give it.

    In `cp.async` it can be a `.pred` register: the copy loads nothing if that is true, and else as much as it stores.
    """
    may_skip_bytes: bool = False
    """Other operands, such as a byte mask, may exclude some of the bytes that `size_operand` counts."""
    is_descriptor: bool = False
    """These bytes are a tensor map, which only describes the data that the instruction works on."""


@dataclass(frozen=True, slots=True)
class Effects:
    """What an instruction does besides writing its results."""

    control: Literal["next", "branch", "indexed_branch", "call", "return", "exit", "trap", "unknown"]
    has_side_effect: bool
    """Whether the instruction must stay even if nothing reads its results."""
    synchronizes: bool
    is_convergent: bool
    """Whether it matters which threads run the instruction together."""
    reads_carry: bool
    writes_carry: bool
    is_asynchronous: bool
    is_volatile: bool
    """Whether the instruction may give another result from the same operands and memory."""
    allocates: bool
    """Whether the instruction takes stack space."""


@dataclass(frozen=True, slots=True)
class Accesses:
    """The loads, or the stores, of one width in one memory."""

    space: str
    bytes: int | None
    count: int


@dataclass(frozen=True, slots=True)
class LoopFigures:
    """One loop of a kernel's own body, with the loops inside it."""

    label: str | None
    line: int | None
    source: SourceLine | None
    depth: int
    instructions: int
    live_registers: int
    loads: list[Accesses]
    stores: list[Accesses]
    tensor_core: dict[str, int]
    """This field and the next two count instructions by mnemonic."""
    async_copies: dict[str, int]
    barriers: dict[str, int]
    is_spin_wait: bool
    """Whether it only polls an mbarrier, a flag in memory or a clock."""


@dataclass(frozen=True, slots=True)
class KernelFigures:
    """What `ptxtool info` tells of a kernel. Unless a field says otherwise, it includes each callee once."""

    instructions: int
    """The instructions of its own body, as under this key in `ptxtool info --format json`."""
    instructions_with_callees: int
    """The instructions of its own body and of its callees, as in the column `instrs`."""
    mix: dict[str, int]
    """The instructions of its own body, by opcode."""
    registers: dict[str, int]
    """The registers that its own body declares, by type."""
    live_registers: int
    """The most 32-bit registers that are live at once. It is an estimate, since ptxas allocates."""
    live_predicates: int
    shared_bytes: int | None
    """The static shared memory, or `None` if it is too large to count."""
    dynamic_shared: bool
    local_bytes: int
    dynamic_local: bool
    loads: list[Accesses]
    stores: list[Accesses]
    tensor_core: dict[str, int]
    """This field and the next six count instructions by mnemonic."""
    async_copies: dict[str, int]
    barriers: dict[str, int]
    fences: dict[str, int]
    atomics: dict[str, int]
    f64: dict[str, int]
    slow_divisions: dict[str, int]
    calls: int
    indirect_calls: int
    callees: int
    loops: list[LoopFigures]
    loops_in_callees: int


@dataclass(frozen=True, slots=True)
class Block:
    """A basic block. It names others by their `index` in `ControlFlow.blocks`."""

    index: int
    label: str | None
    instructions: list[Instruction] = field(repr=False)
    successors: list[int]
    predecessors: list[int]
    is_reachable: bool
    dominator: int | None
    """The immediate dominator."""
    post_dominator: int | None
    loop: int | None
    """The innermost loop around the block, by its index in `ControlFlow.loops`."""
    function: Function = field(repr=False, compare=False)

    def find(self, pattern: str) -> list[Instruction]:
        """Those of its `instructions` that a pattern matches. See `Function.find`."""
        return self.function._find_among(self.instructions, pattern)


@dataclass(frozen=True, slots=True)
class Loop:
    """A loop. It names blocks and other loops by their indices."""

    index: int
    header: int
    blocks: list[int]
    """The loop's blocks, including those of inner loops."""
    parent: int | None
    depth: int
    """1 for an outermost loop."""
    is_reducible: bool
    """Whether it can be entered only at its header."""
    _all_blocks: tuple[Block, ...] = field(repr=False, compare=False)

    @property
    def instructions(self) -> list[Instruction]:
        """The instructions of its `blocks`, in the order of the text."""
        return [instruction for index in self.blocks for instruction in self._all_blocks[index].instructions]

    def find(self, pattern: str) -> list[Instruction]:
        """Those of its `instructions` that a pattern matches. See `Function.find`."""
        return self._all_blocks[self.header].function._find_among(self.instructions, pattern)


@dataclass(frozen=True, slots=True)
class FigureChange:
    """A figure that differs between two builds."""

    name: str
    old: int
    new: int


@dataclass(frozen=True, slots=True)
class DiffLine:
    """A line that only one build has. Its text has the new build's names."""

    status: Literal["removed", "added"]
    text: str
    line: int | None
    """The line number, in the text of the build that has the line."""
    source: SourceLine | None


@dataclass(frozen=True, slots=True)
class ItemDiff:
    """A kernel, function or variable that differs, or the header."""

    kind: Literal["header", "kernel", "function", "variable"]
    name: str
    status: Literal["removed", "added", "changed"]
    figures: list[FigureChange]
    lines: list[DiffLine] = field(repr=False)


@dataclass(frozen=True, slots=True)
class Diff:
    """The differences between two builds. It is true if there are any, and `str()` is what `ptxtool diff` shows."""

    items: list[ItemDiff]
    unchanged: int
    """How many kernels and functions are the same."""
    text: str = field(repr=False)

    def __bool__(self) -> bool:
        return bool(self.items)

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True, slots=True)
class Skipped:
    """An `asm` statement that was not checked, or only in part."""

    line: int
    column: int
    reason: str


@dataclass(frozen=True, slots=True)
class AsmReport:
    """The result of checking inline assembly."""

    faults: list[Diagnostic]
    checked: int
    """How many statements were checked in full."""
    skipped: list[Skipped]
