"""The `ptxtool` that the wheel brings."""

import os
import shutil
import signal
import subprocess
import sys
import sysconfig

import pytest

import ptx_instr

PTXTOOL = shutil.which("ptxtool", path=sysconfig.get_path("scripts"))


@pytest.mark.parametrize("command", [[PTXTOOL], [sys.executable, "-m", "ptx_instr"]])
def test_streams_and_exit_codes(command, text):
    def run(*arguments, given=""):
        return subprocess.run([*command, *arguments], input=given, check=False, capture_output=True, text=True)

    assert run("--version").stdout == f"ptxtool {ptx_instr.__version__}\n"
    good = run("fmt", "-", given=text)
    assert (good.returncode, good.stdout) == (0, ptx_instr.format(text))
    invalid = run("check", "-", given=text.replace("fma.", "fmaa."))
    assert (invalid.returncode, "error[unknown-opcode]" in invalid.stderr) == (1, True)
    assert run("check", "missing.ptx").returncode == run("--bogus").returncode == 2


@pytest.mark.skipif(sys.platform == "win32", reason="it needs signals and named pipes")
def test_ctrl_c_ends_it_at_once(tmp_path):
    pipe = tmp_path / os.fsdecode(b"caf\xe9.ptx" if sys.platform == "linux" else b"cafe.ptx")
    os.mkfifo(pipe)

    # A shell starts its background jobs with SIGINT ignored.
    def as_in_a_terminal():
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    # Opening returns once the native code has opened the other end.
    with (
        subprocess.Popen([PTXTOOL, "check", pipe], stderr=subprocess.PIPE, preexec_fn=as_in_a_terminal) as tool,
        pipe.open("wb"),
    ):
        tool.send_signal(signal.SIGINT)
        assert (tool.wait(60), tool.stderr.read()) == (-signal.SIGINT, b"")
