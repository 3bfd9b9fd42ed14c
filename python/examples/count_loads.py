"""Makes each kernel count the bytes that it loads from global memory itself, and not in the functions that it calls.

python count_loads.py triton/scale.ptx > counted.ptx

The parameters stay as they are, so the kernel's own launcher still works, Triton's too. The count of a kernel `scale`
is in the variable `scale_loaded_bytes`: find it with `cuModuleGetGlobal`, and copy its 8 bytes after the launch.
"""

import sys
from collections.abc import Iterator
from pathlib import Path

import ptx_instr


def loads_of(instruction: ptx_instr.Instruction) -> Iterator[tuple[ptx_instr.MemoryAccess, str, str]]:
    """Each load that may be from global memory, with a mnemonic and source operands that compute its size."""
    for access in instruction.memory_accesses:
        # A texture or a tensor has no address, and its size is not in the text.
        if access.kind != "load" or access.address is None or access.is_descriptor:
            continue
        if access.space not in ("global", "generic"):
            continue
        # `size_operand` leaves out a negated predicate.
        operand = access.size_operand or next((it.text for it in instruction.operands if it.name == "src_size"), None)
        if access.bytes is not None:
            yield access, "mov.u64", str(access.bytes)
        elif operand is not None and instruction.register_types.get(operand.lstrip("!")) == ".pred":
            # A `cp.async` loads nothing if this predicate is true, and else as much as it stores.
            [stored] = (it.bytes for it in instruction.memory_accesses if it.kind == "store")
            yield access, "selp.u64", f"0, {stored}, {operand}"
        elif operand is not None:
            # Triton masks a `cp.async` through this operand.
            yield access, "cvt.u64.u32", operand


def count_loads(module: ptx_instr.Module) -> None:
    # All looking comes before the first edit, since an edit makes the next look take a pass over the module.
    loads = [[(it, *load) for it in kernel for load in loads_of(it)] for kernel in module.kernels]
    counters = [module.declare(f".visible .global .u64 {kernel.name}_loaded_bytes;") for kernel in module.kernels]
    for kernel, counter, of_kernel in zip(module.kernels, counters, loads, strict=True):
        size, at, is_global = (kernel.declare_register(it) for it in [".u64", ".u64", ".pred"])
        for instruction, access, mnemonic, sources in of_kernel:
            code = f"red.global.add.u64 [{counter}], {size};"
            if access.space == "generic":
                code = f"mov.u64 {at}, {access.address}; isspacep.global {is_global}, {at}; @{is_global} {code}"
            # A probe runs only where its instruction does, and Triton guards each `ld` with its mask.
            instruction.probe_before(f"{mnemonic} {size}, {sources}; {code}")


if __name__ == "__main__":
    module = ptx_instr.parse(Path(sys.argv[1]).read_bytes(), name=sys.argv[1])
    count_loads(module)
    if diagnostics := module.check():
        sys.exit("\n".join(map(str, diagnostics)))
    sys.stdout.buffer.write(bytes(module))
