"""What a module tells: diagnostics, instructions, figures, control flow and differences."""

import csv
import shutil
import subprocess
import sys
from xml.etree import ElementTree

import pytest

import ptx_instr


def test_check_asks_about_any_header(module):
    assert module.check() == []
    assert module.check(target="sm_80", version="7.0") == []
    error = module.check(target="sm_20", version="6.0")[0]
    assert (error.line, error.code, error.severity) == (30, "target", "error")
    assert "^^^" in str(error)
    assert module.requirements() == ptx_instr.Requirements("6.0", "sm_30")


def test_check_has_modes_and_warnings(kernel_of):
    module = kernel_of(".shared .b8 big[50000]; ld.shared.b32 r, [big];")
    assert [(it.severity, it.code) for it in module.check()] == [("warning", "resource-limit")]
    assert module.check(allow="all") == []
    assert module.check(warn="all", allow=["resource-limit"]) == []
    assert [it.severity for it in module.check(mode="whole-program")] == ["error"]


@pytest.mark.parametrize("option", ["target", "version", "mode", "warn", "allow"])
def test_a_wrong_option_is_named(module, option):
    with pytest.raises(ValueError, match="nonsense"):
        module.check(**{option: "nonsense"})


def test_kernels_are_found_by_any_of_their_names(module):
    kernel = module.kernels[0]
    assert module.kernel("saxpy") == module.kernel(kernel.name) == module.function("axp") == kernel
    assert kernel.demangled == "saxpy(int, float, float const*, float*)"
    assert [(it.type, it.offset, it.size) for it in kernel.parameters][1:3] == [(".f32", 4, 4), (".u64", 8, 8)]
    assert [it.is_kernel for it in module.functions] == [False, True, True]
    with pytest.raises(LookupError, match="block_sum"):
        module.kernel("gemm")


def test_an_instruction_tells_its_parts_and_effects(kernel_of):
    [load] = kernel_of("@!p ld.b32.volatile.global r, [a+8];").find("ld.global")
    assert (load.line, load.guard, load.opcode, load.modifiers) == (6, "@!p", "ld", [".volatile", ".global", ".b32"])
    assert [(str(it), it.is_written, it.type) for it in load.operands] == [("r", True, ".b32"), ("[a+8]", False, None)]
    assert (load.reads, load.writes) == (["p", "a"], ["r"])
    assert load.effects.has_side_effect
    assert load.memory_accesses == [ptx_instr.MemoryAccess("load", "global", 4, "a+8")]
    assert repr(load) == "<Instruction at line 6: @!p ld.volatile.global.b32 r, [a+8];>"


def test_a_copy_names_the_operand_with_its_size(kernel_of):
    masked, tensor = kernel_of(
        "cp.async.cg.shared.global [a], [a], 16, r;cp.async.bulk.tensor.1d.global.shared::cta.bulk_group [a, {r}], [a];"
    ).instructions[:2]
    assert [(it.bytes, it.size_operand) for it in masked.memory_accesses] == [(16, None), (None, "r")]
    assert [it.bytes for it in tensor.memory_accesses if not it.is_descriptor] == [None, None]


def test_a_constant_has_its_bits(kernel_of):
    assert kernel_of("mov.f32 r, 1.0;").instructions[0].operands[1].bits == 0x3F800000


def test_a_misspelt_pattern_is_no_empty_result(module):
    assert module.find("st.local") == []
    with pytest.raises(ptx_instr.ParseError, match="lcoal"):
        module.find("st.lcoal")


