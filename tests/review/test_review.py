"""The review in the library. No test pins a figure of hard's, which may change."""

import json
import pickle
import re
from functools import partial
from statistics import fmean
from unittest import mock

import pytest
from support import move
from terminal import FORMATS, run

import crib
from crib._game.game import deal_records, make_move, right_count
from crib._game.log import events_of
from crib._records.record import Record, as_text
from crib._review.luck import starter_luck
from crib.events import Laid, Shown

TABLE = (FORMATS / "table-1.txt").read_text("utf-8")
# Seat 0 keeps 5C 5H 5S JD, and only the 5D would make it 29.
FIVES = "5C 5H 5S JD 2C 9H", "AC 3D 7S 8C KH QS"
quick_review = partial(crib.review, effort="quick", workers=1)


def finish(game, names=("easy", "medium")):
    players = [crib.player(name, seed=1) for name in names]
    while game.turn is not None:
        if game.phase in ("discard", "play"):
            move(game, players[game.turn])
        else:
            make_move(game, right_count(game))
    return game


def play_on(game):
    """To the end, with more deals if it needs them."""
    while finish(game, ("medium", "medium")).phase == "deal":
        game.deal(crib.Deal(*FIVES, "4D"))
    return game


def decisions(review, seat):
    return [one for deal in review.deals for one in deal.decisions if one.seat == seat]


def gain_from_cards(deal, seat, scores, target):
    """What the oracle says that the seat's six cards add to its chance."""
    seated = {
        "dealer": deal.dealer == seat,
        "scores": scores[:: -1 if seat else 1],
        "target": target,
    }
    advice = crib.advise_discard(
        deal.kept[seat] + deal.threw[seat], effort="quick", exact=True, **seated
    )
    return max(option.win for option in advice.options) - crib.odds(**seated)


def as_seen_at_a_table(game):
    """Its record without the seed, the opponent's throws, or any card that was never laid."""
    heading, *deals = as_text(Record(game, "A", "B")).split("\ndeal ")
    for number, events in enumerate(deal.events for deal in deal_records(game, tells=True)):
        seen = " ".join(str(laid.card) for laid in events_of(Laid, events) if laid.seat == 1)
        for shown in events_of(Shown, events)[2:]:
            seen += f"\ncrib: {crib.score(shown.cards, shown.starter, crib=True)}"
        deals[number] = re.sub("them: .*", f"them: {seen}", deals[number])
    return "\ndeal ".join([re.sub("seed: .*", "", heading), *deals])


@pytest.mark.parametrize(
    "options",
    [{}, {"target": 61, "counting": "muggins"}, {"scores": (119, 119)}, {"scores": (60, 110)}],
)
def test_the_account_runs_from_the_odds_to_the_result(options):
    for seed in range(2):
        game = finish(crib.Game(seed, **options))
        review = quick_review(game)
        # The hidden cards take the remainder, so the parts always add up. Check them one by one.
        before = [options.get("scores", (0, 0)), *(deal.scores for deal in review.deals)]
        for deal, scores in zip(review.deals, before, strict=False):
            mine, theirs = (gain_from_cards(deal, seat, scores, game.target) for seat in (0, 1))
            assert deal.account.deals == pytest.approx(mine - theirs, abs=1e-5)
        for part in ("deals", "starters", "hidden"):
            by_deal = sum(getattr(deal.account, part) for deal in review.deals)
            assert getattr(review.account, part) == pytest.approx(by_deal, abs=1e-5)
        ends = [deal.account.end for deal in review.deals]
        dealer = review.deals[0].dealer == 0
        start = crib.odds(options.get("scores", (0, 0)), dealer=dealer, target=game.target)
        assert [deal.account.start for deal in review.deals] == [start, *ends[:-1]]
        assert (review.account.start, review.account.end) == (start, game.winner == 0)
        for seat, errors in enumerate((-review.account.my_errors, review.account.their_errors)):
            assert errors == pytest.approx(sum(one.cost for one in decisions(review, seat)))
        costs = [one.cost for one in review.mistakes]
        assert costs == sorted(costs, reverse=True)
        assert pickle.loads(pickle.dumps(review)) == review


def test_each_command_reproduces_its_decision():
    review = crib.review(finish(crib.Game(2, target=61)))
    made = decisions(review, 0) + decisions(review, 1)
    assert {(one.kind, one.mistake) for one in made} >= {("discard", True), ("play", False)}
    for one in made:
        options = json.loads(run(one.command.removeprefix("crib ") + " --json").out)["options"]
        (chosen,) = (option for option in options if option["cards"] == one.as_dict()["chosen"])
        assert len({option["cards"][0][0] for option in options}) > 1
        assert options[0]["cards"] == one.as_dict()["best"]
        assert one.mistake == (not chosen["tied"]) == (one.reason is not None)
        least = {"slip": 0, "mistake": 0.0095, "blunder": 0.0395}
        earned = [grade for grade in least if one.mistake and one.cost >= least[grade]]
        if "skunk" not in (one.reason or ""):
            assert one.grade == (earned[-1] if earned else None)
        assert one.cost == pytest.approx(
            (options[0]["win"] - chosen["win"]) * one.mistake, abs=1e-6
        )


