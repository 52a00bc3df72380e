import random
import sys
from collections import Counter, defaultdict
from concurrent.futures import ThreadPoolExecutor
from functools import cache, partial
from itertools import combinations_with_replacement
from math import comb, prod

import numpy as np
import pytest
import reference
from support import advise_view, read_cases, views

import crib
from crib import _core

POSITION = {"threw": "2C 9D", "starter": "8H"}


def by_rank(advice):
    return {option.cards[0].rank: option.mean for option in advice.options}


def add_parts(sums, lays, hidden, weight):
    me, pile, _ = lays[0]
    sums["deals"] += weight
    for seat, _, points in lays:
        sums["mine" if seat == me else "theirs"] += weight * points
    for rank in set(hidden):
        sums["holds", rank] += weight
    if hidden and (reference.fitting(pile, hidden) or sum(map(reference.value, pile)) == 31):
        sums["reply", lays[1][1][-1], reference.lay_points(lays[1][1])] += weight
    elif hidden:
        sums["reply", None, 0] += weight


def replay(view, opponent, hidden, first):
    """The lays from my `first` on, or None if the play so far could not come of those ranks."""
    me = int(view.dealer)
    history = [(me if card in view.kept else 1 - me, card.rank) for card in view.played]
    shown = [rank for seat, rank in history if seat != me]
    hands = [[card.rank for card in view.kept], [*shown, *hidden]][:: -1 if me else 1]
    script = [*history, (me, first)]

    def choose(seat, pile, ranks):
        if not script:
            return reference.medium_lay(pile, ranks)
        who, rank = script.pop(0)
        by_rule = opponent == "unknown" or seat == me
        if who != seat or rank not in reference.fitting(pile, ranks):
            raise LookupError
        if not by_rule and rank != reference.medium_lay(pile, ranks):
            raise LookupError
        return rank

    try:
        lays = list(reference.play_out(hands, choose))[len(history) :]
    except LookupError:
        return None
    return lays if lays[0][1][:-1] == [card.rank for card in view.pile] else None


def net_of(lays):
    return sum(points if seat == lays[0][0] else -points for seat, _, points in lays)


