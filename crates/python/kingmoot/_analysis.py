"""One position's debate."""

from __future__ import annotations

import base64
import json
from dataclasses import dataclass
from functools import cached_property
from html import escape
from typing import Any, Literal

from kingmoot import _native
from kingmoot._arguments import expect
from kingmoot._json import Span, as_spans, from_json
from kingmoot._move import Move, as_move
from kingmoot._tables import Tables

Outlook = Literal["losing", "worse", "level", "better", "winning"]


@dataclass(frozen=True, kw_only=True)
class Witness:
    """A reason for a move, or an objection to it.

    `label` is for programs, such as "pro:wins:7", and `text` is for people. A "fact" is proven, and
    a "heuristic" is a judgement. A witness `stands` unless an answer defeats it. `spans` are the
    words of `text`, with their lines.
    """

    label: str
    tier: Literal["fact", "heuristic"]
    stands: bool
    text: str
    spans: list[Span]


@dataclass(frozen=True, kw_only=True)
class Probe:
    """The case for and against one legal move.

    `score` is the search's value in men, for the side that moves, and a win in n plies is
    100 - n / 100. `bound` says whether it is exact. `line` is the move and the best play after it.
    A move that was not tested has no outlook, score, bound or line. `spans` are those of `why_not`.
    """

    move: Move
    status: Literal["chosen", "contender", "outclassed", "refuted"]
    outlook: Outlook | None
    score: float | None
    bound: Literal["exact", "at_least", "at_most"] | None
    line: list[Move]
    why_not: str | None
    spans: list[Span]
    witnesses: list[Witness]


@dataclass(frozen=True, kw_only=True)
class Verified:
    """What a check covered. The `claims` are those `judgements` that were replayed on the board.

    The `sentences` of an earlier release's wording are not checked.
    """

    facts: int
    judgements: int
    claims: int
    sentences: bool


class Analysis:
    """One position's debate, from `Engine.analyze` or `Analysis.from_json`.

    It prints as `kingmoot analyze` does, and a notebook shows the board and a table of the moves.
    """

    def __init__(self, _analysis: _native.Analysis, _tables: Tables | None = None, /) -> None:
        self._native, self._tables = expect(_native.Analysis, _analysis), _tables

    @classmethod
    def from_json(cls, text: str | bytes) -> Analysis:
        """Reads what `to_json` or `kingmoot analyze --json` wrote. `verify` checks what it says."""
        return cls(_native.Analysis(text.encode() if isinstance(text, str) else text))

    @property
    def best(self) -> Move | None:
        """The move that won the debate, or `None` if there is no legal move."""
        best = self._native.best()
        return as_move(best) if best else None

    @property
    def summary(self) -> str:
        """How the side to move stands, and the one or two reasons that matter most."""
        return self._native.summary()

    @cached_property
    def spans(self) -> list[Span]:
        """The words of `summary`, with their lines."""
        return as_spans(self.to_dict()["spans"])

    @property
    def advice(self) -> dict[str, Any] | None:
        """What would give a surer answer, such as `{"kind": "build_tables", "pieces": 5}`."""
        return self.to_dict()["advice"]

    @cached_property
    def moves(self) -> list[Probe]:
        """Every legal move, the best first."""
        return [_probe(probe) for probe in self.to_dict()["moves"]]

    def why_not(self, move: str) -> str | None:
        """Why a move lost to the best, or `None` for the best. An illegal one raises `ValueError`."""
        return self._native.why_not(move)

    def reworded(self) -> Analysis:
        """The same in today's words, if an earlier release saved it. Then it must verify."""
        return Analysis(self._native.reworded(), self._tables)

    def verify(self, tables: Tables | None = None) -> Verified:
        """Checks the facts, claims, choice and today's sentences with no search, or raises `ValueError`.

        Facts from the endgame tables are looked up in `tables`. The default is the engine's, or
        the built-in ones for an analysis from JSON.
        """
        tables = (self._tables or Tables()) if tables is None else expect(Tables, tables)
        facts, judgements, claims, sentences = self._native.verify(tables._native)
        return Verified(facts=facts, judgements=judgements, claims=claims, sentences=sentences)

    def to_json(self) -> str:
        """The JSON of `kingmoot analyze --json`, with the proofs and the graph."""
        return self._native.json()

    def to_dict(self) -> dict[str, Any]:
        """The same, as a new dictionary."""
        return json.loads(self.to_json())

    def _repr_html_(self) -> str:
        # As an image, the board's styles do not reach the rest of the notebook.
        board = base64.b64encode(self._native.svg().encode()).decode()
        native, notice = self._native.afresh()
        shown = Analysis(native)
        rows = "".join(
            f"<tr><td style='white-space:nowrap'>{probe.move}</td><td>{probe.outlook or ''}</td>"
            f"<td style='text-align:left'>{escape(probe.why_not or shown.summary)}</td></tr>"
            for probe in shown.moves
        )
        return (
            f"<img alt='{self._native.fen()}' src='data:image/svg+xml;base64,{board}'>"
            + (f"<p>{escape(notice)}</p>" if notice else "")
            + (f"<table>{rows}</table>" if rows else f"<p>{escape(shown.summary)}</p>")
        )

    def __eq__(self, other: object) -> bool:
        return self._native == other._native if isinstance(other, Analysis) else NotImplemented

    def __str__(self) -> str:
        return self._native.text()

    def __repr__(self) -> str:
        return f"<Analysis of {self._native.fen()!r}, best={self.best!r}>"


def _probe(probe: dict[str, Any]) -> Probe:
    witnesses = [from_json(Witness, witness) for witness in probe["witnesses"]]
    return from_json(
        Probe, probe | (probe["evaluation"] or {"line": []}) | {"witnesses": witnesses}
    )
