"""`Module.lint`."""

import pytest

import ptx_instr


@pytest.fixture
def race(checkout):
    return (checkout / "samples/race.ptx").read_text()


def test_a_finding_has_both_places(race):
    report = ptx_instr.parse(race).lint()
    [finding] = report.findings
    assert (finding.code, finding.severity, finding.line, finding.related_line) == ("shared-race", "warning", 21, 22)
    assert (report.kernels, report.gaps) == (1, [])
    assert ptx_instr.parse(race).lint(allow="shared-race").findings == []


def test_an_edit_mends_it(race):
    module = ptx_instr.parse(race)
    module.find("st.shared")[0].insert_after("bar.sync 0;")
    assert module.lint(warn="all").findings == []


def test_an_unknown_block_size_is_a_gap(race):
    module = ptx_instr.parse(race.replace(" .reqntid 128", ""))
    assert module.lint().gaps == [ptx_instr.Gap("add_neighbour", "the block size is unknown", 6)]
    assert [len(module.lint(block=block).findings) for block in (32, 64, (64, 1))] == [0, 1, 1]
    with pytest.raises(ValueError, match="1024 threads"):
        module.lint(block=(64, 64))


def test_a_kernel_is_chosen_by_a_part_of_its_name(module):
    assert (module.lint().kernels, module.lint(kernel="saxpy").kernels) == (2, 1)
    with pytest.raises(LookupError):
        module.lint(kernel="other")


def test_an_undeclared_name_raises(kernel_of):
    with pytest.raises(ptx_instr.Error, match="`typo` is not declared"):
        kernel_of("mov.b32 typo, 1;").lint()
