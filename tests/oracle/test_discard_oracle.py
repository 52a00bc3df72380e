import _thread
import random
import threading
from collections import defaultdict
from functools import partial
from itertools import combinations

import numpy as np
import pytest
from support import read_cases

import crib
from crib import _core
from crib._oracle.query import MODELS

HAND = "5H 5C 6D 7S JH QD"
SUITED_HANDS = ["2H 5H 8H 9H JH KH", "JC JD JH 4C 9D 2H", "AC 2C 3D 4D 5H 6H", "5C 5D 5H 5S TC TD"]


def by_cards(advice):
    return {frozenset(option.cards): option for option in advice.options}


@pytest.mark.parametrize("opponent", ["medium", "unknown"])
@pytest.mark.parametrize("case", read_cases("discard.jsonl"), ids=lambda case: case["hand"])
def test_exact_figures_equal_brute_force(kernel_path, case, opponent):
    advice = crib.advise_discard(case["hand"], dealer=case["dealer"], exact=True, opponent=opponent)
    options = by_cards(advice)
    assert len(options) == len(case["throws"]) == 15
    for throw, wanted in case["throws"].items():
        option = options[frozenset(map(crib.Card, throw.split()))]
        crib_mean = wanted[f"crib_{opponent}"]
        mean = wanted["hand"] + (crib_mean if case["dealer"] else -crib_mean)
        figures = (option.hand, option.crib, option.mean, option.margin)
        assert figures == pytest.approx((wanted["hand"], crib_mean, mean, 0), abs=1e-8)


@pytest.mark.parametrize("opponent", MODELS)
def test_margins_cover_the_exact_figure_95_times_in_100(opponent):
    covered = []
    for seed in range(600):
        hand, options = random.Random(seed).sample(range(52), 6), {"dealer": seed % 2 == 1}
        exact = by_cards(crib.advise_discard(hand, exact=True, opponent=opponent, **options))
        sampled = by_cards(
            crib.advise_discard(hand, samples=50_000, seed=seed, opponent=opponent, **options)
        )
        covered += [abs(o.mean - exact[cards].mean) <= o.margin for cards, o in sampled.items()]
    assert 0.935 < np.mean(covered) < 0.965


@pytest.mark.parametrize("opponent", MODELS)
@pytest.mark.parametrize("dealer", [False, True])
@pytest.mark.parametrize("hand", SUITED_HANDS)
def test_many_samples_close_in_on_the_exact_figure(hand, dealer, opponent):
    options = {"dealer": dealer, "opponent": opponent}
    exact = by_cards(crib.advise_discard(hand, exact=True, **options))
    for cards, option in by_cards(
        crib.advise_discard(hand, samples=4 * 10**6, seed=1, **options)
    ).items():
        assert abs(option.mean - exact[cards].mean) < 2.2 * option.margin < 0.016
        assert option.mean == pytest.approx(option.hand + (1 if dealer else -1) * option.crib)


@pytest.mark.parametrize("opponent", MODELS)
@pytest.mark.parametrize("how", [{"samples": 1}, {"samples": 12_345}, {"exact": True}])
def test_every_path_gives_the_same_answer(kernel_path, opponent, how):
    def answers():
        options = {"seed": 7, "opponent": opponent, **how}
        return [crib.advise_discard(hand, dealer=True, **options) for hand in SUITED_HANDS]

    here = answers()
    _core.use_path(_core.PATHS[0])
    assert answers() == here


def test_the_seed_is_reported_and_repeats_the_answer():
    classic = partial(crib.advise_discard, dealer=True, opponent="medium")
    advice = classic(HAND)
    assert (advice.method, advice.samples, advice.opponent) == ("sampled", 50_000, "medium")
    assert classic(HAND.split()[::-1], seed=advice.seed) == advice
    assert classic(HAND, seed=advice.seed + 1).options != advice.options


@pytest.mark.parametrize("opponent", ["person", "hard"])
def test_the_evaluators_models_sample_only_when_asked_to(opponent):
    advice = crib.advise_discard(HAND, True, opponent=opponent, seed=1)
    assert (advice.method, advice.samples, advice.seed) == ("exact", None, None)
    advice = crib.advise_discard(HAND, True, opponent=opponent, seed=1, samples=500)
    assert (advice.method, advice.samples, advice.seed) == ("sampled", 500, 1)


def test_options_are_best_first_with_ties_marked():
    options = crib.advise_discard(
        HAND, dealer=False, samples=100, seed=1, opponent="medium"
    ).options
    best = options[0]
    assert [o.mean for o in options] == sorted((o.mean for o in options), reverse=True)
    assert [o.tied for o in options] == [
        best.mean - o.mean <= best.margin + o.margin for o in options
    ]
    assert 1 < sum(o.tied for o in options) < 15


@pytest.mark.parametrize("opponent", ["medium", "unknown"])
def test_throws_that_differ_only_in_like_suits_tie_exactly(opponent):
    options = crib.advise_discard(
        "9C9D9HKCKDKH", dealer=False, exact=True, opponent=opponent
    ).options
    alike = defaultdict(list)
    for option in options:
        low, high = option.cards
        alike[low.rank, high.rank, low.suit == high.suit].append(option)
    assert sorted(map(len, alike.values())) == [3, 3, 3, 6]
    for throws in alike.values():
        assert [one.mean for one in throws] == pytest.approx(
            [throws[0].mean] * len(throws), abs=1e-9
        )
        assert [one.tied for one in throws] == [options[0] in throws] * len(throws)


