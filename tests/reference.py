"""The rules and the fixed players in slow, plain Python. Cards are rank * 4 + suit."""

from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import combinations

JACK = 10


def value(rank):
    return min(rank + 1, 10)


def is_run(ranks):
    return sorted(ranks) == list(range(min(ranks), min(ranks) + len(ranks)))


@cache
def rank_points(ranks):
    subsets = [s for size in range(2, len(ranks) + 1) for s in combinations(ranks, size)]
    runs = [len(s) for s in subsets if len(s) >= 3 and is_run(s)]
    return (
        2 * sum(sum(map(value, s)) == 15 for s in subsets)
        + 2 * sum(a == b for a, b in combinations(ranks, 2))
        + sum(size for size in runs if size == max(runs))
    )


def show(four, starter, crib=False):
    points = rank_points(tuple(sorted(card // 4 for card in (*four, starter))))
    suits = {card % 4 for card in four}
    if suits == {starter % 4}:
        points += 5
    elif len(suits) == 1 and not crib:
        points += 4
    return points + (JACK * 4 + starter % 4 in four)


def lay_points(pile):
    """What the last rank of the pile scores, the go aside."""
    return _lay_points(*pile)


@cache
def _lay_points(*cards):
    pile = [*cards]
    same = next((n for n in (4, 3, 2) if pile[-n:] == [pile[-1]] * n), 0)
    run = max((n for n in range(3, len(pile) + 1) if is_run(pile[-n:])), default=0)
    return 2 * (sum(map(value, pile)) in (15, 31)) + same * (same - 1) + run


def fitting(pile, ranks):
    count = sum(map(value, pile))
    return [rank for rank in ranks if count + value(rank) <= 31]


def medium_lay(pile, ranks):
    def preference(rank):
        points = lay_points([*pile, rank])
        return points, points > 0 or sum(map(value, [*pile, rank])) not in (5, 10, 21), rank

    return max(fitting(pile, ranks), key=preference)


def play_out(hands, choose):
    """Yields (seat, pile, points) for each card. Seat 0 leads; choose(seat, pile, ranks) lays."""
    hands, pile, seat = [list(hand) for hand in hands], [], 0
    while hands[0] or hands[1]:
        if not fitting(pile, hands[seat]):
            seat = 1 - seat
            continue
        rank = choose(seat, pile, hands[seat])
        hands[seat].remove(rank)
        pile = [*pile, rank]
        stuck = not fitting(pile, hands[0] + hands[1])
        yield seat, pile, lay_points(pile) + (stuck and sum(map(value, pile)) != 31)
        pile, seat = [] if stuck else pile, 1 - seat


def best_throws(hand, worth):
    """The throws that tie for the highest worth, once the ranks have broken what ties they can."""
    keys = {
        thrown: (
            worth([c for c in hand if c not in thrown], thrown),
            thrown[1] // 4,
            thrown[0] // 4,
        )
        for thrown in combinations(sorted(hand), 2)
    }
    best = max(keys.values())
    return [thrown for thrown, key in keys.items() if key == best]


def medium_throws(hand, dealer):
    def worth(kept, thrown):
        a, b = (card // 4 for card in thrown)
        estimate = 2 * (value(a) + value(b) == 15) + 2 * (a == b) + (a == 4) + (b == 4)
        estimate += abs(a - b) == 1
        keep = rank_points(tuple(sorted(card // 4 for card in kept)))
        return keep + 4 * (len({c % 4 for c in kept}) == 1) + (estimate if dealer else -estimate)

    return best_throws(hand, worth)


@cache
def unsuited_crib_mean(low, high):
    thrown = (4 * low, 4 * high + 1)
    rest = [card for card in range(52) if card not in thrown]
    # With two suits thrown there is no flush, so the ranks tell all but nobs.
    draws = Counter(combinations([card // 4 for card in rest], 3))
    points = sum(n * rank_points(tuple(sorted((low, high, *ranks)))) for ranks, n in draws.items())
    jacks = [(JACK * 4 + starter % 4, starter) for starter in rest]
    nobs = sum(jack in thrown or Fraction(2 * (jack != starter), 49) for jack, starter in jacks)
    return Fraction(points, draws.total()) + Fraction(nobs, len(rest))


def oneply_throws(hand, dealer):
    def worth(kept, thrown):
        total = sum(show(kept, starter) for starter in range(52) if starter not in hand)
        crib = unsuited_crib_mean(thrown[0] // 4, thrown[1] // 4)
        return Fraction(total, 46) + (crib if dealer else -crib)

    return best_throws(hand, worth)


def oneply_lay(view):
    seen = {*view.kept, *view.threw, view.starter, *view.played}
    unseen = Counter(card // 4 for card in range(52) if card not in seen)
    pile = [card // 4 for card in view.pile]

    def worth(rank):
        after = [*pile, rank]
        replies = sum(unseen[r] * lay_points([*after, r]) for r in fitting(after, unseen))
        risk = Fraction(view.opponent_cards, unseen.total()) * replies
        return lay_points(after) - risk + Fraction(value(rank), 100), rank

    return max((card // 4 for card in view.legal), key=worth)
