"""The play between a few keeps, solved deal by deal in slow, plain Python."""

from collections import Counter, defaultdict
from functools import partial
from itertools import product
from math import comb, prod

from reference import fitting, lay_points, value


def grow(hands, pays, pile=(), seat=0, seen=(), pegged=(0, 0)):
    """A payoff to pone, or (seat, what it knows, the tree after each rank that it may lay).

    `pays` gives the payoff for each seat's pegging, or None while the play goes on.
    """
    if (paid := pays(pegged, not hands[0] and not hands[1])) is not None:
        return paid
    if not fitting(pile, hands[seat]):
        return grow(hands, pays, pile, 1 - seat, (*seen, "go"), pegged)
    trees = []
    for rank in sorted({*fitting(pile, hands[seat])}):
        left, laid, now = [list(hand) for hand in hands], [*pile, rank], [*pegged]
        left[seat].remove(rank)
        is_last = not fitting(laid, left[0] + left[1])
        now[seat] += lay_points(laid) + (is_last and sum(map(value, laid)) != 31)
        news = (*seen, rank, "restart") if is_last else (*seen, rank)
        trees.append(grow(left, pays, [] if is_last else laid, 1 - seat, news, now))
    return (seat, (seat, tuple(hands[seat]), seen), trees) if len(trees) > 1 else trees[0]


def deals(weights, pays, starter=None):
    """(chance, tree) for each pair of keeps. `pays` takes them first."""
    found, pack = [], [4 - (rank == starter) for rank in range(13)]
    for pone, dealer in product(*weights):
        first, second = Counter(pone), Counter(dealer)
        ways = prod(comb(n, first[r]) * comb(n - first[r], second[r]) for r, n in enumerate(pack))
        if ways:
            found.append((ways * weights[0][pone] * weights[1][dealer], (pone, dealer)))
    total = sum(weight for weight, _ in found)
    return [(weight / total, grow(hands, partial(pays, hands))) for weight, hands in found]


def shares(table, known, size):
    weights = table.get(known, ())
    return [weight / sum(weights) for weight in weights] if any(weights) else [1 / size] * size


def solve(games, iterations):
    """The average strategy of CFR+, as weights by what a seat knows."""
    regrets, average = {}, {}

    def walk(tree, learner, reach, own, gains, weight):
        if not isinstance(tree, tuple):
            return -tree if learner else tree
        seat, known, trees = tree
        mix = shares(regrets, known, len(trees))
        if seat != learner:
            return sum(
                share * walk(after, learner, reach * share, own, gains, weight)
                for share, after in zip(mix, trees, strict=True)
            )
        values = [
            walk(after, learner, reach, own * share, gains, weight)
            for share, after in zip(mix, trees, strict=True)
        ]
        mean = sum(share * worth for share, worth in zip(mix, values, strict=True))
        for option, worth in enumerate(values):
            gains.setdefault(known, [0] * len(mix))[option] += reach * (worth - mean)
            average.setdefault(known, [0] * len(mix))[option] += weight * own * mix[option]
        return mean

    for iteration, learner in product(range(1, iterations + 1), (0, 1)):
        gains = {}
        for chance, tree in games:
            walk(tree, learner, chance, 1, gains, iteration**2)
        for known, gained in gains.items():
            before = regrets.get(known, [0] * len(gained))
            regrets[known] = [max(0, a + b) for a, b in zip(before, gained, strict=True)]
    return average


def best_response(games, responder, strategy):
    """What pone gets when that seat responds best."""
    total, choices = 0, defaultdict(list)
    waiting = list(games)
    while waiting:
        reach, tree = waiting.pop()
        if not isinstance(tree, tuple):
            total += reach * tree
        elif tree[0] == responder:
            choices[tree[1]].append((reach, tree[2]))
        else:
            mix = shares(strategy, tree[1], len(tree[2]))
            waiting += [(reach * share, after) for share, after in zip(mix, tree[2], strict=True)]
    for alike in choices.values():
        total += (min if responder else max)(
            best_response([(reach, trees[option]) for reach, trees in alike], responder, strategy)
            for option in range(len(alike[0][1]))
        )
    return total
