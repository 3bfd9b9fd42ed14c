"""Edits, and the handles that outlast them."""

import copy
import gc
import itertools
import random

import pytest

import ptx_instr


def texts(owner):
    return [str(it) for it in owner.instructions]


def test_an_edit_changes_only_its_own_lines(text, module):
    loads = module.kernels[0].find("ld.global")
    lines = [it.line for it in loads]
    for load in loads:
        load.insert_before("membar.gl;")
    assert str(module).replace("\tmembar.gl;\n", "") == text
    assert [it.line for it in loads] == lines
    assert [it.line for it in module.find("membar")] == [None, None]
    assert module.check() == []


@pytest.mark.parametrize("end", [lambda it: it.remove(), lambda it: it.replace("exit;")])
@pytest.mark.parametrize("is_applied", [False, True])
def test_a_removed_instruction_raises_on_every_use(kernel_of, end, is_applied):
    module = kernel_of("trap; ret;")
    trap, ret = module.instructions
    end(trap)
    if is_applied:
        str(module)
    arguments = {"remove": [], "change": []}
    for name in (name for name in dir(trap) if not name.startswith("_")):
        with pytest.raises(ptx_instr.StaleHandleError):
            getattr(trap, name)(*arguments.get(name, ["ret;"]))
    assert repr(trap) == "<Instruction (removed)>"
    assert module.instructions[-1] == ret


def test_listed_instructions_give_the_cycle_collector_no_work(module):
    assert module.instructions
    assert not any(map(gc.is_tracked, module.instructions))


def test_a_handle_keeps_its_module_alive(kernel_of):
    ret = kernel_of("ret;").instructions[0]
    gc.collect()
    ret.insert_before("trap;")
    assert texts(ret.function) == ["trap;", "ret;"]


@pytest.mark.parametrize("duplicate", [copy.copy, copy.deepcopy, ptx_instr.Module.copy])
def test_a_copy_is_edited_apart_even_within_a_loop(kernel_of, duplicate):
    module = kernel_of("trap; ret;")
    other = duplicate(module)
    for instruction in other.kernels[0]:
        instruction.insert_after("exit;")
    assert (texts(module), texts(other)) == (["trap;", "ret;"], ["trap;", "exit;", "ret;", "exit;"])


def test_invalid_code_changes_nothing(text, module):
    load = module.find("ld.global")[0]
    for edit in [load.insert_before, load.replace, load.probe_after, load.function.declare, module.declare]:
        with pytest.raises(ptx_instr.ParseError):
            edit("mov.b32 } .entry x() {")
    with pytest.raises(ptx_instr.ParseError):
        load.change(add=".bogus")
    with pytest.raises(ptx_instr.EditError):
        module.functions[0].add_parameter(".param .b32 more")
    assert str(module) == text


def test_an_instruction_changes_in_place(kernel_of):
    module = kernel_of("ld.weak.global.b32 r, [a];")
    [load] = module.instructions
    load.change(add=".relaxed.gpu", remove=".weak", operands={"a": "[a+8]"})
    assert str(load) == "ld.relaxed.gpu.global.b32 r, [a+8];"
    assert str(load) in str(module)


def test_declarations_get_free_names(kernel_of):
    module = kernel_of("@p ret;")
    kernel = module.kernels[0]
    names = [
        kernel.declare(".shared .b32 r;"),
        module.declare(".global .b32 k;"),
        kernel.add_parameter(".param .b32 a"),
    ]
    assert not {"r", "k", "a"} & set(names)
    register = kernel.declare_register("u32")
    kernel.instructions[0].probe_before(
        "".join(
            f"ld{space}.b32 {register}, [{name}];"
            for space, name in zip([".shared", ".global", ".param"], names, strict=True)
        )
    )
    assert module.check() == []
    assert ptx_instr.parse(str(module)).check() == []
    assert [it.name for it in kernel.parameters] == names[2:]


def test_figures_follow_an_edit_in_a_callee(module):
    kernel = module.kernel("block_sum")
    assert kernel.figures().fences == {}
    module.functions[0].insert_at_start("membar.gl;")
    assert kernel.figures().fences == {"membar.gl": 1}


def test_passes_give_new_modules(text, module):
    assert [it.demangled[:5] for it in module.extracted("saxpy").functions] == ["saxpy"]
    assert module.retargeted().version == "7.8"
    assert module.retargeted(target="lowest", version="lowest").target == "sm_70"
    with pytest.raises(ptx_instr.EditError) as caught:
        module.retargeted(target="sm_20")
    assert caught.value.diagnostics
    inlined = module.inlined(module.functions[0].name).stripped(dead_code=True)
    assert (inlined.find("call"), inlined.functions, inlined.check()) == ([], inlined.kernels, [])
    linked = module.extracted("saxpy").linked(module.extracted("block_sum"))
    assert not ptx_instr.diff(module, linked)
    assert str(module) == text


def test_a_change_of_meaning_gets_a_warning(module, kernel_of):
    with pytest.warns(UserWarning, match="crosses sm_70"):
        old = module.retargeted(target="sm_61")
    with pytest.warns(UserWarning, match="crosses sm_70"):
        assert kernel_of("ret;").linked(old).target == "sm_80"


