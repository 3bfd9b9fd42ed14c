"""The stubs, the docs and the examples."""

import doctest
import inspect
import os
import re
import struct
import subprocess
import sys

import pytest

import ptx_instr


def python(*arguments, **options):
    return subprocess.run([sys.executable, *arguments], check=False, capture_output=True, text=True, **options)


def test_the_stubs_match_the_module(tmp_path):
    run = python("-m", "mypy.stubtest", "ptx_instr", cwd=tmp_path)
    assert run.returncode == 0, run.stdout


def test_all_that_is_public_has_a_docstring():
    public = [getattr(ptx_instr, name) for name in ptx_instr.__all__ if not name.startswith("_")]
    for handle in [ptx_instr.Module, ptx_instr.Function, ptx_instr.Instruction, ptx_instr.ControlFlow]:
        public += [member for name, member in vars(handle).items() if not name.startswith("_")]
    assert [it for it in public if not inspect.getdoc(it)] == []


def test_the_docstring_runs():
    failed, tried = doctest.testmod(ptx_instr)
    assert (failed, tried > 0) == (0, True)


@pytest.mark.parametrize("page", ["README.md", "python/README.md", "docs/python.md"])
def test_the_docs_run(checkout, page, monkeypatch):
    blocks = re.findall(r"```python\n(.*?)```", (checkout / page).read_text(encoding="utf-8"), re.DOTALL)
    assert blocks
    monkeypatch.chdir(checkout)
    exec("".join(blocks), {})


@pytest.mark.parametrize("name", ["scale", "matmul"])
def test_count_loads(checkout, name):
    examples = checkout / "python/examples"
    [original] = ptx_instr.load(examples / f"triton/{name}.ptx")
    counted = ptx_instr.parse(python(examples / "count_loads.py", examples / f"triton/{name}.ptx").stdout)
    assert counted.check() == []
    assert counted.kernels[0].parameters == original.kernels[0].parameters
    probes = counted.find("red")
    assert {str(it.operands[0]) for it in probes} == {f"[{name}_loaded_bytes]"}
    if name == "scale":
        sizes = [it for it in counted.find("mov.u64") if "%edit" in str(it)]
        assert [it.operands[1].bits for it in sizes] == [16, 16]
        assert re.findall(r"@!?(%p\d+) (?:red|bra)", str(counted)) == ["%p1", "%p2"]
    else:
        sizes = [str(it.operands[-1]) for it in original.find("cp.async.cg")]
        assert [str(it.operands[1]) for it in counted.find("cvt.u64.u32") if "%edit" in str(it)] == sizes
        assert len(probes) == len(sizes) > 0


def test_count_loads_takes_a_predicate_for_the_size_of_a_copy(checkout, kernel_of, tmp_path):
    copies = [f"cp.async.ca.shared.global [a], [a], 8, {size};" for size in ["p", "!p", "r", "4"]]
    (tmp_path / "k.ptx").write_text(str(kernel_of(" ".join([*copies, "{ .reg .pred r;", copies[2], "}"]))))
    run = python(checkout / "python/examples/count_loads.py", tmp_path / "k.ptx")
    assert run.stderr == ""
    counted = ptx_instr.parse(run.stdout).instructions
    sizes = [(it.mnemonic, *map(str, it.operands[1:])) for it in counted if it.opcode in ("selp", "cvt", "mov")]
    skipped_if = [("selp.u64", "0", "8", predicate) for predicate in ["p", "!p", "r"]]
    assert sizes == [*skipped_if[:2], ("cvt.u64.u32", "r"), ("mov.u64", "4"), skipped_if[2]]


def fatbin(ptx):
    entry = struct.pack("<HHIQI4xHHI8xQ16x", 1, 0x101, 64, len(ptx) + 1, 0, 8, 8, 80, 0x11) + ptx + b"\0"
    return struct.pack("<IHHQ", 0xBA55ED50, 1, 16, len(entry)) + entry


def test_tensor_cores(checkout, tmp_path):
    examples = checkout / "python/examples"
    for kernel in ["scale", "matmul"]:
        (tmp_path / f"lib{kernel}.so.1").write_bytes(fatbin((examples / f"triton/{kernel}.ptx").read_bytes()))
    info = tmp_path / "demo-1.dist-info"
    info.mkdir()
    (info / "METADATA").write_text("Name: demo\n")
    (info / "RECORD").write_text("libscale.so.1,,\nlibmatmul.so.1,,\ndemo-1.dist-info/METADATA,,\n")
    run = python(examples / "tensor_cores.py", "demo", env={**os.environ, "PYTHONPATH": str(tmp_path)})
    assert run.stdout == "libmatmul.so.1  sm_80     4 x mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32  matmul\n"
