"""The shared library, its errors, and the objects that it makes."""

import ctypes
import functools
import re
import sys
import warnings
import weakref
from pathlib import Path
from typing import Any, NoReturn, TypeVar

from . import _declarations

ARGUMENT = 3  # ErrorCode.argument
VERSION = f"{_declarations.VERSION // 10_000}.{_declarations.VERSION // 100 % 100}.{_declarations.VERSION % 100}"

PATH = str(Path(__file__).with_name("flipsheet_c.dll" if sys.platform == "win32" else "libflipsheet_c.so"))
# An object is for one thread at a time, so calls keep the interpreter's lock. Those that load files share no object.
LOCKED, UNLOCKED = ctypes.PyDLL(PATH), ctypes.CDLL(PATH)


class Error(Exception):
    """A call has failed, and has changed nothing. `code` is an `ErrorCode`."""

    def __init__(self, message: str, code: int = ARGUMENT) -> None:
        super().__init__(message)
        self.code = code


class FlipsheetWarning(UserWarning):
    """What a load has guessed or ignored, what new art lacks, or what a call for many sprites has passed over."""


@functools.cache
def function(name: str) -> Any:
    found = getattr(UNLOCKED if name.startswith("fls_load") else LOCKED, name)
    found.restype, *parameters = _declarations.FUNCTIONS[name]
    found.argtypes = parameters
    return found


last_result, last_error, next_warning = map(function, ("fls_last_result", "fls_last_error", "fls_next_warning"))


def check(stacklevel: int = 3, code: int | None = None) -> None:
    """Follows each call of the library. `stacklevel` leads a warning to the game's own line.

    `code` is the call's result, if it has given one.
    """
    code = last_result() if code is None else code
    error = Error(re.sub(r"^fls_\w+: ", "", last_error().decode(errors="replace")), code) if code else None
    while (warning := next_warning()) is not None:
        warnings.warn(warning.decode(errors="replace"), FlipsheetWarning, stacklevel=stacklevel)
    if error:
        raise error


def create(name: str, *arguments: Any) -> Any:
    """Calls a function for a constructor."""
    result = function(name)(*arguments)
    check(stacklevel=4)
    return result


def destroy(destructor: Any, pointer: ctypes.c_void_p) -> None:
    address, pointer.value = pointer.value, None
    destructor(address)


Self = TypeVar("Self", bound="Handle")


class Handle:
    """Owns an object of the library until it is closed or collected. Objects may go in any order."""

    _kind: str
    _pointer = ctypes.c_void_p()

    def _own(self: Self, address: int) -> Self:
        self._pointer = ctypes.c_void_p(address)
        self._finalizer = weakref.finalize(self, destroy, function(f"{self._kind}_destroy"), self._pointer)
        return self

    def close(self) -> None:
        """Frees it now. Any later call raises `Error`."""
        if self._pointer:
            self._finalizer()

    def __enter__(self: Self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def __reduce__(self) -> NoReturn:
        raise TypeError(f"a {type(self).__name__} cannot be copied or pickled")