def test_linking_tells_of_new_names(kernel_of):
    one, other = kernel_of("ret;"), kernel_of("ret;")
    one.declare(".global .u32 counter;")
    other.declare(".visible .global .u32 counter;")
    with pytest.warns(UserWarning, match="`counter` to `counter_1`, `k` to `k_1`"):
        linked = one.linked(other)
    assert (linked.renamed_here, linked.renamed_there) == ({"counter": "counter_1"}, {"k": "k_1"})
    assert one.renamed_here == {}


def test_variables_outlast_dead_code_unless_told_otherwise(module):
    module.declare(".global .u32 build_id = 42;")
    assert "build_id" in str(module.stripped(dead_code=True))
    assert "build_id" not in str(module.stripped(dead_code=True, unused_variables=True))
    with pytest.raises(ValueError, match="dead_code"):
        module.stripped(unused_variables=True)


def test_a_probe_that_would_go_wrong_raises_at_once(kernel_of):
    module = kernel_of(".reg .b32 %r<3>; { .reg .b32 apart; brkpt; } { .reg .b32 near; @p bra done; } done:")
    branch = module.instructions[1]
    branch.probe_before(".reg .b32 apart, %r3, %tmp1; mov.b32 apart, near;")
    names = ["r", "%r2", "near", "done", "k", module.kernels[0].declare_register(".u32")]
    module.kernels[0].declare_register(".u32")
    names.append(module.declare(".global .b32 late;"))
    before = str(module)
    with pytest.raises(ptx_instr.EditError, match="could never run"):
        branch.probe_after("brkpt;")
    for name in names:
        with pytest.raises(ptx_instr.EditError, match=f"`{name}` is declared by the new code"):
            branch.probe_before(f".reg .b32 {name};")
    assert (str(module), module.check()) == (before, [])


def test_names_count_from_the_call_that_adds_them(kernel_of):
    module = kernel_of("ret;")
    kernel, [ret] = module.kernels[0], module.instructions
    module.declare(".global .b32 g;")
    ret.insert_before(".reg .b32 t;")
    assert [kernel.declare(".reg .b32 t;"), kernel.declare(".reg .b32 g;")] == ["t_1", "g_1"]
    for name in ["t", "t_1"]:
        with pytest.raises(ptx_instr.EditError, match="is declared by the new code"):
            ret.probe_before(f".reg .b32 {name};")
    assert module.check() == []


def test_the_carry_flag_survives_a_probe(kernel_of):
    module = kernel_of("add.cc.u32 r, r, 1; addc.u32 r, 0, 0;")
    module.instructions[1].probe_before("sub.cc.u64 a, a, 1;")
    assert texts(module)[1:4] == ["addc.u32 %carry, 0, 0;", "sub.cc.u64 a, a, 1;", "add.cc.u32 %carry, %carry, -1;"]


def test_blocks_cannot_be_nested_past_the_limit(kernel_of):
    module = kernel_of("ret;")
    with pytest.raises(ptx_instr.EditError, match="nest"):
        for _ in range(10):
            module.instructions[0].replace("{" * 50 + "ret;" + "}" * 50)
    assert ptx_instr.parse(str(module)).check() == []


@pytest.mark.parametrize("seed", range(40))
def test_any_order_of_edits_does_what_it_would_do_to_a_list(kernel_of, seed):
    rng = random.Random(seed)
    fresh = (f"mov.b32 r, {number};" for number in itertools.count())
    model = list(itertools.islice(fresh, 4))
    module = kernel_of("{} {{ {} {{ {} }} }} again: {}".format(*model))
    kernel = module.kernels[0]
    handles = {str(it): it for it in module.instructions}
    for _ in range(60):
        old, new = rng.choice(list(handles)), next(fresh)
        handle, code = handles[old], rng.choice([new, f"{{ {new} }}", f"{new} // note"])
        action = rng.choice(["insert_before", "insert_after", "probe_before", "probe_after", "replace", "other"])
        if old not in model:
            with pytest.raises(ptx_instr.StaleHandleError):
                handle.remove()
        elif action != "other":
            getattr(handle, action)(code)
            start = model.index(old) + action.endswith("after")
            model[start : start + (action == "replace")] = [new]
        elif rng.random() < 0.5:
            handle.change(operands={"a": new.split()[-1][:-1]})
            model[model.index(old)] = new
            handles[new] = handles.pop(old)
        else:
            handle.comment("a\nb")
            kernel.insert_at_start(code)
            model.insert(0, new)
        rng.choice(
            [
                lambda: None,
                lambda: None,
                lambda: handles.update((str(it), it) for it in module.instructions),
                lambda: kernel.declare_register(".u32"),
                lambda: kernel.declare(".local .b32 x;"),
                lambda: module.declare(".global .b32 y;"),
                kernel.control_flow,
            ]
        )()
        assert all(str(it) == text for text, it in handles.items() if text in model)
    assert texts(module) == texts(ptx_instr.parse(str(module))) == model
    assert module.check() == []