def test_missing_suits_are_spread_and_reported():
    advice = crib.advise_discard("Q-J-7-6-5-5", dealer=True, exact=True)
    assert advice.notes == ("Suits were left out, so this assumes 5C 5D 6H 7S JC QD.",)
    assert advice.options == crib.advise_discard("5C5D6H7SJCQD", dealer=True, exact=True).options


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"samples": 0}, "samples must be a whole number from 1 to 1,000,000,000, not 0"),
        ({"samples": 10**9 + 1}, "samples must be"),
        ({"seed": -1}, "seed must be"),
        ({"opponent": "grandma"}, "opponent must be .* not 'grandma'"),
        ({"dealer": "no"}, "dealer must be true or false"),
        ({"scores": (121, 3)}, "a score in a game to 121 must be"),
        ({"scores": 5}, "scores must be a pair"),
        ({"target": 100}, "61 or 121"),
    ],
)
def test_bad_options_are_named(options, cause):
    with pytest.raises(crib.CribError, match=cause):
        crib.advise_discard(HAND, **{"dealer": True, **options})


def test_ctrl_c_stops_a_long_run():
    threading.Timer(0.05, _thread.interrupt_main).start()
    with pytest.raises(KeyboardInterrupt) as stop:
        crib.advise_discard(HAND, dealer=True, samples=10**9)
    # Python would raise it anyway once the kernel had finished, so check where it came from.
    assert "sample_discards" in "".join(entry.name for entry in stop.traceback)


@pytest.mark.parametrize("opponent", MODELS)
def test_batch_advice_equals_single_advice_in_the_order_given(opponent):
    hands = (
        np.random.default_rng(1)
        .random((600 if opponent == "unknown" else 150, 52))
        .argsort(axis=1)[:, :6]
    )
    means = crib.advise_discard_many(hands, dealer=False, opponent=opponent, workers=3)
    for hand, row in zip(hands.tolist(), means.tolist(), strict=True):
        single = by_cards(crib.advise_discard(hand, dealer=False, exact=True, opponent=opponent))
        options = [single[frozenset(throw)] for throw in combinations(hand, 2)]
        assert row == [one.mean + (one.pegging if opponent == "person" else 0) for one in options]


def test_batch_advice_names_a_bad_row():
    with pytest.raises(crib.CardError, match="row 1: 256 is not a card"):
        crib.advise_discard_many([[0, 1, 2, 3, 4, 5], [1, 2, 3, 4, 5, 256]], dealer=True)


@pytest.mark.parametrize("as_given", [np.asarray, np.ndarray.tolist])
@pytest.mark.parametrize("with_scores", [False, True])
def test_batch_advice_takes_the_dealer_and_the_scores_by_row(as_given, with_scores):
    rng = np.random.default_rng(2)
    hands, dealers = rng.random((40, 52)).argsort(axis=1)[:, :6], rng.random(40) < 0.5
    scores = rng.integers(0, 16, (40, 2))
    scores[::10] += 45
    standing = {"scores": as_given(scores), "target": 61} if with_scores else {}
    figures = crib.advise_discard_many(hands, dealer=as_given(dealers), **standing)
    for row, hand in enumerate(hands.tolist()):
        standing |= {"scores": scores[row]} if with_scores else {}
        single = by_cards(crib.advise_discard(hand, dealers[row], exact=True, **standing))
        options = [single[frozenset(throw)] for throw in combinations(hand, 2)]
        assert figures[row].tolist() == [
            o.win if with_scores else o.mean + o.pegging for o in options
        ]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"dealer": [True]}, "there are 2 hands, but dealer has 1"),
        ({"dealer": [True, 2]}, "row 1: dealer"),
        ({"dealer": np.array([0, 1])}, "row 0: dealer is whether you deal"),
        ({"dealer": True, "scores": [(0, 0), (121, 0)]}, "row 1: "),
    ],
)
def test_batch_advice_names_a_bad_dealer_or_score(options, cause):
    with pytest.raises(crib.CribError, match=cause):
        crib.advise_discard_many([range(6), range(6, 12)], **options)


@pytest.mark.parametrize("samples", [1, 2, 5])
def test_a_few_deals_claim_no_more_than_they_know(samples):
    lead = {"hand": "4H 5C 6D KS", "threw": "2C 9D", "starter": "8H", "dealer": False}
    for advise, asked in (
        (crib.advise_discard, {"hand": HAND, "dealer": True}),
        (crib.advise_play, lead),
    ):
        exact, covered = by_cards(advise(**asked, exact=True, opponent="medium")), []
        for seed in range(200):
            for cards, option in by_cards(
                advise(**asked, samples=samples, seed=seed, opponent="medium")
            ).items():
                assert option.margin > 0
                covered.append(abs(option.mean - exact[cards].mean) <= option.margin)
        assert np.mean(covered) > 0.88
