"""No argument makes it panic: pyo3's `PanicException` is no `Exception`, and so fails a test."""

import inspect
import json
import random
from contextlib import suppress

import pytest
from kingmoot import Analysis, Book, Engine, Game, Move, Tables, pdn

SHOT = "W:W19,27,31:B5,12,17"
ORDINARY = (TypeError, ValueError, OSError, IndexError)
ODD = [
    *(None, False, 0, -1, 2**64, -(2**200), 10**400, 1e-9, 1e300, float("nan"), float("inf")),
    *("", " ", "\0", "\ud800", "é" * 1000, "11-15", "1-1", "1x10x1", "B:W:B", "B:W:B1", "B:W32:B"),
    *(b"", b"\xff", [], [None], ["11-15", 3], {}, {1: 2}, {"Event": None}, object(), Game, Game()),
]


def use(result):
    """Shows a result in every way that it has."""
    for name in ("__str__", "__repr__", "_repr_svg_", "_repr_html_"):
        if not isinstance(result, type) and hasattr(result, name):
            getattr(result, name)()
    if inspect.isgenerator(result):
        list(result)


@pytest.mark.filterwarnings("ignore::UserWarning")
def test_odd_arguments_raise_ordinary_errors(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    engine, record = Engine(nodes=300, hash=1), pdn.parse_game("11-15 23-19")
    things = [
        Game(),
        engine,
        engine.analyze(Game()),
        Book(),
        Tables(),
        record.mainline()[0],
        record,
    ]
    calls = [Game, Move, Engine, Book, Tables, pdn.Record, pdn.Line]
    calls += [getattr(pdn, name) for name in pdn.__all__ if name.islower()]
    for thing in things:
        members = (member for name, member in inspect.getmembers(thing) if name[0] != "_")
        calls += [m for m in members if inspect.ismethod(m)]
    fitting = {"game": Game(SHOT), "path": "out.pdn", "records": []}
    tried = 0
    for call in calls:
        parameters = inspect.signature(call).parameters
        needed = {name: fitting.get(name) for name, p in parameters.items() if p.default is p.empty}
        for name in parameters:
            for value in ODD:
                tried += 1
                with suppress(*ORDINARY):
                    use(call(**needed | {name: value}))
    assert tried > 1000


def test_odd_notes_and_headers_raise_ordinary_errors():
    for value in ODD:
        noted, headed = (
            pdn.parse_game("11-15"),
            pdn.Record(headers={"Event": value, str(value): ""}),
        )
        noted.mainline()[0].notes.append(value)
        for record in (noted, headed):
            with suppress(*ORDINARY):
                use(record)


def test_odd_positions_are_analysed():
    empty = pdn.parse_game('[FEN "B:W:B"] *').game()
    kings = "B:W" + ",".join(f"K{n}" for n in range(21, 33)) + ":BK1-12"
    for game in (empty, Game("B:W:B1"), Game("B:W32:B"), Game(kings)):
        engine = Engine(nodes=2000, book=Book())
        assert (engine.analyze(game).best is None) == (game.legal_moves == [])
        for ask in (engine.analyze, engine.review, Book().opening, Tables().probe_moves):
            use(ask(game))


def test_a_damaged_analysis_raises_value_error():
    saved, lots = Engine(nodes=20_000).analyze(Game(SHOT)).to_json(), random.Random(1)
    values = [None, 0, -1, 1e9, "", "1-5", "32-28", SHOT, "B:W:B1", [], ["9-13"], {}]
    for _ in range(1500):
        node = root = json.loads(saved)
        while True:
            key = lots.choice(list(node) if isinstance(node, dict) else range(len(node)))
            if not (isinstance(node[key], dict | list) and node[key] and lots.random() < 0.85):
                break
            node = node[key]
        node[key] = lots.choice(values)
        with suppress(ValueError):
            analysis = Analysis.from_json(json.dumps(root))
            use(analysis)
            analysis.verify()
