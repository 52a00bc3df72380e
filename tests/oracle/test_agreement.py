"""Every way of asking gives one answer at its defaults."""

import json
import threading
import time
from itertools import combinations

import numpy as np
import pytest
from support import move
from terminal import run

import crib
from crib import _core
from crib._cards import text_of
from crib._oracle import query
from crib.cli.commands.engine import answer


def played(name):
    """A short game of that player against itself, and each real choice with the cards chosen."""
    game, player, choices = crib.Game(1, scores=(60, 66)), crib.player(name), []
    while game.phase != "over":
        view, seat = game.view(game.turn), game.turn
        cards = (player.play(view),) if view.legal else player.discard(view)
        if len({card.rank for card in view.legal}) != 1:
            choices.append((view, cards, seat))
        move(game, player)
    return game, choices


@pytest.fixture(scope="module", params=["hard", "easy", "random"])
def game(request):
    game, choices = played(request.param)
    return game, [(view, cards, seat, crib.advise(view)) for view, cards, seat in choices]


def test_the_functions_the_engine_and_the_commands_agree(game):
    for view, _, _, advice in game[1]:
        asked = {"dealer": view.dealer, "scores": view.scores}
        line = "--dealer" if view.dealer else "--pone"
        if view.legal:
            parts = {"threw": view.threw, "starter": [view.starter], "played": view.played}
            parts = {name: text_of(cards) for name, cards in parts.items()}
            line += "".join(f" --{name} {cards}" for name, cards in parts.items())
            op, ask, asked = "peg", crib.advise_play, asked | parts | {"hand": text_of(view.kept)}
        else:
            op, ask, asked = "discard", crib.advise_discard, asked | {"hand": text_of(view.hand)}
        assert (advice.opponent, advice.effort, advice.method) == ("person", "normal", "exact")
        assert ask(**asked) == advice
        for sent in ({"op": op, **asked}, {"op": "advise", "view": view.as_dict()}):
            assert json.loads(answer(json.dumps(sent))) == {"id": None, **advice.as_dict()}
        line = f"{op} {asked['hand']} --scores {view.scores[0]}-{view.scores[1]} {line} --json"
        assert json.loads(run(line).out) == advice.as_dict()


def test_the_batches_agree(game):
    views = [view for view, *_ in game[1]]
    wins = crib.advise_many(views)
    for others in ([view.observation() for view in views], (view.as_dict() for view in views)):
        np.testing.assert_array_equal(crib.advise_many(others), wins)
    for row, (view, _, _, advice) in zip(wins, game[1], strict=True):
        for card in view.legal or view.hand:
            best = max(one.win for one in advice.options if card in one.cards)
            assert row[card] == np.float32(best)
        assert np.isnan(row).sum() == 52 - len(view.legal or view.hand)


@pytest.mark.parametrize(
    ("scores", "goal"), [(None, "win"), *(((100, 70), goal) for goal in query.GOALS)]
)
def test_a_batch_of_throws_gives_the_figure_that_ranks(scores, goal):
    hands = [[*map(crib.Card, ["2H", "4D", "7H", "8S", "KC", "KH"])], [50, 3, 17, 16, 29, 40]]
    asked = {"dealer": False, "scores": scores, "goal": goal}
    for hand, row in zip(hands, crib.advise_discard_many(hands, **asked), strict=True):
        throws = [tuple(sorted(throw)) for throw in combinations(hand, 2)]
        ranked = [
            row[throws.index(one.cards)] for one in crib.advise_discard(hand, **asked).options
        ]
        assert ranked == sorted(row, reverse=True)
        assert ranked[0] > ranked[-1]


def test_the_review_and_judge_many_count_the_oracles_losses(game):
    decisions = [one for deal in crib.review(game[0]).deals for one in deal.decisions]
    views, moves, _, _ = zip(*game[1], strict=True)
    costs = crib.judge_many(views, moves)
    assert costs.dtype == np.float32
    for decision, cost, (_, cards, seat, advice) in zip(decisions, costs, game[1], strict=True):
        best, (chosen,) = advice.options[0], [one for one in advice.options if one.cards == cards]
        assert (decision.seat, decision.best, decision.mistake) == (
            seat,
            best.cards,
            not chosen.tied,
        )
        lost = 0 if chosen.tied else best.win - chosen.win
        assert (decision.cost, cost) == pytest.approx((lost, lost), abs=1e-6)


def test_expert_makes_the_starred_choice(game):
    expert = crib.player("expert")
    for view, _, _, advice in game[1]:
        cards = (expert.play(view),) if view.legal else expert.discard(view)
        assert cards == advice.options[0].cards


class Follower:
    def discard(self, view):
        return crib.advise(view).options[0].cards

    play = discard


@pytest.mark.parametrize("start", [(118, 118), (95, 95)])
def test_a_player_that_follows_the_oracle_makes_no_errors(start):
    result = crib.match(Follower(), "easy", 6, errors=True, seed=1, scores=start, workers=1)
    assert result.first.errors.total == 0 < result.second.errors.total


def test_a_late_lay_is_not_left_to_the_learnt_value():
    parts = {"threw": "6C 9H", "starter": "5D", "played": "5S"}
    view = crib.View.from_cards("AS 4D 4S KD", **parts, dealer=True, scores=(109, 109))
    assert (
        np.nanmax(crib.advise_many([view])) == np.float32(crib.advise(view).options[0].win) < 0.25
    )
    # Hard leads a 5 only from a hand that nearly always goes out.
    assert np.nanmax(crib.advise_many([view], opponent="hard")) < 0.05


