import copy
import html
import json
import pickle
from pathlib import Path

import pytest
from kingmoot import Analysis, Book, Ending, Engine, Game, Tables, pdn

SHOT = "W:W19,27,31:B5,12,17"
BLUNDER = '[Black "<script>Red</script>"] [FEN "B:W22,25,30:B3,4,14"] 1. 14-18 {<b>mine} 22x15 *'
FIXTURES = Path(__file__).resolve().parents[2] / "crates/cli/tests/fixtures"


def timeless(analysis):
    return analysis | {"search": analysis["search"] | {"seconds": 0}}


@pytest.mark.parametrize(("fen", "moves"), [(SHOT, ""), (Game().fen(), "11-15 23-19")])
@pytest.mark.parametrize("limit", [{"nodes": 50_000}, {"depth": 5}, {"nodes": 9000, "level": 5}])
def test_an_analysis_is_the_commands(command, fen, moves, limit):
    analysis = Engine(book=Book(), **limit).analyze(Game(fen, moves))
    player = "engine," + ",".join(f"{name}={value}" for name, value in limit.items())
    printed = command("analyze", fen, "--moves", moves, "--player", player, "--json")
    assert timeless(analysis.to_dict()) == timeless(printed)
    assert (analysis.best, analysis.summary) == (printed["best"], printed["summary"])
    for probe, expected in zip(analysis.moves, printed["moves"], strict=True):
        assert (probe.move, probe.status) == (expected["move"], expected["status"])
        assert probe.score == (expected["evaluation"] or {}).get("score")
        assert probe.why_not == analysis.why_not(probe.move) == expected["why_not"]
        assert [said.text for said in probe.witnesses] == [w["text"] for w in expected["witnesses"]]


def test_a_shot_is_proven_and_a_forgery_is_caught(command):
    analysis = Engine(nodes=100_000).analyze(Game(SHOT))
    best = analysis.moves[0]
    assert (best.line[:2], best.line[1].captured) == (["19-16", "12x19"], (16,))
    assert (best.witnesses[0].label, best.witnesses[0].tier) == ("pro:wins:7", "fact")
    assert analysis.verify().facts > 0 and "Best move: 19-16" in str(analysis)
    assert command("verify", "-", input=analysis.to_json()).startswith("Verified")
    assert (
        Analysis.from_json(analysis.to_json()) == analysis == pickle.loads(pickle.dumps(analysis))
    )

    with pytest.raises(ValueError, match="not legal"):
        analysis.why_not("11-15")
    with pytest.raises(ValueError, match="does not verify"):
        Analysis.from_json(analysis.to_json().replace("two men", "one man")).verify()
    with pytest.raises(ValueError, match="cut short"):
        Analysis.from_json(analysis.to_json()[:500])


@pytest.mark.parametrize("file", sorted(FIXTURES.glob("analysis-*.json")), ids=lambda f: f.name)
def test_saved_analyses_open(file):
    analysis = Analysis.from_json(file.read_bytes())
    assert analysis.verify() and analysis.moves[0].move == analysis.best


def test_a_calls_limits_replace_the_engines_and_a_new_game_forgets():
    engine = Engine(nodes=2000)
    first = timeless(engine.analyze(Game()).to_dict())
    assert first["search"]["nodes"] <= 2000
    assert engine.analyze(Game(), depth=12).to_dict()["search"]["nodes"] > 2000
    for fresh in (copy.deepcopy(engine), pickle.loads(pickle.dumps(engine))):
        assert timeless(fresh.analyze(Game()).to_dict()) == first
    engine.new_game()
    assert timeless(engine.analyze(Game()).to_dict()) == first


def test_it_plays_a_game_to_its_end():
    game, engine = Game(SHOT), Engine(nodes=100_000)
    while not game.is_game_over():
        game.push(engine.choose_move(game))
    assert game.result() == "0-1"
    assert (engine.analyze(game).best, engine.analyze(game).moves) == (None, [])
    with pytest.raises(ValueError, match="White wins"):
        engine.choose_move(game)


def test_a_network_is_read_from_its_file(command):
    network = FIXTURES / "network-1.safetensors"
    analysis = Engine(nodes=5000, network=network).analyze(Game())
    player = f"engine,nodes=5000,book=off,net={network}"
    assert timeless(analysis.to_dict()) == timeless(
        command("analyze", "--player", player, "--json")
    )


@pytest.mark.parametrize("name", ["time", "nodes", "depth", "level", "threads", "hash"])
@pytest.mark.parametrize("value", [0, -1, 2**80])
def test_a_number_out_of_range_is_named(name, value):
    with pytest.raises(ValueError, match=f"^{name} must be from"):
        Engine(**{name: value})


@pytest.mark.parametrize("load", [Book, lambda path: Engine(network=path), Tables])
def test_a_file_that_is_missing_or_wrong(load, tmp_path):
    with pytest.raises(FileNotFoundError):
        load(tmp_path / "missing")
    with pytest.raises(NotADirectoryError if load is Tables else ValueError, match="test_engine"):
        load(__file__)


