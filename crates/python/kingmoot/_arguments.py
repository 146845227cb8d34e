"""Checks of what callers pass."""

import os
from typing import TypeVar

StrPath = str | os.PathLike[str]

T = TypeVar("T")


def expect(kind: type[T], value: object) -> T:
    if not isinstance(value, kind):
        raise TypeError(f"expected {kind.__name__}, not {type(value).__name__}")
    return value


def readable(path: StrPath) -> str:
    """A file's full path, or the `OSError` that opening it gives."""
    with open(os.fspath(path), "rb"):
        return os.path.abspath(path)
