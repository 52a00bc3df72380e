"""A chance is between strong players, and the opponent assumed decides the order and the gaps."""

import random
from math import sqrt
from statistics import fmean

import pytest
from positions import choices, seen, wins
from support import read_cases

import crib


@pytest.mark.parametrize("scores", [(0, 0), (100, 100), (111, 117), (118, 118), (120, 120)])
def test_the_starred_throws_come_to_the_odds(scores):
    rng = random.Random(1)
    hands = [rng.sample(range(52), 6) for _ in range(2000)]
    for dealer in (False, True):
        stars = crib.advise_discard_many(hands, dealer=dealer, scores=scores).max(1)
        assert stars.mean() == pytest.approx(crib.odds(scores, dealer=dealer), abs=0.025)


def test_a_point_for_the_opponent_helps_no_throw_where_the_end_comes_within_a_deal():
    rng = random.Random(1)
    hands = [rng.sample(range(52), 6) for _ in range(300)]
    asked = {"dealer": [rng.random() < 0.5 for _ in hands]}
    mine = [rng.randint(70, 120) for _ in hands]
    before, after = (
        crib.advise_discard_many(hands, **asked, scores=[(score, theirs) for score in mine])
        for theirs in (90, 91)
    )
    assert (after - before).max() < 0.005


def solved_stars():
    """Each star's chance as quoted and as an independent solver has it, and the best choice's."""
    throws, leads = [], []
    for name in ("111-117", "119-119", "120-120"):
        for case in read_cases(f"endgame/{name}.jsonl")[1:]:
            hand = [crib.Card(card) for card in case["hand"].split()]
            options = crib.advise_discard(hand, case["dealer"], scores=case["scores"]).options
            true = {
                one.cards: case["keeps"]["".join(str(c)[0] for c in hand if c not in one.cards)]
                for one in options
            }
            throws.append((options[0].win, true[options[0].cards], max(true.values())))
            if solved := case.get("leads"):
                known = {"threw": max(true, key=true.get), "starter": case["starter"]}
                advice = crib.advise_play(hand, **known, dealer=False, scores=case["scores"])
                star = advice.options[0]
                leads.append((star.win, solved[str(star.cards[0])[0]], max(solved.values())))
    return throws, leads


def test_the_stars_are_close_to_a_solved_game():
    for stars, most in zip(solved_stars(), (0.035, 0.055), strict=True):
        assert sqrt(fmean((quoted - true) ** 2 for quoted, true, _ in stars)) < most
        assert fmean(best - true for _, true, best in stars) < 0.007


@pytest.mark.parametrize("opponent", ["person", "hard"])
def test_a_leads_chance_is_what_it_wins_when_hard_plays_on_for_both(opponent):
    """The search against a person, which gives the order, counts on some 10 points more."""
    mine, rng, won = [*map(crib.Card, ("2C", "4D", "9H", "TS", "KC", "QD"))], random.Random(1), []
    asked = {"threw": mine[4:], "starter": "7S", "dealer": False, "scores": (118, 118)}
    star = crib.advise_play(mine[:4], **asked, opponent=opponent).options[0]
    unseen = sorted({*range(52)} - {*mine, crib.Card("7S")})
    for seed in range(1500):
        deal = crib.Deal(mine, rng.sample(unseen, 6), "7S")
        game, hard = (
            crib.Game(deals=[deal], dealer=1, scores=(118, 118)),
            crib.player("hard", seed=seed),
        )
        for cards in (mine[4:], hard.discard(game.view(1)), star.cards):
            game.move(cards)
        while game.phase == "play":
            game.move(hard.play(seen(game)))
        won.append(game.winner == 0)
    assert star.win == pytest.approx(fmean(won), abs=0.045)


def test_the_chances_never_rise_down_the_order():
    for game in choices(60, least=0) + choices(30):
        chances = [*wins(crib.advise(seen(game))).values()]
        assert chances == sorted(chances, reverse=True)


def test_a_person_who_leads_an_ace_or_a_five_often_has_another():
    """People do 50% and 45% of the time, but with a 4 only 23% (Aaron Harsh, Cribbage Pro)."""

    def twin(rank):
        asked = {"threw": "8 Q", "starter": "10", "played": f"{rank}S", "explain": True}
        advice = crib.advise_play(f"{rank}C 7D 9D KH", **asked, dealer=True)
        return advice.holdings[crib.Card(f"{rank}S").rank]

    assert 0.42 < twin("A") < 0.55
    assert twin("5") == pytest.approx(0.45, abs=0.08)
    assert twin("4") == pytest.approx(0.23, abs=0.05)
