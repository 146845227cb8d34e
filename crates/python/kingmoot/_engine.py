"""The engine."""

import os
from functools import partial
from typing import Any

from kingmoot import _native
from kingmoot._analysis import Analysis
from kingmoot._arguments import StrPath, expect, readable
from kingmoot._book import Book
from kingmoot._game import Game, native_of
from kingmoot._move import Move, as_move
from kingmoot._record import Record
from kingmoot._review import Review
from kingmoot._tables import Tables


class Engine:
    """A player that debates its moves.

    Thinking ends at the first limit reached: `time` in seconds, `nodes`, or `depth` in plies. Limits
    given to one call replace all of these. With none, a position gets a second, and each move of a
    review 800,000 nodes. It remembers its searches from call to call. With one thread and no time
    limit, the same calls give the same results.

    `level` is a weaker player, from 1 to 10. `hash` is the size of its memory, in megabytes. By
    default it has no `book`, the built-in `tables`, and its own `network`, for which a file from
    `kingmoot train net` can stand.

    It releases the GIL while it thinks, and Ctrl-C raises `KeyboardInterrupt` promptly. Threads that
    share an engine take turns, so give each its own to work in parallel. A copy, a pickle or a forked
    process gets a new engine with the same settings.
    """

    def __init__(
        self,
        *,
        time: float | None = None,
        nodes: int | None = None,
        depth: int | None = None,
        level: int | None = None,
        threads: int = 1,
        hash: int = 64,
        book: Book | None = None,
        tables: Tables | None = None,
        network: StrPath | None = None,
    ) -> None:
        self._settings: dict[str, Any] = {
            "time": time,
            "nodes": nodes,
            "depth": depth,
            "level": level,
            "threads": threads,
            "hash": hash,
            "book": book,
            "tables": tables,
            "network": None if network is None else readable(network),
        }
        self._start = partial(
            _native.Engine,
            (time, nodes, depth),
            level,
            threads,
            hash,
            None if tables is None else expect(Tables, tables)._native,
            None if book is None else expect(Book, book)._native,
            self._settings["network"],
        )
        self._process, self._engine = os.getpid(), self._start()

    def analyze(
        self,
        game: Game,
        *,
        time: float | None = None,
        nodes: int | None = None,
        depth: int | None = None,
    ) -> Analysis:
        """The debate in full: a value for every legal move, and the reasons for and against it."""
        analysis = self._here().analyze(native_of(game), (time, nodes, depth))
        self._warn()
        return Analysis(analysis, self._settings["tables"])

    def choose_move(
        self,
        game: Game,
        *,
        time: float | None = None,
        nodes: int | None = None,
        depth: int | None = None,
    ) -> Move:
        """The move to play, or `ValueError` if none is legal.

        It spends nearly all of the limit on the best move, and so plays better than `analyze`.
        """
        move = self._here().choose_move(native_of(game), (time, nodes, depth))
        self._warn()
        if move is None:
            raise ValueError(f"there is no legal move: {game.outcome()}")
        return as_move(move)

    def review(
        self,
        game: Game | Record,
        *,
        time: float | None = None,
        nodes: int | None = None,
        depth: int | None = None,
    ) -> Review:
        """Grades every move of a game, or of a record's main line. The limits are for each move.

        The engine first forgets its searches, so that a review depends only on the game.
        """
        if not isinstance(game, Game | Record):
            raise TypeError(f"expected Game or Record, not {type(game).__name__}")
        record = game if isinstance(game, Record) else Record(game)
        review = self._here().review(record._game, (time, nodes, depth))
        self._warn()
        return Review(record, review)

    def new_game(self) -> None:
        """Forgets every search, and so plays as a new engine would."""
        self._here().new_game()

    def stop(self) -> None:
        """Ends the calls that other threads are making, each with the best that it has.

        A review that is stopped has no moves. Later calls are not affected.
        """
        self._here().stop()

    def _here(self) -> _native.Engine:
        # A fork copies none of the threads that may hold the engine's lock, or help its search.
        if self._process != os.getpid():
            self._process, self._engine = os.getpid(), self._start()
        return self._engine

    def _warn(self) -> None:
        if tables := self._settings["tables"]:
            tables._warn(stacklevel=4)

    def __getstate__(self) -> dict[str, Any]:
        return self._settings

    def __setstate__(self, settings: dict[str, Any]) -> None:
        Engine.__init__(self, **settings)

    def __repr__(self) -> str:
        given = (f"{name}={value!r}" for name, value in self._settings.items() if value is not None)
        return f"Engine({', '.join(given)})"
