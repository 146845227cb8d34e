import copy
import gc
import gzip
import io
import os
import pickle
import subprocess
import weakref
from pathlib import Path

import pytest
from kingmoot import Engine, Game, pdn

CLUB = Path(__file__).resolve().parents[2] / "crates/pdn/tests/data/club.pdn"
EVENTS = ['Club night, "first" board', "Double jump", "White begins"]
BAD = '[Event "Bad"]\n1. 11-15 11-15 {my notes} *'


def events(records):
    return [record.headers["Event"] for record in records]


def test_every_source_gives_the_same_games(tmp_path):
    text = CLUB.read_text(encoding="utf-8")
    with open(CLUB, encoding="utf-8") as as_text, open(CLUB, "rb") as as_bytes:
        zipped = gzip.open(io.BytesIO(gzip.compress(text.encode("utf-16"))))  # noqa: SIM115
        for source in (CLUB, str(CLUB), as_text, as_bytes, io.StringIO(text), zipped):
            assert "".join(f"{record}\n" for record in pdn.read_games(source)) == text
        assert not as_text.closed
    assert events(pdn.parse_games(text)) == EVENTS
    assert list(pdn.parse_games("")) == []


def test_read_game_goes_through_an_open_file_and_follows_a_seek():
    with open(CLUB, encoding="utf-8") as file:
        assert events(pdn.read_game(file) for _ in EVENTS) == EVENTS and pdn.read_game(file) is None
        file.seek(0)
        assert events([pdn.read_game(file), *pdn.read_games(file)]) == EVENTS
    assert pdn.read_game(CLUB).headers["Event"] == EVENTS[0]

    alive = weakref.ref(file)
    file = None
    gc.collect()
    assert alive() is None


def test_text_longer_than_a_piece_keeps_its_letters():
    game = '[Event "Åland Дамки 跳棋"] 1. 11-15 {' + "é" * 999 + "} *\n\n"
    assert events(pdn.parse_games(game * 300)) == ["Åland Дамки 跳棋"] * 300


def test_the_tree():
    record = pdn.read_game(CLUB)
    node = record.mainline()[1]
    assert (record.comment, node.move, node.ply, node.nags) == ("A quiet start", "22-18", 2, {1})
    assert node.comment == "Single Corner is the other way"
    assert node.game() == Game(moves="11-15 22-18") and len(record.game().move_stack) == 6
    assert record.mainline().index(node) == 1
    (instead,) = node.variations
    assert instead.mainline_moves() == ["23-19", "8-11", "22-17"]
    assert instead.game().root() == Game(moves="11-15")
    assert instead.mainline()[1].variations[0].mainline()[0].nags == {6}
    assert node.notes == [1, "Single Corner", instead, "is the other way"]


def test_a_record_is_built_and_edited():
    record = pdn.Record(Game(moves="11-15"), {"Event": 'A "b"\n]'})
    record.comment = "Before"
    node = record.push("23-19")
    node.add_variation("22-18").push("15x22").comment = "forced }"
    node.comment, node.nags = "Old", {5}
    node.comment = "New"
    assert str(record).endswith(
        "{Before} 1. 11-15 23-19!? {New} (1... 22-18 2. 15x22 {forced ｝}) *\n"
    )
    assert pdn.parse_game(str(record)).headers["Event"] == 'A "b" ]'
    assert pdn.Record(Game("B:W10,19:B6", "6x24")).headers == {"Result": "1-0"}
    for wrong in (lambda: record.push("11-15"), lambda: node.add_variation("15-19")):
        with pytest.raises(ValueError, match="not legal"):
            wrong()


@pytest.mark.parametrize(
    "clone", [copy.copy, copy.deepcopy, lambda record: pickle.loads(pickle.dumps(record))]
)
@pytest.mark.parametrize("text", [CLUB.read_text().split("*")[0], '[Event "Gap"] [FEN "B:W:B"] *'])
def test_a_copy_is_whole_and_goes_its_own_way(clone, text):
    record = pdn.parse_game(text)
    twin = clone(record)
    assert twin == record and str(twin) == str(record)
    twin.comment = twin.headers["Event"] = "Changed"
    assert twin != record and "Changed" not in str(record)


