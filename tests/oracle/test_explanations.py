"""`explain=True`. The lays' brute force is in test_pegging_oracle.py."""

import json
import pickle
from dataclasses import replace
from itertools import combinations
from statistics import fmean

import pytest
import reference
from support import advise_view, read_cases, views

import crib
from crib._oracle.query import MODELS
from crib.cli.commands.engine import answer

WAYS = [{"exact": True}, {"samples": 1}, {"samples": 3000}]
PARTS = dict.fromkeys(("starters", "at_least", "mine", "theirs", "replies", "reason"))


def option_of(advice, text):
    (option,) = (one for one in advice.options if " ".join(map(str, one.cards)) == text)
    return option


def without_parts(advice):
    options = tuple(crib.Option(**vars(one) | PARTS) for one in advice.options)
    return crib.Advice(**vars(advice) | {"options": options, "holdings": None})


@pytest.mark.parametrize("case", read_cases("starters.jsonl"), ids=lambda case: case["hand"])
def test_cribs_by_starter_equal_a_count_of_all_mediums_hands(case):
    advice = crib.advise_discard(
        case["hand"], case["dealer"], exact=True, explain=True, opponent="medium"
    )
    for throw, cribs in case["crib_medium"].items():
        found = [one.crib for one in option_of(advice, throw).starters]
        assert found == pytest.approx(cribs, abs=1e-8)


def test_starters_against_an_unknown_opponent_equal_brute_force():
    hand = [crib.Card(card) for card in ("2H", "5H", "8H", "9H", "JH", "JS")]
    unseen = [card for card in range(52) if card not in hand]
    advice = crib.advise_discard(hand, True, exact=True, opponent="unknown", explain=True)
    for option in (option_of(advice, "9H JH"), option_of(advice, "2H JS")):
        hands = {card: reference.show({*hand} - {*option.cards}, card) for card in unseen}
        at_least = [fmean(points >= n for points in hands.values()) for n in range(30)]
        assert option.at_least == pytest.approx(at_least)
        for rank, starter in enumerate(option.starters):
            cards = [card for card in unseen if card // 4 == rank]
            cribs = fmean(
                reference.show((*option.cards, *theirs), card, crib=True)
                for card in cards
                for theirs in combinations({*unseen} - {card}, 2)
            )
            wanted = rank, len(cards) / 46, fmean(hands[card] for card in cards), cribs
            assert tuple(vars(starter).values()) == pytest.approx(wanted)


@pytest.mark.parametrize("opponent", MODELS)
def test_many_samples_close_in_on_each_starters_figures(opponent):
    asked = {"hand": "2H 4C 9D JC JD QS", "dealer": False, "opponent": opponent, "explain": True}
    exact = option_of(crib.advise_discard(**asked, exact=True), "4C JC")
    sampled = option_of(crib.advise_discard(**asked, samples=10**7, seed=1), "4C JC")
    for one, other in zip(exact.starters, sampled.starters, strict=True):
        assert vars(one) == pytest.approx(vars(other), abs=0.015)


@pytest.mark.parametrize("how", WAYS)
@pytest.mark.parametrize("opponent", MODELS)
@pytest.mark.parametrize("hand", ["2H 5H 8H 9H JH KH", "5C 5D 5H 5S JC TD"])
def test_a_throws_parts_add_up_and_change_nothing(hand, opponent, how):
    asked = {"hand": hand, "dealer": False, "opponent": opponent, "seed": 1, **how}
    advice = crib.advise_discard(**asked, explain=True)
    assert without_parts(advice) == crib.advise_discard(**asked)
    for option in advice.options:
        starters = option.starters
        assert sum(one.chance for one in starters) == pytest.approx(1)
        assert sum(one.chance * one.hand for one in starters) == pytest.approx(option.hand)
        assert sum(one.chance * one.crib for one in starters) == pytest.approx(option.crib)
        assert (option.at_least[0], sum(option.at_least[1:])) == (1, pytest.approx(option.hand))


@pytest.mark.parametrize("how", WAYS)
@pytest.mark.parametrize("opponent", MODELS)
def test_a_lays_parts_add_up_and_change_nothing(opponent, how):
    for view in views("play", ["random", "medium"], [1], target=61):
        asked = {"opponent": opponent, "seed": 1, **how}
        advice = advise_view(view, **asked, explain=True)
        assert without_parts(advice) == advise_view(view, **asked)
        held = view.opponent_cards
        assert min(held, 1) - 1e-4 <= sum(advice.holdings) <= held + 1e-4
        for option in advice.options:
            assert option.mine - option.theirs == pytest.approx(option.mean, abs=1e-9)
            replies = option.replies
            assert sum(one.chance for one in replies) == pytest.approx(min(held, 1), abs=1e-4)
            assert sum(one.chance * one.points for one in replies) <= option.theirs + 1e-4
            pile = [card.rank for card in (*view.pile, *option.cards)]
            pile *= view.count + option.cards[0].value < 31
            for reply in replies:
                after = pile + [reply.rank] * (reply.rank is not None)
                left = reference.fitting(
                    after, [c.rank for c in view.hand if c not in option.cards]
                )
                answers = [reference.lay_points([*after, rank]) for rank in left]
                assert reply.answer == max(answers, default=0)
                if reply.rank is not None:
                    assert reference.fitting(pile, [reply.rank])
                    assert reply.points == reference.lay_points([*pile, reply.rank])
                    assert reply.chance <= advice.holdings[reply.rank] + 1e-4
            if held == 1:  # so it is laid if it fits, whatever the model
                fits = reference.fitting(pile, range(13))
                chances = {one.rank: one.chance for one in replies}
                wanted = [advice.holdings[rank] for rank in fits]
                assert [chances.get(rank, 0) for rank in fits] == pytest.approx(wanted, abs=1e-4)


def test_the_engine_explains_and_the_answer_pickles():
    asked = {"hand": "4 5 6 K", "played": "7", "dealer": True, "exact": True, "explain": True}
    advice = crib.advise_play(**asked)
    assert json.loads(answer(json.dumps({"op": "peg", **asked}))) == {
        "id": None,
        **advice.as_dict(),
    }
    assert pickle.loads(pickle.dumps(advice)) == advice


@pytest.mark.parametrize("scores", [None, (100, 105), (114, 112)])
def test_hard_without_the_throw_or_the_starter_is_close_to_hard_with_them(scores):
    asked = {"dealer": False, "opponent": "hard", "scores": scores}
    asked |= {"hand": "4H 5C 6D KS", "played": "4H 7S"}
    lacking = option_of(crib.advise_play(**asked, starter=scores and "QH"), "KS")
    throws = ["AC 9D", "2C TD", "3C 8D", "9C KD", "8C QD"]
    told = [option_of(crib.advise_play(**asked, threw=one, starter="QH"), "KS") for one in throws]
    assert lacking.mean == pytest.approx(fmean(one.mean for one in told), abs=0.2)
    if scores:
        assert lacking.win == pytest.approx(fmean(one.win for one in told), abs=0.04)


def test_with_scores_the_parts_are_those_of_the_model_that_ranks():
    for view in views("play", ["easy"] * 2, [1], scores=(95, 100)):
        advice, person = (
            crib.advise(view, opponent=who, explain=True, exact=True)
            for who in ("medium", "person")
        )
        classic = {one.cards: one.mean for one in advise_view(view, exact=True).options}
        assert advice.holdings == person.holdings
        assert advice.options == tuple(
            replace(one, mean=classic[one.cards]) for one in person.options
        )
