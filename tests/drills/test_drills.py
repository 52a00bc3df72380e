"""Puzzles, and the return of a person's own mistakes."""

from itertools import islice

import pytest
from support import move

import crib
from crib._drills.answers import Answer, due_times
from crib._drills.puzzles import due_mistakes, puzzle_from, puzzles
from crib._game.game import make_move
from crib._game.log import events_of, moves_in
from crib._records.record import Record
from crib._review.summary import summarise

DAY = 86_400


def ranks(cards):
    return sorted(card.rank for card in cards)


def test_the_kinds_take_turns_and_each_has_one_clear_answer():
    found = list(islice(puzzles(1, None, {}), 9))
    assert [puzzle.kind for puzzle in found] == ["throw", "lay", "endgame"] * 3
    for puzzle in found:
        best, *others = crib.advise(puzzle.game.view(0), opponent="person").options
        rivals = [option.win for option in others if ranks(option.cards) != ranks(best.cards)]
        assert best.win - max(rivals) > (0.0089 if puzzle.game.phase == "discard" else 0.0029)


def test_a_position_comes_from_hards_own_play():
    game = next(puzzles(2, "endgame", {})).game
    assert max(game.scores) >= 106
    again, hard = crib.Game(game.seed), crib.player("hard", seed=game.seed)
    for _ in moves_in(game.events):
        move(again, hard)
    assert again.events == game.events


def test_given_scores_are_those_of_the_deal():
    for puzzle in islice(puzzles(3, None, {"scores": (95, 102), "dealer": 1}), 2):
        (dealt,) = events_of(crib.events.Dealt, puzzle.game.events)
        assert dealt.dealer == 1
        assert "start: 95-102" in crib.write_record(puzzle.game)


def test_scores_at_which_nothing_matters_are_refused(monkeypatch):
    monkeypatch.setattr("crib._drills.puzzles._MOST_GAMES", 4)
    with pytest.raises(crib.CribError, match="one clear answer"):
        next(puzzles(1, "throw", {"scores": (120, 0)}))


def test_a_mistake_comes_back_as_the_same_position_in_other_suits():
    game, views = crib.Game(5, target=61, counting="manual"), {"discard": [], "play": []}
    while game.turn is not None:
        view = game.view(game.turn)
        if game.phase == "claim":
            make_move(game, 29)
            continue
        if game.turn == 0 and len({card.rank for card in view.legal}) != 1:
            views[game.phase].append(view)
        move(game, crib.player("random"))
    record = Record(game, "A", "B")
    summary = summarise(record)
    older = {key: value for key, value in summary.items() if key != "drills"}
    mistakes = due_mistakes({1: older}, [], None, 0)
    assert {mistake.phase for mistake in mistakes} == {"discard", "play"}
    assert [one.cost for one in mistakes] == sorted((one.cost for one in mistakes), reverse=True)
    puzzles = {mistake: puzzle_from(mistake, record, None, 1) for mistake in mistakes}
    # Near the end a small cost is within the oracle's error, and makes no puzzle.
    assert all(puzzle for mistake, puzzle in puzzles.items() if mistake.cost > 0.04)
    for kind in ("throw", "lay", "endgame"):  # which today's summary tells without a search
        asked = [mistake for mistake, puzzle in puzzles.items() if puzzle and puzzle.kind == kind]
        assert due_mistakes({1: summary}, [], kind, 0) == asked
    for mistake in filter(puzzles.get, mistakes):
        then, now = views[mistake.phase][mistake.number], puzzles[mistake].game.view(0)
        assert (ranks(now.hand), ranks(now.played)) == (ranks(then.hand), ranks(then.played))
        assert (now.scores, now.dealer, now.target) == (then.scores, then.dealer, 61)
        assert now.hand != then.hand


@pytest.mark.parametrize(
    ("marks", "days"), [("x", 0), ("v", 1), ("vv", 3), ("vvv", 9), ("vvx", 0), ("vxv", 1), ("h", 0)]
)
def test_right_answers_put_a_mistake_off_and_a_miss_brings_it_back(marks, days):
    answers = [Answer(50.0, "lay", mark != "x", 0.0, mark == "h", "m") for mark in marks]
    assert due_times(answers) == {"m": 50 + days * DAY}
