"""A test that keeps a kernel fast: it fails when a change makes the compiler give up vector loads.

In your project, the text comes from the compiler: `compiled.asm["ptx"]` in Triton, `cuda.compile_ptx(..)[0]` in Numba.
"""

from pathlib import Path

import pytest

import ptx_instr


@pytest.fixture
def kernel():
    text = (Path(__file__).parent / "triton/scale.ptx").read_text()
    return ptx_instr.parse(text).kernel("scale")


def test_every_global_load_is_a_vector_of_four(kernel):
    loads = kernel.find("ld.global")
    assert loads
    assert loads == kernel.find("ld.global.v4")


def test_it_uses_no_local_memory(kernel):
    assert kernel.find("st.local") == []
    assert kernel.figures().local_bytes == 0
