import copy
import json
import pickle
from xml.etree import ElementTree

import pytest
from kingmoot import RED, WHITE, Game, Move, Piece

SHOT = "W:W19,27,31:B5,12,17"
KINGS = "B:WK32:BK1"


def perft(game, depth):
    if depth == 0:
        return 1
    count = 0
    for move in game.legal_moves:
        game.push(move)
        count += perft(game, depth - 1)
        assert game.pop() == move
    return count


def test_push_and_pop_walk_the_published_tree():
    assert [perft(Game(), depth) for depth in range(7)] == [1, 7, 49, 302, 1469, 7361, 36768]


def test_a_game_knows_its_past():
    game = Game(moves="1. 11-15 22-18 2. 15-22")
    assert game.move_stack == ["11-15", "22-18", "15x22"]
    assert (game.peek(), game.turn, game.root().turn) == ("15x22", WHITE, RED)
    assert game.root() == Game() and game.root().move_stack == []
    assert Game(moves=game.move_stack).move_stack == game.move_stack
    for method in (Game().pop, Game().peek):
        with pytest.raises(IndexError):
            method()


def test_a_move_is_its_text_and_knows_its_squares():
    move = Game("B:W10,19:B6").parse_move("6x24")
    assert move == "6x15x24" == Move("6-15-24") and json.dumps(move) == '"6x15x24"'
    assert (move.from_square, move.to_square) == (6, 24)
    assert (move.path, move.captured) == ((6, 15, 24), (10, 19))
    assert Move("11-15").captured == ()
    assert pickle.loads(pickle.dumps(move)).path == move.path
    with pytest.raises(ValueError, match="not a move"):
        Move("1-32")


@pytest.mark.parametrize(
    ("fen", "move", "cause"),
    [
        (None, "11-17", "the legal moves are 9-13"),
        (None, "e2e4", "is not a move"),
        ("B:W10,19:B1,6", "1-5", "6x15x24 is compulsory"),
        ("B:W10,19:B6", "6x15", "unfinished"),
    ],
)
def test_a_wrong_move_says_why_and_changes_nothing(fen, move, cause):
    game = Game(fen)
    with pytest.raises(ValueError, match=cause):
        game.push(move)
    assert game == Game(fen)


def test_named_squares_are_warned_of():
    with pytest.warns(UserWarning, match="Russian"):
        assert Game("W:Wc3:Bb6") == Game("W:W22:B9")


def test_pieces():
    game = Game("W:WK19:B5")
    assert game.piece_map() == {5: Piece(RED, "man"), 19: Piece(WHITE, "king")}
    assert (game.piece_at(5), game.piece_at(6)) == (Piece(RED, "man"), None)
    for wrong in (lambda: game.piece_at(0), lambda: Game("W:W33:B5"), lambda: Game("")):
        with pytest.raises(ValueError):
            wrong()


@pytest.mark.parametrize(
    ("fen", "moves", "winner", "termination", "result"),
    [
        ("B:W10,19:B6", "6x24", RED, "no-pieces", "1-0"),
        ("B:W9,14:B5", "", WHITE, "blocked", "0-1"),
        (KINGS, "1-5 32-28 5-1 28-32 " * 2, None, "threefold-repetition", "1/2-1/2"),
    ],
)
def test_outcomes(fen, moves, winner, termination, result):
    game = Game(fen, moves)
    outcome = game.outcome()
    assert (outcome.winner, outcome.termination, game.result()) == (winner, termination, result)
    assert game.is_game_over() and str(outcome).startswith((winner or "drawn").title())


def test_a_game_in_play_has_no_outcome():
    assert (Game().outcome(), Game().is_game_over(), Game().result()) == (None, False, "*")


class Named(Game):
    pass


@pytest.mark.parametrize(
    "clone", [Game.copy, copy.copy, copy.deepcopy, lambda game: pickle.loads(pickle.dumps(game))]
)
def test_a_copy_has_the_history_and_goes_its_own_way(clone):
    game = Named(KINGS, "1-5 32-28 5-1 28-32 1-5 32-28 5-1")
    game.name = "shuffle"
    twin = clone(game)
    assert (type(twin), twin.name) == (Named, "shuffle")
    twin.push("28-32")
    assert twin.is_game_over() and not game.is_game_over()


def test_games_are_equal_by_position():
    assert Game(moves="9-13 22-18 12-16") == Game(moves="12-16 22-18 9-13") != Game()
    assert Game() != Game().fen()
    with pytest.raises(TypeError):
        hash(Game())


def test_a_game_shows_itself(command):
    game = Game(SHOT, "19-16")
    assert repr(game) == "Game('W:W19,27,31:B5,12,17', moves='19-16')"
    assert str(game) in command("analyze", game.fen(), "--nodes", 100)
    assert game._repr_svg_() + "\n" == command("diagram", game.fen())
    assert game.svg(flipped=True) + "\n" == command("diagram", game.fen(), "--flip")
    assert len(ElementTree.fromstring(game.svg()).findall("{*}circle")) == 6
