"""Text, JSON, specs and binaries, in and out."""

import json
import os
import pickle
import subprocess
import sys

import pytest

import ptx_instr

GATHER = "gather.type d, [a]; .type = { .b32, .b64 };"


def test_text_comes_back_as_it_was(text, module):
    assert str(module) == text
    assert (module.version, module.target, module.diagnostics) == ("9.5", "sm_90", [])
    assert "//" not in module.to_ptx()
    assert ptx_instr.parse(module.to_ptx()).to_ptx() == module.to_ptx()


@pytest.mark.parametrize(
    "save",
    [
        lambda data: data.replace(b"\n", b"\r\n"),
        lambda data: data.replace(b"\n", b"\r"),
        lambda data: b"\xef\xbb\xbf" + data + b"\0",
        lambda data: data.replace(b"//", b"// caf\xe9", 1),
        bytearray,
    ],
)
def test_a_file_is_the_same_however_it_is_saved(text, module, save):
    data = save(text.encode())
    saved = ptx_instr.parse(data)
    assert bytes(saved) == data
    assert [(it.line, str(it)) for it in saved.instructions] == [(it.line, str(it)) for it in module.instructions]


def test_an_invalid_text_raises_with_its_diagnostics(kernel_of):
    with pytest.raises(ptx_instr.ParseError, match=r"k\.ptx:6:4") as caught:
        kernel_of("add.s23 r, r, r;\nbogus;", name="k.ptx")
    diagnostics = pickle.loads(pickle.dumps(caught.value)).diagnostics
    assert [(it.line, it.code) for it in diagnostics] == [(6, "modifiers"), (7, "unknown-opcode")]
    assert isinstance(caught.value, ValueError)


def test_lenient_parsing_keeps_what_it_cannot_read(kernel_of):
    module = kernel_of("bogus r;\nmov.b32 q, 1;", lenient=True)
    assert [it.code for it in module.diagnostics] == ["unknown-opcode"]
    assert [it.code for it in module.check()] == ["unknown-opcode", "undeclared"]
    module.instructions[0].remove()
    assert "bogus r;" in str(module)


def test_a_spec_is_text_or_a_file(kernel_of, tmp_path):
    (tmp_path / "gather").write_text(GATHER)
    (tmp_path / "utf-16").write_text(GATHER, encoding="utf-16")
    for spec in [GATHER, [GATHER], tmp_path / "gather", tmp_path / "utf-16", iter([tmp_path / "gather"])]:
        module = kernel_of("gather.b32 r, [a];", spec=spec)
        module.find("gather")[0].insert_after("gather.b64 a, [a];")
        assert [it.mnemonic for it in module.copy().instructions] == ["gather.b32", "gather.b64"]
    assert ptx_instr.from_json(module.to_json(), spec=GATHER).to_ptx() == module.to_ptx()
    with pytest.raises(ptx_instr.SpecError) as caught:
        ptx_instr.parse("", spec="gather{.type d;")
    assert caught.value.diagnostics[0].file == "<spec 1>"


def test_the_json_tree_goes_there_and_back(module, checkout):
    assert isinstance(json.loads(module.to_json()), dict)
    assert ptx_instr.from_json(module.to_json()).to_ptx() == module.to_ptx()
    with pytest.raises(ptx_instr.ParseError, match="line 1"):
        ptx_instr.from_json("{")


def test_format_gives_what_it_is_given():
    tidy = ".entry k()\n{\n    ret; // stays\n}\n"
    assert ptx_instr.format(".entry k(){ret;// stays\n}") == tidy
    assert ptx_instr.format(tidy.encode()) == tidy.encode()


@pytest.mark.parametrize("name", ["zstd.fatbin", "lz4.fatbin", "linked.so", "fill.dll", "kernels.a"])
def test_binaries_give_their_modules(checkout, name):
    path = checkout / "tests/fixtures/binaries" / name
    assert [it.target for it in ptx_instr.load(path)][:3] == ["sm_80", "sm_90a", "sm_100f"]
    [module] = ptx_instr.iter_load(str(path), arch="sm_90a")
    assert module.kernels[0].name == "fill"
    assert module.name.startswith(f"{path}#2(")


