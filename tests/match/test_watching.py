"""Observers, records and replays."""

import pytest
from bots import Lowest, Observer

import crib
from crib._records.reader import load_record
from crib.events import Dealt, Event, Laid, Won


@pytest.mark.parametrize("side", [0, 1])
def test_an_observer_gets_its_seats_events_before_each_move(side):
    observer, players = Observer(), ["easy", "easy"]
    players[side] = observer
    result = crib.match(*players, 4, seed=5, scores=(10, 30))
    players[side] = Lowest()
    games = [crib.replay(*players, n, seed=5, scores=(10, 30)) for n in (1, 2, 3, 4)]
    events = [seen for seen in observer.seen if isinstance(seen, Event)]
    assert events == [event for game in games for event in game.events_for(side)]
    assert sum(isinstance(one, Won) and one.seat == 0 for one in events) == result.first.wins
    played = ()
    for seen in observer.seen:
        if isinstance(seen, Dealt):
            assert seen.hands[1 - side] == ()
            played = ()
        elif isinstance(seen, Laid):
            played += (seen.card,)
        elif isinstance(seen, crib.View):
            assert seen.played == played


def test_an_observers_exception_names_the_game_and_the_event():
    observer = Observer()
    observer.observe = lambda event: 1 / (not isinstance(event, Won))
    with pytest.raises(crib.CribError, match="game 1 of seed 5, observing Won: ZeroDivision"):
        crib.match(observer, "easy", seed=5)


@pytest.mark.parametrize("players", [("medium", "medium"), ("random", "oneply"), ("hard", "easy")])
@pytest.mark.parametrize("options", [{"target": 61}, {"scores": (95, 70)}])
def test_records_and_replays_are_the_games_of_the_match(tmp_path, players, options):
    result = crib.match(*players, 6, seed=8, records=tmp_path / "a/b", **options)
    assert result == crib.match(*players, 6, seed=8, **options)
    games = [load_record(path.read_text("utf-8")).game for path in sorted(tmp_path.glob("a/b/*"))]
    assert sum(game.scores[0] - game.scores[1] for game in games) / 6 == result.spread
    assert [game.events for game in games] == [
        crib.replay(*players, number, seed=8, **options).events for number in range(1, 7)
    ]


def test_a_late_game_is_replayed_alone():
    spreads = [crib.match("easy", "random", n, seed=8).spread * n for n in (4710, 4712)]
    games = [crib.replay("easy", "random", n, seed=8) for n in (4711, 4712)]
    assert sum(one.scores[0] - one.scores[1] for one in games) == round(spreads[1] - spreads[0])
    cheat = Lowest()
    cheat.play = lambda view: view.starter
    with pytest.raises(crib.IllegalMoveError, match="game 1000000000000 of seed 1,"):
        crib.replay(cheat, "easy", 10**12, seed=1)


def test_records_do_not_move_the_sequential_tests_stop(tmp_path):
    options = {"seed": 1, "sequential": True, "target": 61, "scores": (45, 45)}
    result = crib.match(Lowest(), "oneply", records=tmp_path, **options)
    assert result == crib.match(Lowest(), "oneply", **options)
    assert len(list(tmp_path.iterdir())) == result.games


@pytest.mark.parametrize("name", ["#1\nseed: 2", "x" * 500, "\u200b"])
def test_any_name_makes_a_readable_record(tmp_path, name):
    player = Lowest()
    player.name = name
    crib.match(player, "easy", 2, seed=1, records=tmp_path)
    assert load_record((tmp_path / "game-000002.txt").read_text("utf-8")).game.phase == "over"


def test_records_overwrite_nothing(tmp_path):
    (kept := tmp_path / "game-000001.txt").write_text("mine")
    for folder, cause in ((tmp_path, "holds a match's games"), (kept, "it is a file")):
        with pytest.raises(crib.CribError, match=cause):
            crib.match("easy", "easy", 2, records=folder)
    assert kept.read_text("utf-8") == "mine"


@pytest.mark.parametrize("rivals", [2, 3])
def test_of_matches_that_start_together_one_gets_the_folder(tmp_path, rivals):
    class Overtaken(Lowest):
        def new_game(self, seed):
            if not any(tmp_path.iterdir()):
                start = crib.round_robin if rivals > 2 else lambda two, **o: crib.match(*two, **o)
                start(["easy"] * rivals, games=2, records=tmp_path)
                self.theirs = {path: path.read_bytes() for path in tmp_path.iterdir()}

    with pytest.raises(crib.CribError, match="holds a match's games"):
        crib.match(late := Overtaken(), "medium", 4, records=tmp_path)
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == late.theirs


def test_a_record_replaces_no_file_that_has_come_meanwhile(tmp_path):
    def intrude(so_far):
        (tmp_path / "game-000003.txt").write_text("mine")

    with pytest.raises(crib.CribError, match="holds a match's games"):
        crib.match("easy", "easy", 4, records=tmp_path, progress=intrude)
    assert (tmp_path / "game-000003.txt").read_text("utf-8") == "mine"