def unseen_ranks(view):
    seen = {*view.kept, *view.threw, view.starter, *view.played}
    return [card // 4 for card in range(52) if card not in seen]


def brute_force(view, opponent, parts=None):
    """Replays the deal for every hidden hand. Returns the means by rank, and the share that fit.

    `parts` gets, by the rank laid, the weighted sums of all that an explanation has.
    """
    unseen = Counter(unseen_ranks(view))
    totals, weights = Counter(), Counter()
    for hidden in combinations_with_replacement(sorted(unseen), view.opponent_cards):
        weight = prod(comb(unseen[rank], n) for rank, n in Counter(hidden).items())
        for first in {card.rank for card in view.legal}:
            if lays := replay(view, opponent, hidden, first):
                totals[first] += weight * net_of(lays)
                weights[first] += weight
                if parts is not None:
                    add_parts(parts[first], lays, hidden, weight)
    fitted = max(weights.values(), default=0) / comb(unseen.total(), view.opponent_cards)
    return {rank: totals[rank] / weights[rank] for rank in +weights}, fitted


@pytest.mark.parametrize("opponent", ["medium", "unknown"])
@pytest.mark.parametrize("case", read_cases("peg.jsonl"), ids=lambda case: case["hand"])
def test_exact_figures_equal_the_cases(case, opponent):
    position = {key: case[key] for key in ("hand", "threw", "starter", "played", "dealer")}
    advice = crib.advise_play(**position, exact=True, opponent=opponent)
    used = opponent if case[opponent] else "unknown"
    assert (advice.opponent, bool(advice.notes)) == (used, used != opponent)
    figures = {str(option.cards[0])[0]: option.mean for option in advice.options}
    assert figures == pytest.approx(case[used], abs=1e-8)


@pytest.mark.parametrize("opponent", ["medium", "unknown"])
def test_exact_figures_equal_a_replay_of_every_hidden_hand(opponent):
    asked = [*views("play", ["random", "medium"], [2, 3], target=61)]
    early = [view for view in asked if len(view.played) == 1]  # each has hundreds of hidden hands
    for view in early[:2] + [view for view in asked if view.opponent_cards < 3]:
        means, fitted = brute_force(view, opponent)
        advice = advise_view(view, exact=True, opponent=opponent)
        assert advice.opponent == (opponent if fitted else "unknown")
        if fitted:
            assert by_rank(advice) == pytest.approx(means)
            assert advice.fitted == pytest.approx(fitted)


@pytest.mark.parametrize("opponent", ["medium", "unknown"])
@pytest.mark.parametrize("left_out", [{}, {"threw": None}, {"threw": None, "starter": None}])
def test_explanations_equal_a_replay_of_every_hidden_hand(opponent, left_out):
    kinds = set()
    for view in views("play", ["random", "medium"], [len(left_out)], target=61):
        if view.opponent_cards > 2:
            continue
        parts, position = defaultdict(Counter), {"threw": view.threw, "starter": view.starter}
        position |= left_out
        known = crib.View(**vars(view) | position | {"threw": position["threw"] or ()})
        means, fitted = brute_force(known, opponent, parts)
        asked = {"played": view.played, "dealer": view.dealer, "opponent": opponent}
        advice = crib.advise_play(view.kept, **position, **asked, exact=True, explain=True)
        for option in advice.options if fitted else ():
            sums = parts[option.cards[0].rank]
            found = {("reply", one.rank, one.points): one.chance for one in option.replies}
            kinds |= {(one.rank is None, one.points > 0) for one in option.replies}
            found |= {("holds", rank): p for rank, p in enumerate(advice.holdings) if p}
            found |= {"mine": option.mine, "theirs": option.theirs, "deals": 1}
            wanted = {key: sums[key] / sums["deals"] for key in ("mine", "theirs", *sums)}
            assert found == pytest.approx(wanted)
            assert option.mean == pytest.approx(means[option.cards[0].rank])
    assert len(kinds) == 3


def test_margins_cover_the_exact_figure_95_times_in_100():
    covered = []
    for seed, view in enumerate(views("play", ["medium", "medium"], range(30))):
        exact = by_rank(advise_view(view, exact=True))
        sampled = advise_view(view, seed=seed).options
        covered += [abs(o.mean - exact[o.cards[0].rank]) <= o.margin for o in sampled if o.margin]
    assert 0.935 < np.mean(covered) < 0.965


@pytest.mark.parametrize(
    ("opponent", "laid"), [("medium", 1), ("medium", 3), ("medium", 4), ("unknown", 4)]
)
def test_sampling_is_the_same_as_dealing_and_rejecting(opponent, laid):
    deals, shuffler = 10_000, random.Random(1)
    view = next(
        view
        for view in views("play", ["medium", "medium"], range(50))
        if len(view.played) == laid
        and 0.05 < advise_view(view, exact=True, opponent=opponent).fitted < 0.6
    )
    advice = advise_view(view, opponent=opponent, samples=deals, seed=1, explain=True)
    lays_with = cache(lambda hidden, first: replay(view, opponent, hidden, first))
    unseen, accepted, dealt = unseen_ranks(view), [], 0
    while len(accepted) < deals:
        hidden = tuple(sorted(shuffler.sample(unseen, view.opponent_cards)))
        dealt += 1
        if lays_with(hidden, view.legal[0].rank):
            accepted.append(hidden)

    def agrees(figure, values):
        """Within four standard errors of the difference between two such samples."""
        return abs(figure - np.mean(values)) <= 4 * np.std(values) * (2 / deals) ** 0.5 + 1e-9

    assert advice.fitted == pytest.approx(deals / dealt, rel=4 / deals**0.5)
    for rank, chance in enumerate(advice.holdings):
        assert agrees(chance, [rank in hidden for hidden in accepted])
    for option in advice.options:
        nets = [net_of(lays_with(hidden, option.cards[0].rank)) for hidden in accepted]
        assert agrees(option.mean, nets)
        assert option.margin == pytest.approx(1.96 * np.std(nets) / deals**0.5, rel=0.1)


@pytest.mark.parametrize("laid", [0, 1, 3, 5])
def test_millions_of_samples_show_no_bias(laid):
    view = next(view for view in views("play", ["medium"] * 2, [1]) if len(view.played) == laid)
    exact, deals = advise_view(view, exact=True, explain=True), 10_000_000
    sampled = advise_view(view, samples=deals, seed=1, explain=True)
    for found, chance in zip(sampled.holdings, exact.holdings, strict=True):
        assert abs(found - chance) <= 4 * (chance / deals) ** 0.5
    for option in sampled.options:
        assert abs(option.mean - by_rank(exact)[option.cards[0].rank]) <= 2 * option.margin + 1e-9


@pytest.mark.parametrize("how", [{"exact": True}, {"samples": 777}, {}])
def test_every_path_gives_the_same_answer(kernel_path, how):
    asked = list(views("play", ["random", "medium"], [1]))
    answers = [advise_view(view, seed=5, **how) for view in asked]
    _core.use_path(_core.PATHS[0])
    assert [advise_view(view, seed=5, **how) for view in asked] == answers


def test_positions_from_real_games_are_accepted_with_their_legal_cards():
    for view in views("play", ["random", "random"], range(30)):
        options = advise_view(view, exact=True).options
        assert sorted(option.cards[0] for option in options) == list(view.legal)


@pytest.mark.parametrize(
    ("hand", "played", "dealer", "cause"),
    [
        ("4H 5C 6D KS", "", True, "it is the opponent's turn"),
        ("4H 5C 6D KS", "KS", False, "it is the opponent's turn"),
        ("4H 5C 6D KS", "7S", False, "7S .* it was your turn"),
        ("4H 5C 6D KS", "KS 4H 7S", False, "4H .* it was the opponent's turn"),
        ("4H 5C 6D KS", "KS QD 6D JD", False, "JD .* past 31"),
        ("4H 5C 6D KS", "KS 7D 6D 5C 3S", False, "could not have held 3S"),
        ("4H 5C 6D KS", "KS go 7D", False, "nobody could say go before 7D"),
        ("4H 5C 6D KS", "KS 7D go", False, "the last go is wrong"),
        ("AH 2H 3H 4H", "AC AH AD 2H AS 3H 2D 4H 2S", True, "at most 8"),
        ("AH 2H 3H 4H", "AH AC 2H AD 3H AS 4H 2D", False, "no cards left"),
        ("4H 5C 6D KS", "8H", True, "8H is given twice"),
        ("4H 5C 6D KS", "KS 7D KS", False, "KS is given twice"),
        ("4H 5C 6D", "KS 7D", False, "must be 4 cards, not 3"),
        ("A 2 K Q", "K 7 Q A", False, "the A played could be yours or the opponent's"),
    ],
)
def test_impossible_positions_are_named(hand, played, dealer, cause):
    with pytest.raises(crib.CribError, match=cause):
        crib.advise_play(hand, played=played, dealer=dealer, **POSITION)


@pytest.mark.parametrize(
    ("hand", "played"),
    [("AS 2H KS QD", "KS 7C QD go AS"), ("A2KQ", "K-7-Q-go-A"), ("AS 2H KS QD", "k 7 q as go")],
)
def test_goes_and_missing_suits_are_understood(hand, played):
    options = {"dealer": False, "exact": True, **POSITION}
    wanted = crib.advise_play("AS 2H KS QD", played="KS 7C QD AS", **options)
    assert by_rank(crib.advise_play(hand, played=played, **options)) == by_rank(wanted)


def test_threads_may_ask_and_read_at_once():
    asked = list(views("play", ["random", "random"], range(50, 53)))
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-6)
    try:
        with ThreadPoolExecutor(4) as pool:
            shared = list(pool.map(partial(advise_view, exact=True), asked))
            read = list(pool.map(repr, [shared] * 4))
    finally:
        sys.setswitchinterval(interval)
    assert read == [repr([advise_view(view, exact=True) for view in asked])] * 4
