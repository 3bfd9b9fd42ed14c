"""Makes each kernel count the bytes that its own global loads read, at an address that is a new last parameter.

python count_loads.py triton/scale.ptx > counted.ptx
"""

import sys
from pathlib import Path

import ptx_instr


def count_loads(kernel: ptx_instr.Function) -> None:
    parameter = kernel.add_parameter(".param .u64 loaded_bytes")
    counter = kernel.declare_register(".u64")
    for load in kernel.find("ld.global"):
        # A probe runs only where the load does, and Triton guards its loads with their masks.
        load.probe_before(f"red.add.u64 [{counter}], {load.memory_accesses[0].bytes};")
    kernel.insert_at_start(f"ld.param.u64 {counter}, [{parameter}];")


if __name__ == "__main__":
    module = ptx_instr.parse(Path(sys.argv[1]).read_bytes(), name=sys.argv[1])
    for kernel in module.kernels:
        count_loads(kernel)
    sys.stdout.buffer.write(bytes(module))
