"""No input, and no order of calls from any thread, may end the interpreter."""

import contextlib
import random
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

import ptx_instr


def use_in_every_way(module, rng):
    function = rng.choice(module.functions)
    jobs = [module.check, module.to_json, module.requirements, module.copy, module.retargeted, function.figures]
    jobs += [lambda: function.parameters, lambda: function.control_flow().to_svg(), lambda: module.linked(module)]
    jobs += [lambda: module.stripped(dead_code=True), lambda: module.inlined(function.name)]
    jobs += [lambda: module.extracted(function.name), lambda: ptx_instr.diff(module, module)]
    jobs += [lambda: function.add_parameter(".param .b32 x"), lambda: function.insert_at_start("ret;")]
    for instruction in rng.sample(function.instructions, min(3, len(function.instructions))):
        jobs += [instruction.remove, lambda it=instruction: it.probe_after("trap;")]
        jobs += [lambda it=instruction: (it.operands, it.source, it.memory_accesses, it.line)]
    rng.shuffle(jobs)
    for job in jobs:
        # A panic is none of these.
        with contextlib.suppress(ptx_instr.Error, ValueError, LookupError):
            job()


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("seed", range(60))
def test_damaged_text_gives_only_our_errors(text, seed):
    rng = random.Random(seed)
    words = text.split(" ")
    for _ in range(rng.randrange(1, 8)):
        words[rng.randrange(40, len(words))] = rng.choice([rng.choice(words), "", "{", "}", ";", "\0", "é"])
    module = ptx_instr.parse(" ".join(words), lenient=True)
    if module.functions:
        use_in_every_way(module, rng)
    assert len(ptx_instr.parse(bytes(module), lenient=True).functions) == len(module.functions)


def test_threads_share_a_module(module):
    kernel = module.kernels[0]
    load = kernel.find("ld.global")[0]

    def work(number):
        load.insert_after(f"mov.b32 {kernel.declare_register('.b32')}, {number}; pmevent 1;")
        assert module.check() == []
        assert load in kernel.control_flow().blocks[1].instructions

    with ThreadPoolExecutor(8) as pool:
        list(pool.map(work, range(100)))
    assert len(module.find("pmevent")) == 100


def test_threads_may_do_anything_at_once(module):
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda seed: use_in_every_way(module, random.Random(seed)), range(12)))
    assert ptx_instr.parse(str(module)).to_ptx() == module.to_ptx()


def test_threads_compare_two_modules_in_both_orders_while_they_edit(kernel_of):
    modules = [kernel_of("ret;"), kernel_of("ret;")]
    returns = [module.instructions[0] for module in modules]

    def work(number):
        returns[number % 2].insert_before("brkpt;")
        ptx_instr.diff(modules[number % 2], modules[1 - number % 2])

    with ThreadPoolExecutor(8) as pool:
        list(pool.map(work, range(200)))
    assert not ptx_instr.diff(*modules)


@pytest.mark.parametrize("call", ["parse", "format", "check", "find", "str", "figures"])
def test_a_long_call_lets_other_threads_run(kernel_of, call):
    module = kernel_of("add.s32 r, r, 1;\n" * 20_000)
    text = str(module)
    job = {
        "parse": lambda: ptx_instr.parse(text),
        "format": lambda: ptx_instr.format(text),
        "check": module.check,
        "find": lambda: module.find("st"),
        "str": lambda: str(module),
        "figures": lambda: module.copy().kernels[0].figures(),
    }[call]
    may_run, has_run = threading.Event(), threading.Event()
    other = threading.Thread(target=lambda: may_run.wait() and has_run.set())
    usual = sys.getswitchinterval()
    # Now the other thread gets a turn only if this one gives it.
    sys.setswitchinterval(1000)
    try:
        other.start()
        may_run.set()
        assert any(job() is not None and has_run.is_set() for _ in range(100))
    finally:
        sys.setswitchinterval(usual)
        other.join()
