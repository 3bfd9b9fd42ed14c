"""Compiles two Triton kernels to the PTX files beside this script. It needs `pip install triton`, and no GPU."""

from pathlib import Path

import triton
import triton.language as tl
from triton.backends.compiler import GPUTarget
from triton.compiler import ASTSource

HERE = Path(__file__).resolve().parent


@triton.jit
def scale(x: tl.tensor, y: tl.tensor, n: tl.tensor, BLOCK: tl.constexpr) -> None:
    at = tl.program_id(0) * BLOCK + tl.arange(0, BLOCK)
    tl.store(y + at, 2 * tl.load(x + at, mask=at < n), mask=at < n)


@triton.jit
def matmul(a: tl.tensor, b: tl.tensor, c: tl.tensor, n: tl.tensor, BLOCK: tl.constexpr) -> None:
    rows = tl.program_id(0) * BLOCK + tl.arange(0, BLOCK)[:, None]
    columns = tl.program_id(1) * BLOCK + tl.arange(0, BLOCK)[None, :]
    total = tl.zeros((BLOCK, BLOCK), tl.float32)
    for start in range(0, n, BLOCK):
        inner = start + tl.arange(0, BLOCK)
        total += tl.dot(tl.load(a + rows * n + inner[None, :]), tl.load(b + inner[:, None] * n + columns))
    tl.store(c + rows * n + columns, total)


def write(kernel: triton.JITFunction, types: list[str], block: int) -> None:
    signature = dict(zip(kernel.arg_names, [*types, "constexpr"], strict=True))
    aligned = {(index,): [["tt.divisibility", 16]] for index in range(len(types))}
    compiled = triton.compile(ASTSource(kernel, signature, {"BLOCK": block}, aligned), target=GPUTarget("cuda", 80, 32))
    (HERE / f"{kernel.__name__}.ptx").write_text(compiled.asm["ptx"])


if __name__ == "__main__":
    triton.knobs.compilation.disable_line_info = True  # It has the absolute path of this file.
    write(scale, ["*fp32", "*fp32", "i32"], 1024)
    write(matmul, ["*fp16", "*fp16", "*fp32", "i32"], 32)
