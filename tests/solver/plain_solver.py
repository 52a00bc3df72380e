"""The play between a few keeps, solved deal by deal in slow, plain Python."""

from collections import Counter, defaultdict
from itertools import product
from math import comb, prod

from reference import fitting, lay_points, value


def grow(hands, stakes, pile=(), seat=0, seen=(), paid=0):
    """A payoff to pone, or (seat, what it knows, the tree after each rank that it may lay)."""
    if not hands[0] and not hands[1]:
        return paid
    if not fitting(pile, hands[seat]):
        return grow(hands, stakes, pile, 1 - seat, (*seen, "go"), paid)
    trees = []
    for rank in sorted({*fitting(pile, hands[seat])}):
        left, laid = [list(hand) for hand in hands], [*pile, rank]
        left[seat].remove(rank)
        is_last = not fitting(laid, left[0] + left[1])
        points = lay_points(laid) + (is_last and sum(map(value, laid)) != 31)
        pays = paid + points * (-stakes[1] if seat else stakes[0])
        news = (*seen, rank, "restart") if is_last else (*seen, rank)
        trees.append(grow(left, stakes, [] if is_last else laid, 1 - seat, news, pays))
    return (seat, (seat, tuple(hands[seat]), seen), trees) if len(trees) > 1 else trees[0]


def deals(weights, stakes):
    """(chance, tree) for each pair of keeps."""
    found = []
    for pone, dealer in product(*weights):
        first, second = Counter(pone), Counter(dealer)
        ways = prod(comb(4, first[r]) * comb(4 - first[r], second[r]) for r in range(13))
        if ways:
            found.append((ways * weights[0][pone] * weights[1][dealer], (pone, dealer)))
    total = sum(weight for weight, _ in found)
    return [(weight / total, grow(hands, stakes)) for weight, hands in found]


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
