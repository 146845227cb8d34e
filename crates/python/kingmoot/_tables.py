"""The endgame tables."""

from __future__ import annotations

import os
import warnings
from dataclasses import dataclass
from typing import Any, Literal

from kingmoot import _native
from kingmoot._arguments import StrPath
from kingmoot._game import Game, native_of
from kingmoot._move import Move, as_move


@dataclass(frozen=True)
class Ending:
    """A result with perfect play, for the side that moves.

    `plies` is how soon the game ends, and `conversion` how soon a capture or a man's move comes.
    Each is `None` for a draw, or if the tables do not keep it. A win or a loss is `spoiled` if the
    forty-move rule makes a draw of it, which only tables of six pieces or more can tell.
    """

    value: Literal["win", "draw", "loss"]
    plies: int | None
    conversion: int | None
    spoiled: bool


class Tables:
    """The built-in endgame tables of up to four pieces, and any in a folder.

    `kingmoot tables build` fills such a folder. A damaged file is never believed: it answers
    nothing, and is named in a warning. The tables know nothing of a game's earlier moves.
    """

    def __init__(self, folder: StrPath | None = None) -> None:
        self._folder = None if folder is None else os.path.abspath(folder)
        if self._folder is not None:
            os.scandir(self._folder).close()
        self._native = _native.Tables(self._folder)
        self._warned: set[str] = set()
        self._warn()

    @classmethod
    def find(cls) -> Tables:
        """The tables that the command uses: those in `KINGMOOT_TABLES` or the user's data folder."""
        folder = _native.Tables.default_folder()
        return cls(folder if folder and folder.exists() else None)

    @property
    def most_pieces(self) -> int:
        """No position with more pieces than this has an answer."""
        return self._native.most_pieces()

    def probe(self, game: Game) -> Ending | None:
        """The result of the game's position, or `None` if no table has it."""
        known = self._native.probe(native_of(game))
        self._warn()
        return Ending(*known) if known else None

    def probe_moves(self, game: Game) -> dict[Move, Ending | None]:
        """Each legal move's result for its player, the best first. The move counts as a ply."""
        moves = self._native.probe_moves(native_of(game))
        self._warn()
        return {as_move(move): Ending(*known) if known else None for move, known in moves}

    def _warn(self, stacklevel: int = 3) -> None:
        # A part of a file is checked when it is first read, so any call may find damage.
        for warning in self._native.warnings():
            if warning not in self._warned:
                self._warned.add(warning)
                warnings.warn(warning, stacklevel=stacklevel)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self._folder,)

    def __repr__(self) -> str:
        return "Tables()" if self._folder is None else f"Tables({self._folder!r})"