def test_the_deepest_variations_can_be_reviewed():
    record = pdn.parse_game("11-15 " + "(9-13 " * 256 + ")" * 256)
    assert str(Engine(nodes=1000).review(record).annotated()).count("9-13") == 256


def test_a_bad_game_costs_no_other_and_is_written_back_as_it_was(tmp_path):
    path = tmp_path / "games.pdn"
    path.write_text(
        f'[Event "A"] [Annotator "1"] [Annotator "2"] 11-15 *\n\n{BAD}\n\n[Event "C"] *'
    )
    with pytest.warns(UserWarning, match="line 4, game 2") as caught:
        first, bad, last = pdn.read_games(path)
    with pytest.warns(UserWarning):
        pdn.write_games(path, pdn.read_games(path))
    assert caught[0].filename == __file__
    assert events([first, bad, last]) == ["A", "Bad", "C"] and not first.errors
    review = Engine().review(bad)
    assert "not legal" in bad.errors[0] and review.moves == [] and review.annotated() == bad
    assert path.read_text() == f"{first}\n{BAD}\n\n{last}\n" and '[Annotator "2"]' in str(first)


def test_guesses_are_listed():
    record = pdn.read_game(io.BytesIO('[Black "René Müller"] 11-15 *'.encode("cp1252")))
    assert record.headers["Black"] == "René Müller" and len(record.warnings) == 1


@pytest.mark.parametrize(
    ("text", "cause"), [("", "no game"), (BAD, "not legal"), (CLUB.read_text(), "second game")]
)
def test_parse_game_wants_one_good_game(text, cause):
    with pytest.raises(ValueError, match=cause):
        pdn.parse_game(text)


def test_a_source_that_fails_raises_its_own_error(tmp_path):
    class Unplugged:
        def read(self, size):
            raise TimeoutError("unplugged")

    for source, error in [
        (Unplugged(), TimeoutError),
        (tmp_path / "missing.pdn", FileNotFoundError),
        (io.BytesIO(gzip.compress(b"11-15")), ValueError),
        (CLUB.read_text(), ValueError),
        ("1. 11-15 23-19", ValueError),
        ("11-15 games.pdn", FileNotFoundError),
        (3, TypeError),
    ]:
        with pytest.raises(error):
            pdn.read_game(source)


def test_a_failed_write_leaves_the_file(tmp_path):
    path, endless = tmp_path / "games.pdn", pdn.parse_game("11-15")
    endless.mainline()[0].notes.append(endless)
    path.write_text("mine")
    for wrong, error in [(None, TypeError), (endless, ValueError)]:
        with pytest.raises(error):
            pdn.write_games(path, [pdn.Record(), wrong])
    assert path.read_text() == "mine" and os.listdir(tmp_path) == [path.name]
    with pytest.raises(FileNotFoundError, match="games.pdn"):
        pdn.write_games(tmp_path / "missing/games.pdn", [])


@pytest.mark.skipif("KINGMOOT_PUBLIC_DATA" not in os.environ, reason="needs the public PDN files")
@pytest.mark.filterwarnings("ignore::UserWarning")
def test_public_files_are_rewritten_as_the_command_rewrites_them(program, tmp_path):
    files = sorted(Path(os.environ["KINGMOOT_PUBLIC_DATA"]).rglob("*.pdn"))
    assert files
    for file in files:
        pdn.write_games(tmp_path / "ours.pdn", pdn.read_games(file))
        theirs = subprocess.run([program, "pdn", "format", file], capture_output=True, check=False)
        assert (tmp_path / "ours.pdn").read_bytes() == theirs.stdout, file