def test_a_file_that_gives_no_module_says_why(checkout, tmp_path):
    machine_code = checkout / "tests/fixtures/binaries/no-ptx.fatbin"
    with pytest.raises(ptx_instr.BinaryError, match="sm_80"):
        ptx_instr.load(machine_code)
    with pytest.warns(UserWarning, match="sm_80"):
        assert ptx_instr.load(machine_code, lenient=True) == []
    with pytest.raises(FileNotFoundError):
        ptx_instr.load(tmp_path / "missing.ptx")
    with pytest.raises(TypeError, match="`load`"):
        ptx_instr.parse(machine_code)


def test_a_ptx_file_loads_as_one_module(checkout, text):
    assert [str(it) for it in ptx_instr.load(checkout / "samples/kernels.ptx")] == [text]


@pytest.mark.parametrize("name", ["tests/fixtures/binaries/lz4.fatbin", "samples/kernels.ptx"])
def test_an_arch_that_fits_no_module_is_an_error(checkout, name):
    with pytest.raises(ptx_instr.BinaryError, match=r"has nothing for sm_75; it has .*sm_90"):
        ptx_instr.load(checkout / name, arch="sm_75")
    with pytest.warns(UserWarning, match="sm_75"):
        assert ptx_instr.load(checkout / name, arch="sm_75", lenient=True) == []


def test_check_cpp_reads_a_path_and_never_takes_one_for_source(tmp_path):
    source = '__device__ void f(int x) { asm("add.s23 %0, %0, 1;" : "+r"(x)); }'
    path = tmp_path / "my kernel.cu"
    path.write_text(source, encoding="utf-16")
    assert [(it.file, it.code) for it in ptx_instr.check_cpp(path).faults] == [(str(path), "modifiers")]
    assert [it.file for it in ptx_instr.check_cpp(source).faults] == ["<input>"]
    for name in [str(path), os.fsencode(path), str(tmp_path), "missing.cuh"]:
        with pytest.raises(ValueError, match="is a path"):
            ptx_instr.check_cpp(name)
    with pytest.raises(FileNotFoundError):
        ptx_instr.check_cpp(tmp_path / "missing.cu")


FORKING = """
import os, sys, ptx_instr
modules = ptx_instr.iter_load(sys.argv[1])
for _ in range(2):
    os.fork()
os.write(1, b"%d " % sum(module.kernels[0].name == "fill" for module in modules))
"""


@pytest.mark.skipif(sys.platform == "win32", reason="it needs fork")
def test_forked_processes_each_read_all_modules(checkout, tmp_path):
    path = tmp_path / "many.fatbin"
    path.write_bytes((checkout / "tests/fixtures/binaries/lz4.fatbin").read_bytes() * 2000)
    run = subprocess.run([sys.executable, "-c", FORKING, path], check=False, capture_output=True, text=True)
    assert (run.stdout, run.stderr) == ("6000 " * 4, "")


def test_a_folder_stands_for_its_ptx_files(tmp_path):
    (tmp_path / "sub").mkdir()
    (tmp_path / "notes.txt").write_text("not PTX")
    with pytest.raises(FileNotFoundError, match=r"has no \.ptx file"):
        ptx_instr.load(tmp_path)
    for name, target in [("z.ptx", "sm_80"), ("sub/a.PTX", "sm_90")]:
        (tmp_path / name).write_text(f".version 8.0 .target {target}")
    assert [it.name for it in ptx_instr.load(tmp_path)] == [str(tmp_path / "sub/a.PTX"), str(tmp_path / "z.ptx")]
    assert [it.target for it in ptx_instr.iter_load(tmp_path, arch="sm_80")] == ["sm_80"]
    with pytest.raises(ptx_instr.BinaryError, match="has nothing for sm_75"):
        ptx_instr.load(tmp_path, arch="sm_75")
    (tmp_path / "bad.ptx").write_text(".entry k() { bogus; }")
    with pytest.raises(ptx_instr.ParseError, match=r"bad\.ptx:1"):
        ptx_instr.load(tmp_path)


def test_a_folder_stands_for_its_spec_files(kernel_of, tmp_path):
    (tmp_path / "pages").mkdir()
    (tmp_path / ".hidden").write_text("not a spec {")
    with pytest.raises(FileNotFoundError, match="has no file"):
        kernel_of("ret;", spec=tmp_path)
    (tmp_path / "pages/gather").write_text(GATHER)
    assert kernel_of("gather.b32 r, [a];", spec=tmp_path).instructions[0].opcode == "gather"
