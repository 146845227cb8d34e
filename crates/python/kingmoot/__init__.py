"""Kingmoot: an English draughts (American checkers) engine that argues for its moves.

>>> import kingmoot
>>> game = kingmoot.Game("W:W19,27,31:B5,12,17")
>>> analysis = kingmoot.Engine(nodes=100_000).analyze(game)
>>> analysis.best
'19-16'
>>> game.play(analysis.best)

`Game` has the rules, `Engine` analyses and reviews, `kingmoot.pdn` reads and writes games,
`Book` knows the openings, and `Tables` the endings.
"""

from kingmoot import _native, pdn
from kingmoot._analysis import Analysis, Probe, Verified, Witness
from kingmoot._book import Ballot, Book, BookMove, Opening
from kingmoot._engine import Engine
from kingmoot._game import RED, WHITE, Color, Game, Outcome, Piece
from kingmoot._json import Span
from kingmoot._move import Move
from kingmoot._review import Review, ReviewedMove
from kingmoot._tables import Ending, Tables

__version__: str = _native.VERSION

__all__ = [
    "RED",
    "WHITE",
    "Analysis",
    "Ballot",
    "Book",
    "BookMove",
    "Color",
    "Ending",
    "Engine",
    "Game",
    "Move",
    "Opening",
    "Outcome",
    "Piece",
    "Probe",
    "Review",
    "ReviewedMove",
    "Span",
    "Tables",
    "Verified",
    "Witness",
    "pdn",
]
