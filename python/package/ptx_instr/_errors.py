"""The exceptions. Tracebacks show them under their public names."""

from collections.abc import Iterable

from ._records import Diagnostic


class Error(Exception):
    """The base of this package's exceptions. `diagnostics` has the errors behind it, if they have places."""

    __module__ = "ptx_instr"

    def __init__(self, message: str, diagnostics: Iterable[Diagnostic] = ()) -> None:
        super().__init__(message)
        self.diagnostics: list[Diagnostic] = list(diagnostics)


class ParseError(Error, ValueError):
    """A module, a statement, a pattern or a stored tree does not parse."""

    __module__ = "ptx_instr"


class SpecError(Error, ValueError):
    """Pasted spec text has a mistake."""

    __module__ = "ptx_instr"


class BinaryError(Error):
    """A library, executable or archive is damaged, or holds no PTX."""

    __module__ = "ptx_instr"


class EditError(Error):
    """An edit cannot be made. The module is as it was."""

    __module__ = "ptx_instr"


class StaleHandleError(Error):
    """An `Instruction` is used after it was removed or replaced."""

    __module__ = "ptx_instr"
