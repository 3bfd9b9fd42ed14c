"""The `ptxtool` command, which `python -m ptx_instr` runs too."""

import signal
import sys

from ._native import run_ptxtool


def main() -> int:
    """Runs the command line of this process, and returns its exit code."""
    # Python's own handler only sets a flag, which native code would not see until it is done.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    return run_ptxtool(["ptxtool", *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())