def test_a_review_is_the_commands(command, tmp_path):
    record = pdn.parse_game(BLUNDER)
    review = Engine(nodes=50_000, book=Book()).review(record)
    record.headers["Black"] = "Changed later"
    (printed,) = command("review", "-", "--nodes=50000", "--json", input=BLUNDER)["games"]
    assert review.to_dict() == {name: printed[name] for name in ("moves", "turning_point", "story")}
    first = review.moves[0]
    assert (first.verdict, first.side, review.turning_point) == ("blunder", "red", 1)
    assert first.better in Game(first.fen).legal_moves and first.refutation[0].captured == (18,)

    for file, made in [("a.html", review.to_html()), ("a.pdn", f"{review.annotated()}\n")]:
        text = command("review", "-", "--nodes=50000", "--out", tmp_path / file, input=BLUNDER)
        assert made == (tmp_path / file).read_text(encoding="utf-8") and str(review) in text
    assert pickle.loads(pickle.dumps(review)).to_html() == review.to_html()


def test_users_text_stays_text_in_a_notebook():
    frame = Engine(nodes=2000).review(pdn.parse_game(BLUNDER))._repr_html_()
    assert frame.count("<") == 2
    page = html.unescape(frame)
    assert "&lt;script&gt;Red" in page and "&lt;b&gt;mine" in page and "<script" not in page

    saved = Engine(nodes=100_000).analyze(Game(SHOT)).to_json().replace("two men", "<script>")
    table = Analysis.from_json(saved)._repr_html_()
    assert "&lt;script&gt;" in table and "<script" not in table


def test_an_opening_is_the_commands(command):
    moves = "11-15 23-19 8-11 22-17 4-8"
    game, book = Game(moves=moves), pickle.loads(pickle.dumps(Book()))
    opening, printed = book.opening(game), command("opening", "--moves", moves, "--json")
    assert opening.name == game.opening_name() == "Old Fourteenth"
    assert vars(opening.ballot) == printed["ballot"]
    assert [vars(move) for move in opening.moves] == printed["moves"] != []
    assert f"{opening}\n" == command("opening", "--moves", moves)
    assert game in book and Game(SHOT) not in book and len(book) > 1000
    assert book.opening(Game(SHOT)).moves == []


def test_an_ending_is_the_commands(command):
    game, tables = Game("B:W30:BK13,25"), pickle.loads(pickle.dumps(Tables.find()))
    printed = command("tables", "probe", game.fen(), "--json")
    assert tables.probe(game) == Ending(printed["value"], printed["plies"], None, False)
    assert [(move, end.value, end.plies) for move, end in tables.probe_moves(game).items()] == [
        (move["move"], move["value"], move["plies"]) for move in printed["moves"]
    ]
    assert (tables.most_pieces, tables.probe(Game())) == (4, None)


def test_tables_in_a_folder_serve_the_engine_and_its_analysis(command, tmp_path):
    command("tables", "build", "--pieces", 5, "--dir", tmp_path)
    game, tables = Game("B:WK31,K32:BK1,K2,K3"), Tables(tmp_path)
    assert (tables.most_pieces, tables.probe(game).value) == (5, "win")
    analysis = Engine(nodes=5000, tables=tables).analyze(game)
    saved = Analysis.from_json(analysis.to_json())
    assert analysis.verify() == saved.verify(tables)
    with pytest.raises(ValueError, match="5-piece"):
        saved.verify()


def test_a_damaged_table_is_named_and_not_believed(tmp_path, monkeypatch):
    (tmp_path / "3v2-values.kmt").write_bytes(b"not a table")
    monkeypatch.setenv("KINGMOOT_TABLES", str(tmp_path))
    with pytest.warns(UserWarning, match="3v2-values.kmt"):
        tables = Tables.find()
    assert tables.probe(Game("B:WK31,K32:BK1,K2,K3")) is None


def test_every_passage_has_its_spans_and_a_threat_its_pass():
    game = Game("B:W17,19,20,21,25,26,27,28,29,31:B1,2,3,5,8,10,11,12,14,18")
    analysis = Engine(nodes=300_000).analyze(game)
    passages = [(analysis.summary, analysis.spans)]
    for probe in analysis.moves:
        passages += [(probe.why_not or "", probe.spans)]
        passages += [(witness.text, witness.spans) for witness in probe.witnesses]
    for text, spans in passages:
        assert "".join(span.text for span in spans) == text
    lines = [span.line for _, spans in passages for span in spans]
    assert ["5-9", "pass", "18-22", "25x18", "14x23x32"] in lines


def test_an_earlier_wording_is_unchecked_and_is_shown_afresh():
    saved = json.loads((FIXTURES / "analysis-2-proof.json").read_text()) | {"summary": "A lie."}
    analysis = Analysis.from_json(json.dumps(saved))
    assert (analysis.summary, analysis.verify().sentences) == ("A lie.", False)
    assert analysis.reworded().verify().sentences
    assert "A lie" not in str(analysis) + analysis._repr_html_()
