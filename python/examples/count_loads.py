"""Makes each kernel count the bytes that it loads from global memory itself, and not in the functions that it calls.

python count_loads.py triton/scale.ptx > counted.ptx

The parameters stay as they are, so the kernel's own launcher still works, Triton's too. The count of a kernel `scale`
is in the variable `scale_loaded_bytes`: find it with `cuModuleGetGlobal`, and copy its 8 bytes after the launch.
"""

import sys
from pathlib import Path

import ptx_instr


def count_loads(module: ptx_instr.Module) -> None:
    counters = [module.declare(f".visible .global .u64 {kernel.name}_loaded_bytes;") for kernel in module.kernels]
    for kernel, counter in zip(module.kernels, counters, strict=True):
        size, at, is_global = (kernel.declare_register(it) for it in [".u64", ".u64", ".pred"])
        for instruction in kernel.instructions:
            for access in instruction.memory_accesses:
                # A texture or a tensor has no address, and its size is not in the text.
                if access.kind != "load" or access.address is None or access.is_descriptor:
                    continue
                if access.bytes is not None:
                    code = f"red.global.add.u64 [{counter}], {access.bytes};"
                    prefix = ""
                elif access.size_operand is not None:
                    # Triton masks a `cp.async` through this operand, which it always gives as a number.
                    code = f"red.global.add.u64 [{counter}], {size};"
                    prefix = f"cvt.u64.u32 {size}, {access.size_operand};"
                else:
                    continue
                # A probe runs only where its instruction does, and Triton guards each `ld` with its mask.
                if access.space == "global":
                    instruction.probe_before(f"{prefix} {code}")
                elif access.space == "generic":
                    test = f"mov.u64 {at}, {access.address}; isspacep.global {is_global}, {at};"
                    instruction.probe_before(f"{prefix} {test} @{is_global} {code}")


if __name__ == "__main__":
    module = ptx_instr.parse(Path(sys.argv[1]).read_bytes(), name=sys.argv[1])
    count_loads(module)
    if diagnostics := module.check():
        sys.exit("\n".join(map(str, diagnostics)))
    sys.stdout.buffer.write(bytes(module))