@pytest.mark.parametrize("library", ["pandas", "polars"])
def test_the_batches_take_columns_of_a_data_frame(library):
    frames = pytest.importorskip(library)
    hands, scores, dealers = (
        [[0, 9, 18, 27, 36, 45], [4, 5, 6, 7, 8, 9]],
        [[1, 2], [99, 90]],
        [True, False],
    )
    columns = {"mine": [1, 99], "theirs": [2, 90], "dealer": dealers, "move": ["AC 3D", "2C 2D"]}
    frame = frames.DataFrame(
        columns | dict(zip("abcdef", map(list, zip(*hands, strict=True)), strict=True))
    )
    figures = crib.advise_discard_many(
        frame[[*"abcdef"]], dealer=frame["dealer"], scores=frame[["mine", "theirs"]]
    )
    np.testing.assert_array_equal(
        figures, crib.advise_discard_many(hands, dealer=dealers, scores=scores)
    )
    if library == "pandas":
        nullable = frame[[*"abcdef"]].convert_dtypes()
        assert (crib.advise_discard_many(nullable, dealer=dealers, scores=scores) == figures).all()
    views = [
        crib.View.from_cards(hand, dealer=deals, scores=pair)
        for hand, deals, pair in zip(hands, dealers, scores, strict=True)
    ]
    costs = crib.judge_many(views, columns["move"])
    assert costs.any()
    for given in (
        frames.Series([view.as_dict() for view in views]),
        frames.DataFrame([view.as_dict() for view in views]),
    ):
        np.testing.assert_array_equal(crib.judge_many(given, frame["move"]), costs)
    np.testing.assert_array_equal(crib.judge_many(views, frame[["a", "b"]]), costs)


def test_throws_and_lays_may_come_in_any_container():
    pandas = pytest.importorskip("pandas")
    throw = crib.View.from_cards("5H 5C 6D 7S JH QD", dealer=True)
    views = [throw, crib.View.from_cards("4H 5C 6D KS (2C 9D) cut 8H", dealer=False)]
    wanted = crib.advise_many(views, effort="quick")
    for given in (
        dict(enumerate(views)).values(),
        pandas.DataFrame(views),
        pandas.DataFrame([view.as_dict() for view in views]).convert_dtypes(),
    ):
        np.testing.assert_array_equal(crib.advise_many(given, effort="quick"), wanted)
    assert crib.advise_many(iter([])).shape == (0, 52)


def test_a_view_without_suits_is_not_given_nobs():
    for others in combinations("A26TK", 3):
        for starter in "A39K":
            hand = " ".join(["J", *others])
            view = crib.View.from_cards(hand, threw="5 8", starter=starter, dealer=False)
            assert "nobs" not in [call.kind for call in crib.count(view.kept, view.starter).calls]


@pytest.mark.parametrize(
    ("moves", "cause"),
    [
        (["5H"], "2 views, and there must be one move for each"),
        (["5H 5C", "KD 5C"], "move 1: KD is not in the hand"),
        (["5H", "5C"], "move 0: a throw must be 2"),
    ],
)
def test_judge_many_names_a_bad_move(moves, cause):
    with pytest.raises(crib.CribError, match=cause):
        crib.judge_many([crib.View.from_cards("5H 5C 6D 7S JH QD", dealer=True)] * 2, moves)


def test_a_log_without_suits_is_judged():
    throw = crib.View.from_cards("5-5-6-7-J-Q", dealer=True)
    lay = crib.View.from_cards("4-5-5-6 (Q-K) cut K", played="J", dealer=True)
    costs = crib.judge_many([throw, throw, lay, lay], ["J-Q", "5 5", "5", "4"])
    assert (
        costs.tolist()
        == crib.judge_many(
            [throw, throw, lay, lay], [throw.hand[4:], throw.hand[:2], lay.hand[1], lay.hand[0]]
        ).tolist()
    )
    assert (costs > 0).tolist() == [False, True, False, True]


def test_a_deep_search_without_memory_is_an_error_or_falls_back(monkeypatch):
    search = _core.search_lays

    def starved(model, opponent, effort, *asked):
        if effort == "deep":
            raise MemoryError
        return search(model, opponent, effort, *asked)

    monkeypatch.setattr(_core, "search_lays", starved)
    view = crib.View.from_cards("4H 5C 6D KS (2C 9D) cut 8H", dealer=False, scores=(111, 107))
    with pytest.raises(crib.CribError, match="ran out of memory"):
        crib.advise(view, effort="deep")
    advice = crib.advise(view, effort="deep", seconds=100)
    assert (advice.effort, advice.options) == ("normal", crib.advise(view).options)
    assert advice.notes == (
        "The deep search ran out of time or memory, so this is the normal answer.",
    )


@pytest.mark.parametrize("workers", [None, 64])
def test_however_many_cores_only_three_search_deeply_at_once(quick_effort, monkeypatch, workers):
    monkeypatch.setattr("os.sched_getaffinity", lambda _: range(64), raising=False)
    search, threads = _core.throw_values, set()

    def watched(model, opponent, effort, *asked):
        if effort == "deep":
            threads.add(threading.get_ident())
            time.sleep(0.002)  # so that the pool starts all the threads that it may
        return search(model, opponent, effort, *asked)

    monkeypatch.setattr(_core, "throw_values", watched)
    view, deep = crib.Game(1).view(0), {"effort": "deep", "workers": workers}
    for batch in (
        lambda: crib.advise_many([view] * 12, **deep),
        lambda: crib.judge_many([view] * 12, [view.hand[:2]] * 12, **deep),
        lambda: crib.advise_discard_many([view.hand] * 12, dealer=True, scores=(0, 0), **deep),
        lambda: crib.review(played("easy")[0], **deep),
    ):
        threads.clear()
        batch()
        assert 1 < len(threads) <= 3
