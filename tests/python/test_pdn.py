"""pydraughts replays what `kingmoot pdn format` writes to the same positions."""

import json
import os
import random
import re
import subprocess
from pathlib import Path

import pytest
from draughts import Board, Move
from draughts.PDN import PDNReader
from programs import KINGMOOT, ROOT

PUBLIC = os.environ.get("KINGMOOT_PUBLIC_DATA")


def pdn(text, *arguments):
    command = [KINGMOOT, "pdn", *arguments, "-"]
    return subprocess.run(
        command, input=text, capture_output=True, encoding="utf-8", check=True
    ).stdout


def pieces(fen):
    turn, *sides = fen.split(":")
    return turn, {side[0]: set(side[1:].split(",")) - {""} for side in sides}


def written_moves(game):
    if "FEN" not in game.tags:
        return game.moves
    # After a FEN, pydraughts takes White for the first player and so misreads the move numbers.
    movetext = re.sub(r"\{[^}]*\}", " ", game.pdn_text).strip().split("\n\n")[1]
    return re.findall(r"\d+(?:[-x]\d+)+", movetext)


def assert_same_positions(text):
    """Returns the last positions, on which the two programs agree."""
    ours = json.loads(pdn(text, "check", "--json"))["games"]
    theirs = PDNReader(pdn_text=pdn(text, "format")).games
    for expected, game in zip(ours, theirs, strict=True):
        board = Board("english", game.tags.get("FEN", "startpos"))
        moves = written_moves(game)
        for move in moves:
            board.push(Move(board, pdn_move=move))
        assert (len(moves), pieces(board.fen)) == (
            expected["plies"],
            pieces(expected["fen"]),
        )
        assert game.tags["Result"] == expected["result"]
        assert game.variant == "english" or not moves
    return [pieces(game["fen"]) for game in ours]


def test_annotated_games_and_set_ups():
    club = (ROOT / "crates" / "pdn" / "tests" / "data" / "club.pdn").read_text(encoding="utf-8")
    assert len(assert_same_positions(club)) == 3


def test_random_games_with_a_comment_on_every_move():
    chance = random.Random(1)
    text, ends = "", []
    for _ in range(6):
        board = Board("english")
        for _ in range(70):
            if not (legal := board.legal_moves()):
                break
            move = chance.choice(legal)
            text += "-".join(map(str, move.steps_move)) + " {a note}, "
            board.push(move)
        text += "*\n"
        ends.append(pieces(board.fen))
    assert assert_same_positions(text) == ends


@pytest.mark.skipif(not PUBLIC, reason="needs the public data")
@pytest.mark.parametrize(
    ("name", "games"), [("OCA_2.0.pdn", 43), ("tricks_traps_and_shots.pdn", 91)]
)
def test_public_collections(name, games):
    assert len(assert_same_positions((Path(PUBLIC) / name).read_text(encoding="utf-8"))) == games
