from pathlib import Path

import pytest

import ptx_instr

CHECKOUT = Path(__file__).resolve().parents[2]


@pytest.fixture
def checkout():
    return CHECKOUT


@pytest.fixture
def text():
    """nvcc's output for the kernels saxpy and block_sum, and one device function."""
    return (CHECKOUT / "samples/kernels.ptx").read_text()


@pytest.fixture
def module(text):
    return ptx_instr.parse(text)


@pytest.fixture
def kernel_of():
    """Makes a module of one kernel with this body."""

    def parse(body, **options):
        head = ".version 8.0\n.target sm_80\n.address_size 64\n.entry k() {\n.reg .pred p; .reg .b32 r; .reg .b64 a;\n"
        return ptx_instr.parse(f"{head}{body}\n}}\n", **options)

    return parse
