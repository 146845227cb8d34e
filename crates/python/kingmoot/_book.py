"""The opening book."""

import json
from dataclasses import dataclass, field
from typing import Any, Literal

from kingmoot import _native
from kingmoot._analysis import Outlook
from kingmoot._arguments import StrPath, readable
from kingmoot._game import Game, native_of
from kingmoot._json import from_json
from kingmoot._move import Move


@dataclass(frozen=True, kw_only=True)
class BookMove:
    """A move as the book judges it.

    `score` is in men, for the side that moves. `games` counts the book's games that played it here.
    An `advised` move is the first choice or as good, and after an `only` move every other is clearly
    worse. A `trap` looks natural or has been played, and fails to its `refutation`.
    """

    move: Move
    score: float
    outlook: Outlook
    games: int
    red_wins: int
    draws: int
    white_wins: int
    advised: bool
    only: bool
    trap: bool
    refutation: list[Move]


@dataclass(frozen=True, kw_only=True)
class Ballot:
    """One of the American Checker Federation's 174 three-move openings."""

    number: int
    deck: Literal["crossboard", "mailplay", "barred"]


@dataclass(frozen=True, kw_only=True)
class Opening:
    """A game's opening, and the book's moves where it stands now: best first, and none out of book.

    It prints as `kingmoot opening` does.
    """

    name: str | None
    ballot: Ballot | None
    moves: list[BookMove]
    _text: str = field(repr=False, compare=False)

    def __str__(self) -> str:
        return self._text


class Book:
    """An opening book: the built-in one, or a file from `kingmoot book build`.

    `len(book)` counts its positions, and `game in book` says whether it has a game's position. Its
    values come from the engine's search, so they are judgements and not facts.
    """

    def __init__(self, path: StrPath | None = None) -> None:
        self._path = None if path is None else readable(path)
        self._native = _native.Book(self._path)

    def opening(self, game: Game) -> Opening:
        """Looks a game up. Each trap's refutation takes a few hundredths of a second to find."""
        values, text = self._native.opening(native_of(game))
        opening = json.loads(values)
        return Opening(
            name=opening["name"],
            ballot=opening["ballot"] and from_json(Ballot, opening["ballot"]),
            moves=[from_json(BookMove, move) for move in opening["moves"]],
            _text=text,
        )

    def __contains__(self, game: Game) -> bool:
        return self._native.contains(native_of(game))

    def __len__(self) -> int:
        return self._native.positions()

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self._path,)

    def __repr__(self) -> str:
        return "Book()" if self._path is None else f"Book({self._path!r})"
