#!/usr/bin/env python3
"""Measures reviews from the JSON of `kingmoot review`.

review_figures.py games GAMES.json                    counts swings, and reasons for turning points
review_figures.py labels GAMES.json LABELS.tsv        compares turning points with labelled ones
review_figures.py play GAMES.json KINGMOOT COUNT      plays on from before and after turning points
"""

import csv
import json
import subprocess
import sys
from collections import Counter
from itertools import pairwise
from pathlib import Path
from typing import Any

Json = dict[str, Any]

PLAYER = "engine,nodes=50000"
SWING = 0.15


def turning_move(game: Json) -> Json | None:
    return game["moves"][game["turning_point"] - 1] if game["turning_point"] else None


def count(games: list[Json]) -> None:
    def swings(game: Json) -> bool:
        return any(
            move["verdict"] in ("best", "forced")
            and abs(move["expected"] - before["expected"]) >= SWING
            for before, move in pairwise(game["moves"])
        )

    print(f"{sum(map(swings, games))} of {len(games)} games swing on a best or forced move")
    turning = [move for move in map(turning_move, games) if move]
    print(f"{len(turning)} turning points:", Counter(move["verdict"] for move in turning))
    print("their claims:", Counter((move.get("claim") or {}).get("kind") for move in turning))


def compare(games: list[Json], labels: Path) -> None:
    rows = csv.DictReader(labels.read_text().splitlines(), delimiter="\t")
    plies = {row["round"]: int(row["ply"]) for row in rows}
    found = 0
    for game in games:
        ply = plies[game["tags"]["Round"]]
        verdict = game["moves"][ply - 1]["verdict"]
        if game["turning_point"] == ply and verdict in ("mistake", "blunder"):
            found += 1
        else:
            print(f"round {game['tags']['Round']}: ply {ply} is {verdict};", game["turning_point"])
    print(f"{found} of {len(games)} labelled turning points are found")


def play_out(games: list[Json], program: str, wanted: int) -> None:
    """A true turning point is held from before the move, and lost from after it."""

    def is_lost(fen: str, side: str) -> bool:
        players = ["--red", PLAYER, "--white", PLAYER]
        command = [program, "match", *players, "--start-fen", fen, "--jobs", "1", "--json"]
        report = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)
        return report["losses" if side == "red" else "wins"] == 1

    def played(game: Json) -> tuple[bool, bool]:
        move, following = game["moves"][game["turning_point"] - 1 :][:2]
        return is_lost(move["fen"], move["side"]), is_lost(following["fen"], move["side"])

    names = {
        (False, True): "held before, lost after",
        (False, False): "held both times",
        (True, True): "lost both times",
        (True, False): "lost before, held after",
    }
    went_on = [game for game in games if 0 < (game["turning_point"] or 0) < len(game["moves"])]
    results: Counter[str] = Counter()
    for game in went_on[:wanted]:
        result = names[played(game)]
        results[result] += 1
        print(f"game {game['game']}, ply {game['turning_point']}: {result}", flush=True)
    print(results)


def main() -> None:
    if len(sys.argv) < 3:
        sys.exit(__doc__)
    games = json.loads(Path(sys.argv[2]).read_text())["games"]
    match sys.argv[1], *sys.argv[3:]:
        case ("games",):
            count(games)
        case ("labels", labels):
            compare(games, Path(labels))
        case ("play", program, wanted):
            play_out(games, program, int(wanted))
        case _:
            sys.exit(__doc__)


if __name__ == "__main__":
    main()