def test_figures_and_control_flow_agree_on_a_tiled_product(checkout):
    kernel = ptx_instr.load(checkout / "samples/matmul.ptx")[0].kernels[0]
    figures, flow = kernel.figures(), kernel.control_flow()
    assert (figures.shared_bytes, figures.barriers) == (2048, {"bar.sync": 2})
    assert ptx_instr.Accesses("shared", 4, 8) in figures.loads
    assert [str(it.source) for it in figures.loops] == ["matmul.cu:13", "matmul.cu:18"]
    assert str(kernel.find("ld.global")[0].source) == "matmul.cu:14"

    assert flow.live_registers == figures.live_registers
    assert [it for block in flow.blocks for it in block.instructions] == kernel.instructions
    sizes = [sum(len(flow.blocks[index].instructions) for index in loop.blocks) for loop in flow.loops]
    assert sizes == [it.instructions for it in figures.loops]
    assert [(it.depth, it.parent) for it in flow.loops] == [(1, None), (2, 0)]
    assert flow._repr_svg_() == (checkout / "docs/matmul.svg").read_text()
    assert "fma.rn.f32" in "".join(ElementTree.fromstring(flow.to_svg(fold=None)).itertext())
    assert flow.to_dot().startswith("digraph")


def test_instructions_are_those_of_the_kernels_own_body():
    figures = ptx_instr.parse(".func f() { bar.sync 0; trap; ret; } .entry k() { call f; ret; }").kernel("k").figures()
    assert (figures.instructions, sum(figures.mix.values()), figures.instructions_with_callees) == (2, 2, 5)


def test_diff_sees_through_names(text, module):
    renamed = ptx_instr.parse(text.replace("%rd", "%address"))
    assert not ptx_instr.diff(module, renamed)
    renamed.kernel("saxpy").find("fma")[0].insert_before("bar.sync 0;")
    changes = ptx_instr.diff(module, renamed)
    [item] = changes.items
    assert [(it.status, it.text) for it in item.lines] == [("added", "bar.sync 0;")]
    assert ptx_instr.FigureChange("instructions", 20, 21) in item.figures
    assert "+ bar.sync 0;" in str(changes)


def test_inline_asm_in_both_spellings():
    assert ptx_instr.check_asm("add.u32 $0, $1, 1;", "=r,r") == ptx_instr.AsmReport([], 1, [])
    assert [it.code for it in ptx_instr.check_asm("add.u32 %0, %1, 1;", "=r,l", spelling="gcc").faults] == ["type"]
    assert [it.code for it in ptx_instr.check_asm("mov.u32 $0, %clock;", "=r").faults] == ["missing-volatile"]
    assert ptx_instr.check_asm("mov.u32 $0, %clock;", "=r", volatile=True).faults == []
    assert ptx_instr.check_asm("bar.sync $0;", "n", volatile=True, constants={0: 16}).faults


def test_inline_asm_in_cpp():
    report = ptx_instr.check_cpp(
        'asm("ld." SCOPE);\nasm("mad.lo.s32 %0, %1, %1, %0;" : "=r"(x) : "r"(y));', name="k.cu"
    )
    assert [(it.file, it.line, it.code) for it in report.faults] == [("k.cu", 2, "output-read")]
    assert (report.checked, [it.line for it in report.skipped]) == (1, [1])


def test_offsets_can_be_asked_for_a_later_gpu() -> None:
    text = ".version 9.0 .target sm_80 .entry k(.param .u64 out, .param .align 64 .b8 map[128]) { ret; }"
    kernel = ptx_instr.parse(text).kernel("k")
    assert kernel.parameters_for("sm_80") == kernel.parameters
    assert [kernel.parameters_for(gpu)[1].offset for gpu in ["sm_89", "sm_90", "sm_100"]] == [32, 48, 64]
    with pytest.raises(ValueError, match="for sm_80, which an sm_75 GPU cannot run"):
        kernel.parameters_for("sm_75")
    with pytest.raises(ValueError, match="on sm_900 are not known"):
        kernel.parameters_for("sm_900")


def test_an_inserted_instruction_has_no_line_to_show(kernel_of):
    module = kernel_of("ret;")
    module.instructions[0].insert_before("membar.gl;")
    assert repr(module.instructions) == "[<Instruction membar.gl;>, <Instruction at line 6: ret;>]"


