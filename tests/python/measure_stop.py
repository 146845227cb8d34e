"""Measures how soon `stop` and `playnow` end a search: python tests/python/measure_stop.py"""

import random
import statistics
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from ctypes import byref, c_double, c_int

from programs import KINGMOOT
from test_plugin import Host, cells

TRIALS = 100
PAUSES = [random.Random(trial).uniform(0, 0.4) for trial in range(TRIALS)]


def hub_delays():
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([KINGMOOT, "hub"], text=True, bufsize=1, **pipes) as engine:
        for trial, pause in enumerate(PAUSES):
            mode = ("think", "analyze", "ponder")[trial % 3]
            engine.stdin.write(f"pos start\nlevel infinite\ngo {mode}\n")
            time.sleep(pause)
            asked = time.perf_counter()
            engine.stdin.write("stop\n")
            next(line for line in engine.stdout if line.startswith("done"))
            yield time.perf_counter() - asked


def plugin_delays():
    host, fen = Host(), "B:W21,22,23,24,25,26,27,28,29,30,31,32:B1,2,3,4,5,6,7,8,9,10,11,12"

    def search():
        board = (c_int * 8 * 8)(*map(tuple, cells(fen)))
        host.library.getmove(board, 2, c_double(1e6), None, byref(host.play_now), 1, 0, None)
        return time.perf_counter()

    with ThreadPoolExecutor(1) as pool:
        for pause in PAUSES:
            host.play_now.value = 0
            answered = pool.submit(search)
            time.sleep(pause)
            asked = time.perf_counter()
            host.play_now.value = 1
            yield answered.result() - asked


if __name__ == "__main__":
    for name, measure in [("stop", hub_delays), ("playnow", plugin_delays)]:
        delays = sorted(1000 * delay for delay in measure())
        median, late = statistics.median(delays), sum(delay > 20 for delay in delays)
        print(f"{name}: median {median:.1f} ms, worst {delays[-1]:.1f} ms, {late} over 20 ms")
