"""A PDN game's tree: its lines of play, and the notes after each move."""

from __future__ import annotations

import copy
from collections.abc import Iterable, Mapping
from typing import TypeAlias

from kingmoot import _native
from kingmoot._arguments import T, expect
from kingmoot._game import Game, game_of, native_of
from kingmoot._move import Move, as_move, as_moves

Note: TypeAlias = "str | int | Line"
Parts: TypeAlias = "tuple[list[tuple[str, str]], Line]"


class Line:
    """Legal moves from a position, each with its notes: a record's main line, or a variation.

    It starts with the moves of `game`, if one is given. It prints as PDN's text of the moves.
    """

    def __init__(self, game: Game | None = None) -> None:
        self._game = native_of(Game() if game is None else expect(Game, game).copy())
        self._notes: dict[int, list[Note]] = {}

    @property
    def comment(self) -> str:
        """The comments before the first move, joined by spaces. Setting it replaces them."""
        return Node(self, 0).comment

    @comment.setter
    def comment(self, text: str) -> None:
        Node(self, 0).comment = text

    def game(self) -> Game:
        """A new game with all of the line's moves played. Its `root()` is where the line starts."""
        return game_of(self._game).copy()

    def mainline_moves(self) -> list[Move]:
        """The line's moves."""
        return as_moves(self._game.moves())

    def mainline(self) -> list[Node]:
        """The line's moves, each with its notes."""
        return [Node(self, ply) for ply in range(1, self._game.plies() + 1)]

    def push(self, move: str) -> Node:
        """Adds a move at the end. An illegal one raises `ValueError`."""
        self._game.push(move)
        return Node(self, self._game.plies())

    def _repr_svg_(self) -> str:
        return self.game().svg()

    def __copy__(self) -> Line:
        # Unlike `deepcopy`, this takes few enough frames for the deepest nesting that can be read.
        twin = object.__new__(type(self))
        vars(twin).update({name: copy.copy(value) for name, value in vars(self).items()})
        for ply, notes in self._notes.items():
            twin._notes[ply] = list(map(copy.copy, notes))
        return twin

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Line):
            return NotImplemented
        return self._game.first(0).fen() == other._game.first(0).fen() and str(self) == str(other)

    def __str__(self) -> str:
        return _native.print_line(self)

    def __repr__(self) -> str:
        return f"<Line {' '.join(self.mainline_moves())!r}>"


class Node:
    """A move of a line, and what is said about it. Changes to it change the line."""

    def __init__(self, _line: Line, _ply: int, /) -> None:
        self._line, self._ply = expect(Line, _line), expect(int, _ply)

    @property
    def move(self) -> Move:
        """The move."""
        return as_move(self._line._game.move_at(self._ply))

    @property
    def ply(self) -> int:
        """Its place in its own line, from 1."""
        return self._ply

    @property
    def notes(self) -> list[Note]:
        """The comments, NAGs and variations after the move, in their order, as a list to edit."""
        return self._line._notes.setdefault(self._ply, [])

    @property
    def comment(self) -> str:
        """The comments, joined by spaces. Setting it replaces them."""
        return " ".join(note for note in self.notes if isinstance(note, str))

    @comment.setter
    def comment(self, text: str) -> None:
        comments = [text] if expect(str, text) else []
        self.notes[:] = [*self._only(int), *comments, *self.variations]

    @property
    def nags(self) -> frozenset[int]:
        """The marks, by number: 1 to 6 are !, ?, !!, ??, !? and ?!. Setting it replaces them."""
        return frozenset(self._only(int))

    @nags.setter
    def nags(self, nags: Iterable[int]) -> None:
        others = [note for note in self.notes if not isinstance(note, int)]
        self.notes[:] = [*sorted(expect(int, nag) for nag in nags), *others]

    @property
    def variations(self) -> tuple[Line, ...]:
        """The lines that could have been played instead of this move."""
        return tuple(self._only(Line))

    def add_variation(self, moves: str | Iterable[str]) -> Line:
        """Adds a line to play instead of this move, such as "22-18 15x22", and returns it."""
        line = Line(Game(self._line._game.first(self._ply - 1).fen(), moves))
        self.notes.append(line)
        return line

    def game(self) -> Game:
        """A new game with the line played up to this move, and including it."""
        return game_of(self._line._game.first(self._ply))

    def _only(self, kind: type[T]) -> list[T]:
        return [note for note in self.notes if isinstance(note, kind)]

    def _repr_svg_(self) -> str:
        return self.game().svg()

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Node) and self._line is other._line and self._ply == other._ply

    def __hash__(self) -> int:
        return hash((id(self._line), self._ply))

    def __repr__(self) -> str:
        return f"<Node {self.move!r} at ply {self._ply}>"


class Record(Line):
    """One game or problem of a PDN file: its headers, and its main line.

    `Record(game)` records a game, with its result if the rules end it there. It prints as PDN 3.0,
    in which the `FEN` header is always where the main line starts.
    """

    headers: dict[str, str]
    """The tags, such as "Event", "Black", "White" and "Result"."""
    errors: list[str]
    """Why the game could not be read. It then has no moves, and prints as its text in the file."""
    warnings: list[str]
    """What the reader had to guess or repair."""

    def __init__(self, game: Game | None = None, headers: Mapping[str, str] | None = None) -> None:
        super().__init__(game)
        self.headers = dict(headers or {})
        self.headers.setdefault("Result", self._game.result())
        self.errors, self.warnings = [], []
        self._repeated_tags: list[tuple[str, str]] = []
        self._bad_text: str | None = None

    def _parts(self) -> Parts:
        repeated = [tag for tag in self._repeated_tags if tag[0] in self.headers]
        for name, value in self.headers.items():
            if not isinstance(name, str) or not isinstance(value, str):
                raise TypeError(f"a header's name and value must be str: {name!r}: {value!r}")
        return [*self.headers.items(), *repeated], self

    def __str__(self) -> str:
        return self._bad_text or _native.print_record(self._parts())

    def __repr__(self) -> str:
        state = "unreadable" if self.errors else f"{self._game.plies()} plies"
        return f"<Record {self.headers!r}, {state}>"


def line_of(game: _native.Game, notes: dict[int, list[Note]]) -> Line:
    """The compiled part makes its lines with this."""
    line = object.__new__(Line)
    line._game, line._notes = game, notes
    return line


def record_of(parts: Parts) -> Record:
    (tags, line), record = parts, Record()
    record._game, record._notes, record.headers = line._game, line._notes, {}
    for name, value in tags:
        if name in record.headers:
            record._repeated_tags.append((name, value))
        else:
            record.headers[name] = value
    return record
