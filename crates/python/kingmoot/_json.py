"""The library's JSON as dataclasses."""

from dataclasses import dataclass, fields
from typing import TYPE_CHECKING, Any, Literal, TypeVar

from kingmoot._move import Move, as_move, as_moves

if TYPE_CHECKING:
    from _typeshed import DataclassInstance

T = TypeVar("T", bound="DataclassInstance")


@dataclass(frozen=True, kw_only=True)
class Span:
    """A piece of a passage: words, or else moves.

    Moves have a `line`: play from the board shown that holds them, with "pass" where a side passes.
    """

    text: str
    line: list[Move | Literal["pass"]]


def as_spans(spans: list[dict[str, Any]]) -> list[Span]:
    def steps(line: list[str]) -> list[Move | Literal["pass"]]:
        return ["pass" if step == "pass" else as_move(step) for step in line]

    return [Span(text=span["text"], line=steps(span.get("line", []))) for span in spans]


_READERS = {
    "move": as_move,
    "better": as_move,
    "line": as_moves,
    "better_line": as_moves,
    "refutation": as_moves,
    "spans": as_spans,
}


def from_json(kind: type[T], values: dict[str, Any]) -> T:
    """Fills a dataclass's fields, and leaves out any other value."""
    wanted = {field.name: values.get(field.name) for field in fields(kind)}
    for name, read in _READERS.items():
        if (value := wanted.get(name)) is not None:
            wanted[name] = read(value)
    return kind(**wanted)
