"""A move."""

from collections.abc import Iterable
from functools import lru_cache

from kingmoot import _native


class Move(str):
    """A move. It is a `str` of every square that the piece visits: "11-15" or "11x18x27".

    `Move(text)` needs that whole route, and raises `ValueError` if no piece could travel it.
    `Game.parse_move` also reads a capture's short form, and checks that the move is legal.
    """

    __slots__ = ()

    def __new__(cls, text: str) -> "Move":  # noqa: PYI034 (`Self` needs Python 3.11)
        return super().__new__(cls, _native.move_parts(text)[0])

    @property
    def from_square(self) -> int:
        """The square that the piece leaves, from 1 to 32."""
        return self.path[0]

    @property
    def to_square(self) -> int:
        """The square on which it ends."""
        return self.path[-1]

    @property
    def path(self) -> tuple[int, ...]:
        """Every square that it visits, from the first to the last."""
        return tuple(_native.move_parts(self)[1])

    @property
    def captured(self) -> tuple[int, ...]:
        """The squares of the pieces that it takes, lowest first. A step has none."""
        return tuple(_native.move_parts(self)[2])


as_move = lru_cache(maxsize=4096)(Move)


def as_moves(texts: Iterable[str]) -> list[Move]:
    return list(map(as_move, texts))
