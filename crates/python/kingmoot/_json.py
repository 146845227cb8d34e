"""The library's JSON as dataclasses."""

from dataclasses import fields
from typing import TYPE_CHECKING, Any, TypeVar

from kingmoot._move import as_move, as_moves

if TYPE_CHECKING:
    from _typeshed import DataclassInstance

T = TypeVar("T", bound="DataclassInstance")

_READERS = {
    "move": as_move,
    "better": as_move,
    "line": as_moves,
    "better_line": as_moves,
    "refutation": as_moves,
}


def from_json(kind: type[T], values: dict[str, Any]) -> T:
    """Fills a dataclass's fields, and leaves out any other value."""
    wanted = {field.name: values.get(field.name) for field in fields(kind)}
    for name, read in _READERS.items():
        if (value := wanted.get(name)) is not None:
            wanted[name] = read(value)
    return kind(**wanted)