def test_a_kernel_has_launch_bounds_and_a_short_name():
    text = '.entry _ZN4math5scaleIfEEvPT_i() .maxntid 16, 8 .explicitcluster .pragma "nounroll"; { ret; }'
    kernel, function = ptx_instr.parse(text + ".func f() .noreturn { trap; }").functions
    assert (kernel.short_name, kernel.launch_bounds) == ("scale<float>", {"maxntid": [16, 8], "explicitcluster": []})
    assert (function.short_name, function.launch_bounds) == ("f", {})


def test_a_module_lists_its_variables():
    module = ptx_instr.parse(
        ".visible .const .f32 _ZN2nn1wE[] = {1.0, 2.0, 3.0};\n"
        ".extern .shared .align 16 .b8 tile[];\n"
        ".global .attribute(.managed) .v2 .u16 pair;\n"
        ".entry k() { .shared .b8 own[4]; }"
    )
    module.declare(".global .u64 added;")
    found = {it.demangled: it for it in module.variables}
    weights = ptx_instr.Variable("_ZN2nn1wE", "nn::w", None, "const", ".f32", 12, 4, "visible", False, True, 1)
    assert (found.keys(), found["nn::w"]) == ({"nn::w", "tile", "pair", "added"}, weights)
    assert (found["tile"].size, found["tile"].align, found["tile"].linkage) == (None, 16, "extern")
    assert (found["pair"].type, found["pair"].is_managed, found["pair"].line) == (".v2 .u16", True, 3)
    assert found["added"].line is None


def test_register_types_are_those_in_scope(kernel_of):
    outer, inner = kernel_of("@p ld.global.u8 r, [a]; { .reg .f32 r; mov.b32 r, %laneid; }").instructions
    assert (outer.register_types, inner.register_types) == ({"p": ".pred", "r": ".b32", "a": ".b64"}, {"r": ".f32"})
    outer.change(operands={"d": "a"})
    assert outer.register_types == {"p": ".pred", "a": ".b64"}


def test_a_loop_or_block_can_be_searched_and_drawn(checkout):
    kernel = ptx_instr.load(checkout / "samples/matmul.ptx")[0].kernels[0]
    flow = kernel.control_flow()
    outer, inner = flow.loops
    assert [len(it.find("ld.global")) for it in flow.loops] == [2, 0]
    assert inner.find("fma") == flow.blocks[inner.header].find("fma") == kernel.find("fma")
    figures = kernel.figures().loops
    assert [len(it.instructions) for it in flow.loops] == [it.instructions for it in figures]
    assert (figures[1].loads, figures[0].barriers) == ([ptx_instr.Accesses("shared", 4, 8)], {"bar.sync": 2})
    for searched in [outer, flow.blocks[-1]]:
        with pytest.raises(ptx_instr.ParseError, match="lcoal"):
            searched.find("st.lcoal")
    outer.find("bar")[0].remove()
    assert len(outer.find("bar")) == 1

    assert ["ld.global" in flow.to_dot(loop=it.index) for it in flow.loops] == [True, False]
    with pytest.raises(IndexError, match="no loop with the index 2"):
        flow.to_svg(loop=2)


def test_a_row_of_figures_is_a_line_of_the_csv(checkout, tmp_path):
    for name in ["kernels.ptx", "matmul.ptx"]:
        shutil.copy(checkout / "samples" / name, tmp_path)
    command = [sys.executable, "-m", "ptx_instr", "info", "--format", "csv", tmp_path]
    lines = csv.DictReader(subprocess.run(command, check=True, capture_output=True, text=True).stdout.splitlines())
    rows = [kernel.figures_row() for module in ptx_instr.load(tmp_path) for kernel in module.kernels]
    assert (rows[-1]["shared"], rows[-1]["loads.global"]) == (2048, 2)
    as_text = [[(key, str(int(it) if isinstance(it, bool) else it)) for key, it in row.items()] for row in rows]
    assert as_text == [list(line.items()) for line in lines]
