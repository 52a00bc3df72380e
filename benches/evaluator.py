"""Measures the evaluator: its belief, its efforts, its switches, and its errors in solved games."""

import argparse
import json
import random
import time
from collections import defaultdict
from itertools import count, islice, pairwise, product
from math import log, sqrt
from pathlib import Path
from statistics import fmean, stdev

import crib
from crib._oracle import chances

SOLVED = Path(__file__).resolve().parents[1] / "tests/cases/endgame"
STYLES = ("hard", "oneply", "medium", "easy", "random")


def step(game, player):
    view = game.view(game.turn)
    game.move(player.discard(view) if game.phase == "discard" else player.play(view))


def first_deals(rng, other, least, most=120):
    """Hard's turns against another player, each with the game and the two players."""
    while True:
        seed, scores = rng.getrandbits(53), [rng.randint(least, most) for _ in range(2)]
        game = crib.Game(seed, scores=scores)
        dealer, players = game.dealer, [crib.player(name, seed=seed) for name in ("hard", other)]
        while game.winner is None and game.dealer == dealer:
            if game.turn == 0:
                yield game.view(0), game, players
            step(game, players[game.turn])


def turns(rng, least, hidden):
    """Real choices against that many hidden cards, or with None throws, against each style."""
    for number in count():
        for view, _, _ in first_deals(rng, STYLES[number % len(STYLES)], least):
            is_lay = len({card.rank for card in view.legal}) > 1 and view.opponent_cards == hidden
            if is_lay or (hidden is None and view.starter is None):
                yield view
                break


def even_guess(view, option):
    seen = [card.rank for card in {*view.kept, *view.threw, view.starter, *view.played}]
    cards = [(4 - seen.count(one.rank), one.win) for one in option.against]
    return sum(n * win for n, win in cards) / sum(n for n, _ in cards)


def last_cards(rng, other, opponent):
    """The chance quoted, the even guess, and what then happened."""
    for view, game, players in first_deals(rng, other, 104, 119):
        if (view.opponent_cards, len(view.hand), len({c.rank for c in view.legal})) == (1, 2, 2):
            options = crib.advise(view, opponent=opponent, explain=True).options
            guesses = [even_guess(view, option) for option in options]
            if any(0.1 < guess < 0.9 for guess in guesses):
                rest = game.copy()
                rest.move(options[0].cards)
                while rest.winner is None:
                    step(rest, players[rest.turn])
                yield options[0].win, guesses[0], rest.winner == 0


def log_loss(chance, won):
    return -log(min(max(chance if won else 1 - chance, 0.001), 0.999))


def last_card(rng, size):
    print("| model | against | log loss | the even guess | called 99% sure | of those, wrong |")
    for opponent, others in {"person": STYLES, "hard": STYLES[:2]}.items():
        for other in others:
            found = list(islice(last_cards(rng, other, opponent), size))
            losses = [log_loss(chance, won) for chance, _, won in found]
            wrong = [(p > 0.5) != won for p, _, won in found if not 0.01 < p < 0.99]
            print(
                f"| {opponent} | {other} | {fmean(losses):.2f} "
                f"± {1.96 * stdev(losses) / sqrt(size):.2f} "
                f"| {fmean(log_loss(guess, won) for _, guess, won in found):.2f} "
                f"| {len(wrong)} | {sum(wrong)} |",
                flush=True,
            )


def spread(errors):
    """The root mean square and the worst, in percentage points."""
    return f"{100 * sqrt(fmean(e * e for e in errors)):.1f}, {100 * max(map(abs, errors)):.1f}"


def wins(view, **asked):
    return {o.cards: o.win for o in crib.advise(view, samples=1, **asked).options}


