"""A game, graded."""

import copy
import json
from dataclasses import dataclass
from html import escape
from typing import Any, Literal

from kingmoot import _native
from kingmoot._arguments import expect
from kingmoot._game import Color
from kingmoot._json import Span, from_json
from kingmoot._move import Move
from kingmoot._record import Record, record_of


@dataclass(frozen=True, kw_only=True)
class ReviewedMove:
    """One move, graded. `ply` counts from 1, and `fen` is the position that it was played in.

    `text` is the reason for the verdict, and `spans` the same words with their lines from `fen`.
    An inaccuracy, a mistake or a blunder has a `better` move.
    `refutation` is the best play after the move, and `better_line` is the engine's own choice.
    `expected` is Red's expected share of the game after it, from 0 to 1, and `loss` is the share that
    it gave away. Scores are in men, for the side that moved. A move of a ballot or of the engine's
    book has its `opening`.
    """

    ply: int
    side: Color
    fen: str
    move: Move
    verdict: Literal["forced", "best", "good", "inaccuracy", "mistake", "blunder"]
    better: Move | None
    text: str
    spans: list[Span]
    refutation: list[Move]
    better_line: list[Move]
    expected: float
    loss: float
    score: float
    best_score: float
    opening: str | None


class Review:
    """A game, graded by `Engine.review`.

    It prints as `kingmoot review` does, and a notebook shows its page.
    """

    moves: list[ReviewedMove]
    """Each move in turn."""
    turning_point: int | None
    """The ply after which the loser was never level again, or else that of the worst mistake.

    Plies count from 1, so its move is `moves[turning_point - 1]`.
    """
    story: str | None
    """The game in a few sentences. A review that was stopped has none."""

    def __init__(self, _record: Record, _json: str, /) -> None:
        self._record, self._json = copy.copy(expect(Record, _record)), _json
        self.story = self._views().story()
        review = json.loads(_json)
        self.moves = [from_json(ReviewedMove, move) for move in review["moves"]]
        self.turning_point = review["turning_point"]

    def annotated(self) -> Record:
        """A new record, with the story and each bad move's mark, reason and better line.

        It keeps the game's own notes, and replaces those of an earlier review. A game that could not
        be read stays as it was.
        """
        if self._record.errors:
            return copy.copy(self._record)
        return record_of(self._views().annotated())

    def to_html(self) -> str:
        """A page that needs no other file, with a chart and a diagram of each bad move."""
        return self._views().html()

    def to_dict(self) -> dict[str, Any]:
        """`moves`, `turning_point` and `story`, as a game of `kingmoot review --json` has them."""
        return json.loads(self._json) | {"story": self.story}

    def _views(self) -> _native.Review:
        return _native.Review(self._record._parts(), self._json)

    def _repr_html_(self) -> str:
        # A frame keeps the page's styles to itself. There its links would lead to the notebook.
        page = self.to_html().replace("<head>", "<head><base href='about:srcdoc'>", 1)
        style = "width:100%;height:40em;border:0"
        return f"<iframe title='Review' sandbox style='{style}' srcdoc='{escape(page)}'></iframe>"

    def __str__(self) -> str:
        return self._views().text()

    def __repr__(self) -> str:
        return f"<Review of {len(self.moves)} plies, turning_point={self.turning_point}>"
