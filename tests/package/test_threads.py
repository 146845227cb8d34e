"""Threads, processes and Ctrl-C. A search here that was not stopped would outlast the test."""

import multiprocessing
import signal
import subprocess
import sys
import threading
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor, wait

import pytest
from kingmoot import Book, Engine, Game

SHOT = "W:W19,27,31:B5,12,17"
FOREVER = 100_000
PATIENCE = 120

INTERRUPTED = f"""
import signal, threading, kingmoot
signal.signal(signal.SIGINT, signal.default_int_handler)
engine, game = kingmoot.Engine(time={FOREVER}), kingmoot.Game(moves="11-15 23-19 8-11 22-17")

def interrupt(think):
    try:
        threading.Timer(0.2, signal.raise_signal, [signal.SIGINT]).start()
        think(game)
    except KeyboardInterrupt:
        print("interrupted")

for think in (engine.analyze, engine.choose_move, engine.review):
    interrupt(think)
    engine.new_game()
    print(engine.analyze(kingmoot.Game({SHOT!r}), nodes=100_000).best)

# It is also heard while another thread has the engine, and that thread does not spoil the exit.
threading.Thread(target=engine.analyze, args=[game], daemon=True).start()
interrupt(lambda game: (threading.Event().wait(0.05), engine.analyze(game)))
"""


def test_ctrl_c_interrupts_and_the_engine_goes_on():
    ran = subprocess.run(
        [sys.executable, "-c", INTERRUPTED],
        capture_output=True,
        text=True,
        timeout=PATIENCE,
        check=True,
    )
    assert (ran.stdout, ran.stderr) == ("interrupted\n19-16\n" * 3 + "interrupted\n", "")


def stopped(engine, think, *arguments):
    with ThreadPoolExecutor() as pool:
        thinking = pool.submit(think, *arguments)
        # These waits could not end if the engine held the GIL.
        while not wait([thinking], timeout=0.1).done:
            engine.stop()
    return thinking.result()


def test_another_thread_stops_it_with_what_it_has():
    engine, game = Engine(time=FOREVER), Game(moves="11-15 23-19 8-11 22-17")
    analysis = stopped(engine, engine.analyze, game)
    assert analysis.best in game.legal_moves and analysis.verify()
    review = stopped(engine, engine.review, game)
    assert (review.moves, review.story) == ([], None) and review.to_html() and str(review)
    assert engine.analyze(Game(SHOT), nodes=100_000).summary.startswith("19-16 wins")


def test_a_brief_call_releases_the_gil_too():
    engine, interval, ticks = Engine(nodes=300_000), sys.getswitchinterval(), []
    # Python itself now never takes the GIL from a thread.
    sys.setswitchinterval(PATIENCE)
    try:
        with ThreadPoolExecutor(1) as pool:
            thinking = pool.submit(lambda: [engine.analyze(Game()) for _ in range(5)])
            while not wait([thinking], timeout=0.001).done:
                ticks.append(None)
    finally:
        sys.setswitchinterval(interval)
    assert len(thinking.result()) == 5 and ticks


def test_threads_that_share_an_engine_each_get_their_own_answer():
    engine, games = Engine(), [Game(moves=[move]) for move in Game().legal_moves] * 4
    limits = [1000 * (1 + number % 5) for number in range(len(games))]
    with ThreadPoolExecutor(8) as pool:
        analyses = pool.map(lambda game, nodes: engine.analyze(game, nodes=nodes), games, limits)
    for game, nodes, analysis in zip(games, limits, analyses, strict=True):
        assert analysis.to_dict()["fen"] == game.fen() and analysis.verify()
        assert analysis.to_dict()["search"]["nodes"] <= nodes


def test_engines_games_and_analyses_cross_between_processes():
    engine = Engine(nodes=100_000, book=Book())
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        assert pool.submit(engine.analyze, Game(SHOT)).result(PATIENCE).best == "19-16"


@pytest.mark.skipif(not hasattr(signal, "SIGCHLD"), reason="needs fork")
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_forked_process_can_use_an_engine_that_was_thinking():
    engine = Engine(time=FOREVER, threads=2)
    thinking = threading.Thread(target=engine.analyze, args=[Game()], daemon=True)
    thinking.start()
    thinking.join(0.1)
    think = {"target": engine.analyze, "args": [Game()], "kwargs": {"nodes": 50_000}}
    child = multiprocessing.get_context("fork").Process(**think, daemon=True)
    child.start()
    engine.stop()
    child.join(PATIENCE)
    assert child.exitcode == 0