def efforts(rng, size):
    print("| choice | effort | from deep | its star loses | ms, mean and most |")
    for hidden in (None, 4, 3, 2, 1):
        errors, losses, seconds = defaultdict(list), defaultdict(list), defaultdict(list)
        for view in islice(turns(rng, 100, hidden), size // 4 if hidden is None else size):
            found = {}
            for effort in ("deep", "normal", "quick"):
                began = time.perf_counter()
                found[effort] = wins(view, effort=effort)
                seconds[effort].append(time.perf_counter() - began)
                star = next(iter(found[effort]))
                errors[effort].append(found[effort][star] - found["deep"][star])
                losses[effort].append(max(found["deep"].values()) - found["deep"][star])
        for effort, took in seconds.items():
            print(
                f"| {hidden or 'throw'} | {effort} | {spread(errors[effort])} "
                f"| {100 * fmean(losses[effort]):.2f}, {100 * max(losses[effort]):.1f} "
                f"| {1e3 * fmean(took):.1f}, {1e3 * max(took):.1f} |",
                flush=True,
            )


def switches(rng, size):
    """What a hole is worth at a switch, less the mean of the holes on either side."""
    for name, hidden, needs in (("throw", None, 30), ("lay", 3, 60), ("lay", 3, 45)):
        for opponent in ("person", "hard"):
            jumps = []
            for view in islice(turns(rng, 0, hidden), size):
                theirs = needs + 2 + rng.randrange(8)
                chance = [
                    max(wins(view, opponent=opponent, scores=(121 - mine, 121 - theirs)).values())
                    for mine in range(needs + 2, needs - 2, -1)
                ]
                before, at, after = (near - far for far, near in pairwise(chance))
                jumps.append(at - (before + after) / 2)
            print(f"| {name} at {needs} | {opponent} | {spread(jumps)} |", flush=True)


def polls(rng, size):
    """The longest that a search goes without hearing Ctrl-C or a deadline."""
    times = []
    chances.poll = lambda: times.append(time.perf_counter())
    gaps = []
    for hidden in (None, 4, 3):
        for view in islice(turns(rng, 60, hidden), size):
            times[:] = [time.perf_counter()]
            wins(view, effort="deep")
            gaps += [later - sooner for sooner, later in pairwise([*times, time.perf_counter()])]
    print(f"{len(gaps)} gaps of {1e3 * fmean(gaps):.1f} ms, and {1e3 * max(gaps):.1f} at most.")


def solved_choices(case, effort):
    """For the throw and any lead: the star's chance as quoted and as solved, and the best."""
    hand, keeps = [crib.Card(card) for card in case["hand"].split()], case["keeps"]
    asked = {"scores": case["scores"], "opponent": "hard", "effort": effort, "exact": True}
    cheap = {"effort": "quick"} if effort == "deep" else {}  # a deep throw solves nothing
    throws = crib.advise_discard(hand, case["dealer"], **asked | cheap).options
    true = {o.cards: keeps["".join(str(c)[0] for c in hand if c not in o.cards)] for o in throws}
    if not cheap:
        yield "throws", throws[0].win, true[throws[0].cards], max(true.values())
    if leads := case.get("leads"):
        known = {"threw": max(true, key=true.get), "starter": case["starter"]}
        best = crib.advise_play(hand, dealer=False, **known, **asked).options[0]
        yield "leads", best.win, leads[str(best.cards[0])[0]], max(leads.values())


def solved(_, size):
    print("| choice | effort | scores | cases | error | mean error | the star loses |")
    found = defaultdict(list)
    for path, effort in product(sorted(SOLVED.glob("*.jsonl")), ("quick", "normal", "deep")):
        for line in path.read_text().splitlines()[1 : size + 1]:
            for name, quoted, true, best in solved_choices(json.loads(line), effort):
                for scores in (path.stem, "all"):
                    found[name, effort, scores].append((quoted - true, best - true))
    for labels, pairs in sorted(found.items()):
        errors, losses = zip(*pairs, strict=True)
        print(
            f"| {' | '.join(labels)} | {len(pairs)} | {spread(errors)} "
            f"| {100 * fmean(errors):+.1f} | {100 * fmean(losses):.2f} |"
        )


if __name__ == "__main__":
    parts = {part.__name__: part for part in (last_card, efforts, switches, polls, solved)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=parts)
    parser.add_argument("size", type=int, help="positions for each row")
    parser.add_argument("--seed", type=int, default=2040)
    arguments = parser.parse_args()
    parts[arguments.part](random.Random(arguments.seed), arguments.size)
