"""A ctypes host plays the plug-in as CheckerBoard would, and `match` hosts plug-ins."""

import ctypes
import random
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from ctypes import c_double, c_int
from pathlib import Path

import pytest
from draughts import BLACK, WHITE, Board
from programs import PLUGIN, report, run

WIN, LOSS, UNKNOWN = 1, 2, 3
RESET, EXACT = 1, 2
SQUARE_AT = {(x, y): 4 * (y + 1) - x // 2 for x in range(8) for y in range(8) if (x + y) % 2 == 0}
# Seconds, info and moreinfo.
LIMITS = {
    "average": (0.01, 0, 0),
    "exact": (0.01, EXACT, 0),
    "clock in 1 ms": (600, 1 << 2, 200 << 16 | 5),
    "clock in 10 ms": (600, 2 << 2, 20 << 16 | 1),
    "clock in 100 ms": (600, 3 << 2, 3 << 16),
}


class Details(ctypes.Structure):
    _fields_ = (
        ("jumps", c_int),
        ("pieces", c_int * 2),
        ("ends", c_int * 2 * 2),
        ("path", c_int * 2 * 12),
        ("captured", c_int * 2 * 12),
        ("captured_pieces", c_int * 12),
    )


def cells(fen):
    codes = {}
    for side in fen.split(":")[1:]:
        for piece in filter(None, side[1:].split(",")):
            codes[int(piece.lstrip("K"))] = " WB".index(side[0]) + (8 if "K" in piece else 4)
    return [[codes.get(SQUARE_AT.get((x, y)), 0) for y in range(8)] for x in range(8)]


class Host:
    def __init__(self):
        self.library = ctypes.CDLL(str(PLUGIN))
        self.status = ctypes.create_string_buffer(1024)
        self.play_now = c_int(0)
        self.claim = None

    def command(self, text):
        reply = ctypes.create_string_buffer(b"#" * 1023)
        handled = self.library.enginecommand(text.encode(), reply)
        assert reply.raw[256:1023] == b"#" * 767
        return handled, reply.value.decode("ascii")

    def move(self, board, seconds, info, more_info):
        """Plays the plug-in's move, after checking it against pydraughts' rules."""
        grid, details = (c_int * 8 * 8)(*map(tuple, cells(board.fen))), Details()
        color, play_now = " WB".index(board.fen[0]), ctypes.byref(self.play_now)
        self.claim = self.library.getmove(
            *(grid, color, c_double(seconds), self.status, play_now, info, more_info),
            ctypes.byref(details),
        )
        path = [details.ends[0], *details.path[1 : details.jumps], details.ends[1]]
        steps = [SQUARE_AT[tuple(place)] for place in path]
        (move,) = [move for move in board.legal_moves() if move.steps_move == steps]
        captured = [SQUARE_AT[tuple(place)] for place in details.captured[: details.jumps]]
        assert sorted(captured) == sorted(move.captures)
        board.push(move)
        assert [list(column) for column in grid] == cells(board.fen)
        return steps


@pytest.fixture
def host():
    return Host()


@pytest.mark.parametrize("side", [BLACK, WHITE])
@pytest.mark.parametrize("limit", LIMITS)
def test_wins_a_whole_game(host, limit, side):
    board, chance = Board("english"), random.Random(7)
    start, king_moves = board.fen, []
    while not board.is_over():
        before = board.fen
        if board.turn == side:
            assert host.command(" ".join(["set gamehist", start, *king_moves]))[0] == 1
            host.move(board, *LIMITS[limit])
            assert host.status.value.decode("ascii").split(" | ")[1].endswith(".")
            assert host.claim in (WIN, UNKNOWN)
        else:
            board.push(chance.choice(board.legal_moves()))
        last = board.move_stack[-1]
        if not last.captures and f"K{last.steps_move[0]}," in before.replace(":", ",") + ",":
            king_moves.append("{}-{}".format(*last.steps_move))
        else:
            start, king_moves = board.fen, []
    assert (board.winner(), host.claim) == (side, WIN)


@pytest.mark.parametrize(
    ("fen", "jumps"),
    [("B:W10,19,32:B6", 2), ("W:W27:B1,14,23", 2), ("B:W14,15,22,23,32:BK10", 4)],
)
def test_plays_on_from_a_set_up(host, fen, jumps):
    board = Board("english", fen)
    assert len(host.move(board, 0.01, RESET, 0)) == jumps + 1
    while not board.is_over() and len(board.move_stack) < 30:
        host.move(board, 0.005, 0, 0)


def test_play_now_ends_an_infinite_search(host):
    with ThreadPoolExecutor(1) as pool:
        search = pool.submit(host.move, Board("english"), 8_600_000, RESET, 0)
        while b"depth" not in host.status.value and not search.done():
            time.sleep(0.01)
        was_searching, name = not search.done(), host.command("name")
        host.play_now.value = 1
        search.result(timeout=60)
    assert was_searching
    assert name[1].startswith("Kingmoot ")


def test_survives_null_pointers_and_long_commands(host):
    getmove, nothing = host.library.getmove, (None, 0, 0, None)
    assert getmove(None, 2, c_double(0.01), None, *nothing) == UNKNOWN
    blocked = (c_int * 8 * 8)(*map(tuple, cells("B:W32:B28")))
    assert getmove(blocked, 2, c_double(0.01), host.status, *nothing) == LOSS
    assert getmove(blocked, 1, c_double(float("nan")), None, *nothing) in (WIN, LOSS, UNKNOWN)
    assert [list(column) for column in blocked] == cells("B:W27:B28")
    assert host.library.enginecommand(None, None) == 0
    assert host.command("set gamehist B:WK32:BK1" + " 1-6 32-27 6-1 27-32" * 20)[0] == 1
    assert host.command("é" * 5000)[0] == 0


RELOADING = """
import _ctypes, ctypes, os, sys

for _ in range(4):
    library, reply = ctypes.CDLL(sys.argv[1]), ctypes.create_string_buffer(1024)
    assert library.enginecommand(b"set searchthreads 3", reply)
    _ctypes.dlclose(library._handle)
    is_mapped = os.path.realpath(sys.argv[1]) in open("/proc/self/maps").read()
    print(len(os.listdir("/proc/self/task")), is_mapped)
"""


def test_unloading_leaves_no_thread_without_its_code_and_loading_again_adds_none():
    printed = subprocess.check_output([sys.executable, "-c", RELOADING, PLUGIN], text=True)
    assert printed.splitlines() == ["3 True"] * 4


def test_match_hosts_it():
    plugin = f"cb:{PLUGIN},time=0.01,set.hashsize=4"
    result = report("match", "--red", plugin, "--openings", "two-move", "-n", 4, "--jobs", 2)
    assert [(game["outcome"], game["reason"]) for game in result["games"]] == [
        ("win", "terminal")
    ] * 4


@pytest.fixture(scope="module")
def faulty(tmp_path_factory):
    library = tmp_path_factory.mktemp("plugin") / "faulty.so"
    source = Path(__file__).with_name("faulty_plugin.c")
    subprocess.run(["cc", "-shared", "-fPIC", "-o", library, source], check=True)
    return library


@pytest.mark.parametrize(
    ("fault", "reason"),
    [
        ("crash", "crashed (signal: 6 (SIGABRT)"),
        ("hang,timeout=2", "did not answer go within 2 s"),
        ("flood", "flooded its output"),
        ("claim", "no legal move leads from"),
        ("scribble", "square 4 holds 99"),
    ],
)
def test_a_faulty_plugin_forfeits_each_game(faulty, fault, reason):
    result = report("match", "--red", f"cb:{faulty},set.fault={fault}", "-n", 2)
    assert result["losses"] == 2
    for game in result["games"]:
        assert reason in game["forfeit"]


def test_what_is_no_plugin_is_an_error(faulty, tmp_path):
    empty = tmp_path / "empty.so"
    subprocess.run(["cc", "-shared", "-o", empty, "-xc", "-"], input=b"int x;", check=True)
    for spec, cause in [
        (f"cb:{tmp_path}/missing.so", "cannot open"),
        (f"cb:{__file__}", "cannot start"),
        (f"cb:{empty}", "has no function getmove"),
        (f"cb:{faulty},set.boook=0", "has no option 'boook'"),
    ]:
        result = run("match", "--red", spec)
        assert (result.returncode, result.stdout) == (1, "")
        assert cause in result.stderr
