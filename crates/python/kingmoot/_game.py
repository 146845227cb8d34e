"""A game: a position with its history, and the rules."""

from __future__ import annotations

import json
import operator
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Final, Literal

from kingmoot import _native
from kingmoot._arguments import expect
from kingmoot._move import Move, as_move, as_moves

Color = Literal["red", "white"]

RED: Final = "red"
WHITE: Final = "white"


@dataclass(frozen=True)
class Piece:
    """A man or a king of one side."""

    color: Color
    role: Literal["man", "king"]


@dataclass(frozen=True, kw_only=True)
class Outcome:
    """How the rules end a game. `winner` is `None` for a draw. It prints as a sentence."""

    winner: Color | None
    termination: Literal["no-pieces", "blocked", "no-progress", "threefold-repetition"]
    _sentence: str = field(default="", repr=False, compare=False)

    def __str__(self) -> str:
        return self._sentence


class Game:
    """A position, and the moves that led to it.

    `fen` is where it starts, such as "W:W19,27,31:B5,12,K17", and by default the usual start.
    `moves` are then played: a list, or text such as "1. 11-15 23-19". If either is wrong, the
    `ValueError` says why.

    Two games are equal if they have reached the same position. A game prints as a board, and
    draws itself in a notebook.
    """

    def __init__(self, fen: str | None = None, moves: str | Iterable[str] = "") -> None:
        self._native = _native.Game(fen, moves if isinstance(moves, str) else "")
        if not isinstance(moves, str):
            for move in moves:
                self.push(move)

    @property
    def turn(self) -> Color:
        """The side to move. Red moves first, and FEN and PDN call it Black."""
        return self._native.turn()

    @property
    def legal_moves(self) -> list[Move]:
        """The legal moves, in the order of their squares. Capturing is compulsory."""
        return as_moves(self._native.legal_moves())

    @property
    def move_stack(self) -> list[Move]:
        """The moves so far, as a new list."""
        return as_moves(self._native.moves())

    def parse_move(self, text: str) -> Move:
        """The legal move that the text means, or `ValueError`. "11x27" will do for "11x18x27"."""
        return as_move(self._native.parse_move(text))

    def push(self, move: str) -> None:
        """Plays a move, read as `parse_move` reads it. An illegal one raises `ValueError`."""
        self._native.push(move)

    def play(self, move: str) -> None:
        """The same as `push`."""
        self.push(move)

    def peek(self) -> Move:
        """The last move, or `IndexError` if there is none."""
        move = self._native.move_at(self._native.plies())
        if move is None:
            raise IndexError("no move has been played")
        return as_move(move)

    def pop(self) -> Move:
        """Takes back the last move and returns it, or raises `IndexError` if there is none."""
        move = self.peek()
        self._native.pop()
        return move

    def fen(self) -> str:
        """The position now."""
        return self._native.fen()

    def piece_map(self) -> dict[int, Piece]:
        """The pieces, by their squares."""
        return {square: Piece(color, role) for square, color, role in self._native.pieces()}

    def piece_at(self, square: int) -> Piece | None:
        """The piece on a square from 1 to 32, if there is one."""
        if not 1 <= operator.index(square) <= 32:
            raise ValueError("squares are numbered 1 to 32")
        return self.piece_map().get(square)

    def outcome(self) -> Outcome | None:
        """How the rules end the game here, if they do. Play may go on past a draw."""
        found = self._native.outcome()
        return Outcome(**json.loads(found[0]), _sentence=found[1]) if found else None

    def is_game_over(self) -> bool:
        """Whether there is an `outcome`, a draw that can be claimed included."""
        return self._native.outcome() is not None

    def result(self) -> str:
        """As PDN writes it: "1-0" if Red has won, "0-1" if White has, "1/2-1/2" or "*"."""
        return self._native.result()

    def opening_name(self) -> str | None:
        """The name of the last position of the game that has one, such as "Old Fourteenth"."""
        return self._native.opening_name()

    def copy(self) -> Game:
        """A game with the same moves, which goes its own way from here."""
        twin = object.__new__(type(self))
        vars(twin).update(vars(self), _native=self._native.first(self._native.plies()))
        return twin

    def root(self) -> Game:
        """A new game at this one's starting position."""
        return game_of(self._native.first(0))

    def svg(self, *, flipped: bool = False) -> str:
        """The board as an SVG document. Red is at the top, unless it is `flipped`."""
        return self._native.svg(bool(flipped))

    def _repr_svg_(self) -> str:
        return self.svg()

    def __copy__(self) -> Game:
        return self.copy()

    def __eq__(self, other: object) -> bool:
        return self.fen() == other.fen() if isinstance(other, Game) else NotImplemented

    def __str__(self) -> str:
        return self._native.diagram()

    def __repr__(self) -> str:
        moves = " ".join(self.move_stack)
        played = f", moves={moves!r}" if moves else ""
        return f"{type(self).__name__}({self.root().fen()!r}{played})"


def game_of(native: _native.Game) -> Game:
    game = object.__new__(Game)
    game._native = native
    return game


def native_of(game: Game) -> _native.Game:
    if isinstance(game, str):
        raise TypeError("expected Game, not str: Game(fen) or Game(moves=text) makes one")
    return expect(Game, game)._native
