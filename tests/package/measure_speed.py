"""Times 1,000 analyses in Rust, in Python, and on two of Python's threads.

python tests/package/measure_speed.py [NODES [ROUNDS]]
"""

import random
import subprocess
import sys
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from kingmoot import Engine, Game

ANALYSES = 1000
RUST = "cargo run --quiet --release -p kingmoot-python --features extension --example analyses"


def positions():
    """Each has a choice of moves, after 4 to 40 random plies."""
    lots = random.Random(1)
    while True:
        game = Game()
        for _ in range(lots.randint(4, 40)):
            if game.legal_moves:
                game.push(lots.choice(game.legal_moves))
        if len(game.legal_moves) > 1:
            yield game.fen()


def analyse(engine, fens):
    return [engine.analyze(Game(fen)) for fen in fens]


def main(nodes=20_000, rounds=10):
    source, seconds, spent = positions(), Counter(), Counter()
    alone, pair = Engine(nodes=nodes), [Engine(nodes=nodes), Engine(nodes=nodes)]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True, "bufsize": 1}
    with (
        subprocess.Popen(RUST.split(), cwd=Path(__file__).parent, **pipes) as rust,
        ThreadPoolExecutor(2) as pool,
    ):
        # The three take turns, so that a change in the machine's speed falls on all alike.
        for _ in range(rounds):
            fens = [next(source) for _ in range(ANALYSES // rounds)]
            print(nodes, *fens, file=rust.stdin)
            taken, count = rust.stdout.readline().split()
            seconds["Rust"] += float(taken)
            spent["Rust"] += int(count)
            for name, engines in [("Python", [alone]), ("Two threads", pair)]:
                queue, start = iter(fens), time.perf_counter()
                if len(engines) == 1:
                    done = [analyse(alone, queue)]
                else:
                    done = list(pool.map(analyse, engines, [queue, queue]))
                seconds[name] += time.perf_counter() - start
                spent[name] += sum(a.to_dict()["search"]["nodes"] for part in done for a in part)

    assert spent["Python"] == spent["Rust"], "the two did not do the same work"
    for name, taken in seconds.items():
        print(f"{name:<12} {taken:7.3f} s {spent[name]:>13,} nodes")
    print(f"Python takes {seconds['Python'] / seconds['Rust']:.3f} of Rust's time.")
    print(f"Two threads are {seconds['Python'] / seconds['Two threads']:.2f} times as fast as one.")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