def test_a_throw_is_judged_without_the_cards_to_come():
    throws = []
    for theirs, starter in ((FIVES[1], "5D"), ("6C 6D 6H 4S 4C TD", "KS")):
        game = crib.Game(deals=[crib.Deal(FIVES[0], theirs, starter)], dealer=1, target=61)
        game.discard("5C 5H")
        throws.append(decisions(quick_review(play_on(game)), 0)[0])
    assert throws[0] == throws[1]
    assert throws[0].cost > 0.1
    assert re.search(r"a hand of .* against 16.7 for keeping", throws[0].reason)
    assert throws[0].grade == "blunder"


def test_the_luck_of_the_starter_averages_zero_and_is_highest_for_the_perfect_cut():
    held = {crib.Card(card) for card in " ".join(FIVES).split()}
    luck = {}
    for starter in {*map(crib.Card, range(52))} - held:
        game = crib.Game(deals=[crib.Deal(*FIVES, starter)], dealer=1, scores=(95, 110))
        game.discard("2C 9H")
        luck[str(starter)] = starter_luck(deal_records(play_on(game))[0])
        if str(starter) == "5D":
            assert quick_review(game).deals[0].account.starters == pytest.approx(
                luck["5D"], abs=1e-6
            )
    assert fmean(luck.values()) == pytest.approx(0, abs=1e-5)
    assert luck["5D"] == max(luck.values()) > 0.5


def test_the_luck_of_the_deal_is_one_hand_against_the_other():
    def luck(hands, dealer):
        game = crib.Game(deals=[crib.Deal(*hands, "4D")], dealer=dealer, scores=(112, 112))
        return quick_review(play_on(game)).deals[0].account.deals

    assert luck(FIVES, 1) == pytest.approx(-luck(FIVES[::-1], 0), abs=1e-5)
    assert luck(FIVES, 1) > 0.1


def test_errors_follow_strength():
    def error_rate(name):
        games = [finish(crib.Game(seed), (name, "medium")) for seed in range(4)]
        reviews = [quick_review(game) for game in games]
        return fmean(one.cost for review in reviews for one in decisions(review, 0))

    random, easy, medium, hard = map(error_rate, ("random", "easy", "medium", "hard"))
    assert random > easy > medium > 2 * hard


@pytest.mark.parametrize(
    ("counting", "moves", "slips"),
    [
        ("manual", [20], [(0, "claim", 9)]),
        ("muggins", [20, 9], [(0, "claim", 18)]),
        ("muggins", [20, 0], [(0, "claim", 18), (1, "muggins", 9)]),
        ("muggins", [29, 3], [(1, "muggins", 3)]),
        ("muggins", [29, 0, 29], [(1, "claim", 0)]),
    ],
)
def test_points_missed_in_counting_are_mistakes(counting, moves, slips):
    deals = [crib.Deal(*FIVES, "5D")]
    game = crib.Game(deals=deals, dealer=1, scores=(60, 80), counting=counting)
    game.discard("2C 9H")
    while game.phase != "claim":
        move(game, crib.player("medium"))
    for points in moves:
        make_move(game, points)
    found = [one for one in quick_review(play_on(game)).mistakes if isinstance(one.chosen, int)]
    assert [(one.seat, one.kind, one.points) for one in found] == slips
    assert all(one.cost > 0.01 if one.points else one.cost == 0 for one in found)


@pytest.mark.parametrize("counting", ["auto", "muggins"])
def test_a_game_from_a_table_judges_the_player_alike_and_invents_nothing(counting):
    endings = set()
    for seed in range(2):
        game = finish(crib.Game(seed, target=61, counting=counting))
        full, seen = quick_review(game), quick_review(as_seen_at_a_table(game))
        assert [one.cost for one in decisions(seen, 0)] == [one.cost for one in decisions(full, 0)]
        assert not any(one.kind in ("discard", "play") for one in decisions(seen, 1))
        assert (seen.scores, seen.account.their_errors) == (full.scores, 0)
        assert "not judged in deals 1, 2" in seen.notes[0]
        for deal, known in zip(seen.deals, full.deals, strict=True):
            assert deal.threw == (known.threw[0], ())
            assert {*deal.kept[1]} == {*known.kept[1]} & {*known.played}
            assert deal.chances == known.chances
            assert not any("--crib" in (one.command or "") for one in deal.decisions)
        endings.add(len(seen.deals[-1].kept[1]) == 4)
    assert endings == {True, False}


def test_a_game_can_end_on_his_heels_with_none_of_their_cards_seen():
    games = (finish(crib.Game(seed, scores=(119, 119))) for seed in range(200))
    game = next(game for game in games if not deal_records(game)[-1].laid)
    last = quick_review(as_seen_at_a_table(game)).deals[-1]
    assert (last.played, last.kept[1], last.threw[1]) == ((), (), ())


def test_a_crib_seen_card_by_card_lets_the_opponent_be_judged():
    review = quick_review(TABLE)
    assert [deal.judged for deal in review.deals] == [False, True, False, False]
    assert {one.deal for one in decisions(review, 1)} == {2}
    assert review.comments == ("At the kitchen table",)
    assert review.deals[1].comments == ("was the pair too good to throw?",)
    assert quick_review(TABLE.upper().encode("utf-16")).account == review.account


def test_a_review_plays_a_game_through_at_most_once():
    game = finish(crib.Game(2, target=61))
    with mock.patch.object(crib.Game, "move", autospec=True, side_effect=crib.Game.move) as moved:
        quick_review(game)
        assert not moved.called
        quick_review(crib.write_record(game))
    assert moved.call_count == sum(len(deal.turns) for deal in deal_records(game))
