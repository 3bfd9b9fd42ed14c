"""Times the calls that programs make in loops, against parsing the same text.

    python benches/calls.py FILE

The package must be a release build.
"""

import sys
import time
from collections.abc import Callable
from pathlib import Path

import ptx_instr


def seconds(text: str, job: Callable[[ptx_instr.Module], object], rounds: int = 3) -> float:
    """The fastest of a few runs of `job`, each on a new module."""
    times = []
    for _ in range(rounds):
        module = ptx_instr.parse(text)
        start = time.perf_counter()
        job(module)
        times.append(time.perf_counter() - start)
    return min(times)


def each_instruction(attribute: str) -> Callable[[ptx_instr.Module], None]:
    def job(module: ptx_instr.Module) -> None:
        for instruction in module.instructions:
            getattr(instruction, attribute)

    return job


def count_each_load(module: ptx_instr.Module) -> str:
    for load in module.find("ld.global"):
        load.probe_before(f"red.global.add.u32 [{module.declare('.global .u32 count;')}], 1;")
    return str(module)


def edit_and_find(module: ptx_instr.Module) -> None:
    for kernel in module.kernels:
        kernel.insert_at_start("brkpt;")
        kernel.find("brkpt")


def kernels(count: int) -> str:
    kernel = ".visible .entry k{}() {{ .reg .b32 x; .reg .b64 a; ld.global.u32 x, [a]; st.global.u32 [a], x; }}\n"
    return ".version 8.0\n.target sm_80\n.address_size 64\n" + "".join(map(kernel.format, range(count)))


def main() -> None:
    text = Path(sys.argv[1]).read_text()
    parse = seconds(text, lambda _: ptx_instr.parse(text), rounds=10)
    jobs = {name: each_instruction(name) for name in ["operands", "reads", "writes", "effects"]}
    print(f"times as long as parsing, which takes {parse * 1e3:.1f} ms")
    for name, job in jobs.items():
        print(f"  {name:24}{seconds(text, job) / parse:8.1f}")
    print(f"  {'JSON out and back':24}{seconds(text, lambda it: ptx_instr.from_json(it.to_json())) / parse:8.1f}")

    loops: dict[str, Callable[[ptx_instr.Module], object]] = {
        "declare": count_each_load,
        "kernel(name)": lambda module: [module.kernel(it.name) for it in module.kernels],
        "extracted": lambda module: [module.extracted(it.name) for it in module.kernels],
        "an edit and a find": edit_and_find,
    }
    print("times as long for 2,000 kernels as for 200")
    for name, loop in loops.items():
        print(f"  {name:24}{seconds(kernels(2000), loop, rounds=2) / seconds(kernels(200), loop):8.1f}")


if __name__ == "__main__":
    main()
