"""Measures each reader's peak memory on its costliest inputs, and a review's on many or long games.

Usage: python3 scripts/memory.py [PROGRAM]   (Linux; the default is target/release/kingmoot)
"""

import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

GAME_BYTES = 4 << 20
NOTES = 49_000
KINGS = '[FEN "B:WK9:BK4"] '
SHUFFLE = "4-8 9-5 8-4 5-9 "


def filled(start: str, unit: str, end: str = "") -> str:
    return start + unit * ((GAME_BYTES - len(start) - len(end)) // len(unit)) + end


def costly_inputs() -> Iterator[tuple[str, str, str]]:
    """Each one's name, command and text, of at most 4 MiB."""
    yield "a comment", "pdn format", filled("11-15 {", "word ", "}")
    yield "empty brackets", "pdn format", filled("11-15 ", "()")
    yield "marks", "pdn format", filled("11-15 ", "! ")
    yield "tags", "pdn format", filled("", '[a""]')
    yield "variations", "pdn format", "11-15 " + "(9-13)" * NOTES
    yield "moves", "pdn format", KINGS + SHUFFLE * 249_000 + "{end}"
    yield "both", "pdn format", KINGS + SHUFFLE * 212_000 + "(5-1)" * NOTES
    yield "a small game each", "pdn format", filled("", "9-13*\n\n")
    for command in ["verify", "merge"]:
        for name, unit in [("numbers", "0,"), ("objects", '{"a":0},')]:
            yield name, command, filled('{"version":1,"player":[', unit, "0]}")


def measure(program: str, *arguments: str | Path) -> tuple[float, float]:
    """The peak in MB, and the processor's seconds."""
    with tempfile.NamedTemporaryFile("r") as usage:
        # A child of Python would count Python's own memory.
        timed = ["/usr/bin/time", "-o", usage.name, "-f", "%M %U %S", program, *arguments]
        subprocess.run(timed, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, check=False)
        kilobytes, user, system = map(float, usage.read().splitlines()[-1].split())
    return kilobytes * 1024 / 1e6, user + system


def main() -> None:
    program = sys.argv[1] if len(sys.argv) > 1 else "target/release/kingmoot"
    with tempfile.TemporaryDirectory() as name:
        os.environ["KINGMOOT_TABLES"] = name
        file = Path(name, "games.pdn")
        file.write_text("11-15")
        fixed, _ = measure(program, "pdn", "format", file)
        print(f"one move: {fixed:.0f} MB")
        for what, command, text in costly_inputs():
            size = file.write_text(text) / 1e6
            peak, seconds = measure(program, *command.split(), file)
            times = (peak - fixed) / size
            print(
                f"{command}, {size:.1f} MB of {what}: {peak:.0f} MB, {times:.0f}x, {seconds:.2f} s"
            )

        for games in [200, 2000]:
            play = f"match --red random --openings three-move --ply-cap 50 -n {games} --pdn"
            measure(program, *play.split(), file)
            check = subprocess.check_output([program, "pdn", "check", "--json", file])
            assert len(json.loads(check)["games"]) == games
            for form in ["", "--json", f"--out {name}/out.pdn", f"--out {name}/out.html"]:
                options = f"--nodes 300 --jobs 1 {form}".split()
                peak, seconds = measure(program, "review", file, *options)
                print(
                    f"review {form.replace(name + '/', '')}, {games} games: {peak:.0f} MB, {seconds:.0f} s"
                )

        for plies in [2000, 8000, 20_000]:
            file.write_text(KINGS + SHUFFLE * (plies // 4))
            peak, seconds = measure(program, "review", file, "--nodes", "300")
            print(f"review, {plies} plies: {peak:.0f} MB, {seconds:.2f} s")


if __name__ == "__main__":
    main()
