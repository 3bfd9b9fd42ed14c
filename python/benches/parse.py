"""Times parsing and `find` from Python against the Rust call, and against pyptx's parser if that is installed.

    python benches/parse.py FILE [FILE_FOR_PYPTX...]

The sides take turns, and the fastest round of each counts. The package must be a release build.
"""

import importlib
import subprocess
import sys
import time
from collections.abc import Callable
from functools import partial
from importlib.util import find_spec
from pathlib import Path

import ptx_instr

ROUNDS = 40


def seconds(job: Callable[[], object]) -> float:
    start = time.perf_counter()
    job()
    return time.perf_counter() - start


def against_rust(path: Path) -> None:
    text = path.read_text()
    command = ["cargo", "bench", "--quiet", "--bench", "parse", "--", str(path.resolve())]
    pipe = subprocess.PIPE
    native, parses = [], []
    with subprocess.Popen(command, cwd=Path(__file__).parent, stdin=pipe, stdout=pipe, text=True) as rust:
        assert rust.stdin
        assert rust.stdout
        # Both processes only parse here. Other work between can make glibc give the heap back after each round.
        for _ in range(ROUNDS):
            print(file=rust.stdin, flush=True)
            native.append(float(rust.stdout.readline()))
            parses.append(seconds(partial(ptx_instr.parse, text)))
    times = {"ptx_instr::parse in Rust": min(native), "parse": min(parses)}
    for pattern in ["ld.global", "mov", "*"]:
        # Each is the first search in its module, which also numbers the instructions.
        name = f"find({pattern!r}): {len(ptx_instr.parse(text).find(pattern))}"
        times[name] = min(seconds(partial(ptx_instr.parse(text).find, pattern)) for _ in range(ROUNDS))
    for name, best in times.items():
        print(f"{name:32}{best * 1e3:8.2f} ms{best / min(native):8.2f}")


def against_pyptx(paths: list[Path]) -> None:
    parse = importlib.import_module("pyptx.parser").parse
    theirs, ours, read = 0.0, 0.0, 0
    for path in paths:
        text = path.read_text(errors="replace")
        try:
            theirs += min(seconds(partial(parse, text)) for _ in range(3))
        except Exception:
            continue
        ours += min(seconds(partial(ptx_instr.parse, text)) for _ in range(3))
        read += 1
    print(
        f"pyptx reads {read} of {len(paths)} files" + (f", and takes {theirs / ours:.0f} times as long" if read else "")
    )


if __name__ == "__main__":
    files = [Path(name) for name in sys.argv[1:]]
    against_rust(files[0])
    if find_spec("pyptx"):
        against_pyptx(files[1:] or files)
