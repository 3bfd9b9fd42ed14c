"""Lists the kernels of an installed package that use tensor cores.

pip install nvidia-cusparse
python tensor_cores.py nvidia-cusparse
"""

import importlib.metadata
import sys

import ptx_instr

for file in importlib.metadata.files(sys.argv[1]) or []:
    if {".so", ".dll", ".pyd"}.isdisjoint(file.suffixes):
        continue
    # Where a library has no PTX, `lenient` makes a warning of that.
    for module in ptx_instr.iter_load(str(file.locate()), lenient=True):
        for kernel in module.kernels:
            for mnemonic, count in kernel.figures().tensor_core.items():
                print(f"{file.name}  {module.target}  {count:4} x {mnemonic}  {kernel.demangled:.100}")
