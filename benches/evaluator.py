"""Measures the evaluator's chances, in percentage points of winning."""

import json
import time
from collections import defaultdict
from itertools import islice, pairwise, product
from math import log
from pathlib import Path
from statistics import fmean

from sampling import (
    STYLES,
    first_deals,
    mean_and_margin,
    rest_of_deal,
    row,
    run_one_of,
    spread,
    step,
    turns,
    wins,
)

import crib

SOLVED = Path(__file__).resolve().parents[1] / "tests/cases/endgame"
LATE_SCORES = (
    *((120, 120), (120, 118), (119, 119), (118, 118), (116, 116)),
    *((111, 117), (114, 110), (108, 112), (105, 105), (100, 100)),
)


def solved_choices(case, effort):
    """For the throw and any lead: the star's chance as quoted and as solved, and the best."""
    hand, keeps = [crib.Card(card) for card in case["hand"].split()], case["keeps"]
    asked = {"scores": case["scores"], "effort": effort}
    throws = crib.advise_discard(hand, case["dealer"], **asked).options
    true = {o.cards: keeps["".join(str(c)[0] for c in hand if c not in o.cards)] for o in throws}
    yield "throws", throws[0].win, true[throws[0].cards], max(true.values())
    if leads := case.get("leads"):
        known = {"threw": max(true, key=true.get), "starter": case["starter"]}
        best = crib.advise_play(hand, dealer=False, **known, **asked).options[0]
        yield "leads", best.win, leads[str(best.cards[0])[0]], max(leads.values())


def solved(_, size, *efforts):
    """The star against an independent solver's values, at the efforts named or at normal."""
    row("choice", "effort", "scores", "cases", "root mean square", "worst", "mean", "star loses")
    found = defaultdict(list)
    for path, effort in product(sorted(SOLVED.glob("*.jsonl")), efforts or ["normal"]):
        for line in path.read_text().splitlines()[1 : size + 1]:
            for name, quoted, true, best in solved_choices(json.loads(line), effort):
                for scores in (path.stem, "all"):
                    found[name, effort, scores].append((quoted - true, best - true))
    for labels, pairs in sorted(found.items()):
        errors, losses = zip(*pairs, strict=True)
        means = f"{100 * fmean(errors):+.1f}", f"{100 * fmean(losses):.2f}"
        row(*labels, len(pairs), spread(errors), *means)


def levels(rng, size):
    """The mean chance of the starred throw, and of the starred lead, less `crib odds`."""
    row("scores", "pone's throw", "the dealer's throw", "the lead")
    for scores in LATE_SCORES:
        found, odds = ([], [], []), crib.odds(scores, dealer=False)
        for number in range(size):
            game = crib.Game(rng.getrandbits(53), dealer=1, scores=scores)
            found[0].append(max(wins(game.view(0)).values()) - odds)
            found[1].append(max(wins(game.view(1)).values()) - (1 - odds))
            if number % 4 == 0:  # leads are far dearer
                for _ in range(2):
                    step(game, crib.player("hard", seed=number))
                is_over = game.winner is not None  # by his heels
                found[2].append((0 if is_over else max(wins(game.view(0)).values())) - odds)
        row("-".join(map(str, scores)), *map(mean_and_margin, found))


def steps(rng, size):
    """The most that a point for the opponent raises a throw's chance: from 90, and anywhere."""
    for name, theirs in (("from 90", lambda: 90), ("anywhere", lambda: rng.randrange(120))):
        rises = []
        for view in islice(turns(rng, None, 0), size):
            mine, before = rng.randint(70, 120), theirs()
            one, other = (wins(view, scores=(mine, score)) for score in (before, before + 1))
            rises.append(max(other[cards] - one[cards] for cards in one))
        row(
            name, f"{100 * max(rises):.2f}", f"{fmean(rise > 0.005 for rise in rises):.2%} over 0.5"
        )


def luck(rng, size):
    """The luck of the hidden cards, in reviews of one deal of hard's from 100-100."""
    found = []
    for _ in range(size):
        game = crib.Game(rng.getrandbits(53), scores=(100, 100))
        for _ in rest_of_deal(game, [crib.player("hard", seed=rng.getrandbits(53))] * 2):
            pass
        found.append(crib.review(game, workers=1).deals[0].account.hidden)
    row(size, mean_and_margin(found))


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
    """The belief alone: the chance quoted against one hidden card, and what then happened."""
    row("model", "against", "log loss", "the even guess", "called 99% sure", "of those, wrong")
    for opponent, others in {"person": STYLES, "hard": STYLES[:2]}.items():
        for other in others:
            found = list(islice(last_cards(rng, other, opponent), size))
            losses = mean_and_margin([log_loss(chance, won) for chance, _, won in found], 1)
            even = fmean(log_loss(guess, won) for _, guess, won in found)
            wrong = [(p > 0.5) != won for p, _, won in found if not 0.01 < p < 0.99]
            row(opponent, other, losses[1:], f"{even:.2f}", len(wrong), sum(wrong))


def efforts(rng, size, effort="quick", better="normal", least="100", most="120"):
    """One effort against a better one (quick and normal), at scores in a range (100 to 120)."""
    row("hidden cards", "root mean square", "worst", "star loses", "at worst", "ms", "ms, better")
    for hidden in (None, 4, 3, 2, 1):
        errors, losses, seconds = [], [], defaultdict(float)
        for view in islice(turns(rng, hidden, int(least), int(most)), size):
            found = {}
            for one in (effort, better):
                began = time.process_time()
                found[one] = wins(view, effort=one)
                seconds[one] += time.process_time() - began
            star = next(iter(found[effort]))
            errors.append(found[effort][star] - found[better][star])
            losses.append(max(found[better].values()) - found[better][star])
        lost = f"{100 * fmean(losses):.2f}", f"{100 * max(losses):.1f}"
        times = (f"{1e3 * whole / size:.2f}" for whole in seconds.values())
        row(hidden or "a throw", spread(errors), *lost, *times)


def switches(rng, size):
    """What the leader's hole is worth to a lay, less the mean of the holes on either side."""
    row("the leader needs", "root mean square", "worst")
    for needs in (60, 45):
        jumps = []
        for view in islice(turns(rng, 3, 0), size):
            theirs = needs + 2 + rng.randrange(8)
            chance = [
                max(wins(view, scores=(121 - mine, 121 - theirs)).values())
                for mine in range(needs + 2, needs - 2, -1)
            ]
            before, at, after = (near - far for far, near in pairwise(chance))
            jumps.append(at - (before + after) / 2)
        row(needs, spread(jumps))


def deadlines(rng, size):
    """How long after its deadline a deep search answers."""
    late = []
    for hidden in (None, 4):
        for view in islice(turns(rng, hidden, 100, 112), size):
            began, seconds = time.perf_counter(), rng.uniform(0.05, 0.2)
            if crib.advise(view, effort="deep", seconds=seconds).effort != "deep":
                late.append(time.perf_counter() - began - seconds)
    row(f"{len(late)} searches", f"{1e3 * fmean(late):.1f} ms", f"{1e3 * max(late):.1f} at most")


if __name__ == "__main__":
    run_one_of(__doc__, solved, levels, steps, luck, last_card, efforts, switches, deadlines)
