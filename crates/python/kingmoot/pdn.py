"""Games in Portable Draughts Notation, read as people save and type them.

>>> from kingmoot import pdn
>>> record = pdn.parse_game('[Event "Club night"] 1. 11-15 22-18! {Single Corner}')
>>> record.headers["Event"], record.mainline_moves()
('Club night', ['11-15', '22-18'])
>>> record.mainline()[1].comment
'Single Corner'
"""

import io
import os
import re
import warnings
import weakref
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, nullcontext, suppress
from typing import Protocol

from kingmoot import _native
from kingmoot._arguments import StrPath, expect
from kingmoot._record import Line, Node, Record, record_of

__all__ = [
    "Line",
    "Node",
    "Record",
    "parse_game",
    "parse_games",
    "read_game",
    "read_games",
    "write_games",
]

_PIECE = 1 << 16
# A line end, a tag or a numbered move.
_TEXT = re.compile(r'\n|\[\w+ "|^1\. ?\d+[-x]\d+( |$)')


class _File(Protocol):
    def read(self, size: int, /) -> str | bytes: ...


def read_games(source: StrPath | _File) -> Iterator[Record]:
    """The games of a path or an open file, one at a time.

    A bad game costs no other. It gives a warning, and a record with its `errors` and no moves. A
    file that is not text at all raises `ValueError`. Give a path or a binary file, and the encoding
    is found for you.
    """
    with _opened(source) as file:
        while (record := _read(file)) is not None:
            yield record


def read_game(source: StrPath | _File) -> Record | None:
    """The first game of a path, or the next of an open file, or `None` if there are no more.

    It treats a bad game as `read_games` does. It reads ahead, so a file's `tell()` is not where the
    next game starts.
    """
    with _opened(source) as file:
        return _read(file)


def parse_games(text: str) -> Iterator[Record]:
    """The games of a text, as `read_games` gives those of a file."""
    return read_games(io.StringIO(expect(str, text)))


def parse_game(text: str) -> Record:
    """The game of a text. Anything but one good game raises `ValueError`."""
    return record_of(_native.parse_record(text))


def write_games(path: StrPath, records: Iterable[Record]) -> None:
    """Writes games to a file in UTF-8. `print(record, file=file)` writes one to an open file.

    The file is replaced only once the last game is written, so the games may come from that file,
    and an error loses nothing.
    """
    _native.replace_file(path, (f"{expect(Record, record)}\n" for record in records))


def _opened(source: StrPath | _File) -> AbstractContextManager[_File]:
    if isinstance(source, str) and _TEXT.search(source) and not os.path.exists(source):
        raise ValueError("this is text, and not a path: use parse_game or parse_games")
    if isinstance(source, str | os.PathLike):
        return open(source, "rb")
    if not hasattr(source, "read"):
        raise TypeError(f"expected a path or an open file, not {type(source).__name__}")
    return nullcontext(source)


class _Reading:
    """How far an open file has been read. It does not keep the file alive."""

    def __init__(self, file: _File) -> None:
        proxy = weakref.proxy(file)

        def piece() -> bytes:
            data = proxy.read(_PIECE)
            return data.encode() if isinstance(data, str) else data

        self.reader, self.place = _native.Reader(piece), _place(file)


_readings: weakref.WeakKeyDictionary[_File, _Reading] = weakref.WeakKeyDictionary()


def _place(file: _File) -> int | None:
    with suppress(AttributeError, OSError):
        return file.tell()  # pyright: ignore[reportAttributeAccessIssue]


def _read(file: _File) -> Record | None:
    reading = _readings.get(file)
    # If the caller has moved in the file, what was read ahead is not what comes next.
    if reading is None or reading.place != _place(file):
        reading = _readings[file] = _Reading(file)
    found = reading.reader.read()
    reading.place = _place(file)
    if found is None:
        return None
    parts, doubts, fault = found
    record = record_of(parts)
    record.warnings = doubts
    if fault:
        error, record._bad_text = fault
        record.errors.append(error)
        warnings.warn(error, stacklevel=3)
    return record
