"""pydraughts has the same legal moves, and they lead to the same positions."""

import json
import random
import subprocess

from draughts import Board
from programs import KINGMOOT
from test_pdn import pieces

POSITIONS = 3000


def kingmoot(*arguments, text=None):
    return subprocess.run(
        [KINGMOOT, *arguments], input=text, capture_output=True, text=True, check=True
    ).stdout


def strewn(chance):
    """Up to twelve pieces a side, anywhere, so that long and circular jumps turn up."""
    squares = chance.sample(range(1, 33), 24)
    kings = chance.random()
    sides = []
    for letter, own, crowning in (
        ("W", squares[:12], range(1, 5)),
        ("B", squares[12:], range(29, 33)),
    ):
        placed = sorted(own[: chance.randint(1, 12)])
        names = [f"K{n}" if n in crowning or chance.random() < kings else str(n) for n in placed]
        sides.append(letter + ",".join(names))
    return ":".join([chance.choice("BW"), *sides])


def test_moves_and_their_results_agree():
    chance = random.Random(1)
    games, results, chains = [], [], 0
    for _ in range(POSITIONS):
        fen = strewn(chance)
        board = Board("english", fen)
        theirs = {tuple(move.steps_move): move for move in board.legal_moves()}
        listed = [line.split(":")[0] for line in kingmoot("perft", "1", fen).splitlines()[:-1]]
        ours = {tuple(map(int, text.replace("x", "-").split("-"))): text for text in listed}
        assert ours.keys() == theirs.keys(), fen
        if ours:
            path = chance.choice(sorted(ours))
            chains += len(path) > 2
            board.push(theirs[path])
            games.append(f'[FEN "{fen}"]\n{ours[path]} *\n')
            results.append(pieces(board.fen))
    replayed = json.loads(kingmoot("pdn", "check", "-", "--json", text="\n".join(games)))
    assert [pieces(game["fen"]) for game in replayed["games"]] == results
    assert chains > 100
