"""One core against the yardstick, through the Python API. Figures are its time over ours."""

import itertools

import numpy as np
import pytest
from timing import best_time, random_hands, random_rows, spell

import crib
from crib import _core
from crib._oracle.views import advise_view

WIDEST = _core.PATHS[-1]
HANDS = random_hands(20, 7)
SEEDS = itertools.count()


def discards(**options):
    for hand in HANDS:
        crib.advise_discard(hand[:6], dealer=hand[6] % 2 == 0, seed=next(SEEDS), **options)


def leads(**options):
    for hand in HANDS:
        known = {"threw": hand[4:6], "starter": hand[6]}
        crib.advise_play(hand[:4], dealer=False, seed=next(SEEDS), **known, **options)


@pytest.mark.parametrize("dtype", ["uint8", "int64"])
def test_score_many(path, dtype, yardstick, fastest, report):
    rows = random_rows(1_000_000, 5, dtype)
    each = fastest(lambda: crib.score_many(rows)) / len(rows)
    target = 3 if path == WIDEST else None
    report(f"score_many, {dtype} ({path})", spell(each), yardstick["score_ns"] / each, least=target)


@pytest.mark.parametrize(
    ("job", "queries", "options", "baseline", "target"),
    [
        ("discard, 50,000 deals", discards, {}, "discard_ms", 4),
        ("discard, exact, medium", discards, {"exact": True}, "discard_ms", 3),
        (
            "discard, exact, unknown",
            discards,
            {"exact": True, "opponent": "unknown"},
            "discard_ms",
            40,
        ),
        ("pegging, 50,000 deals", leads, {}, "peg_ms", 3),
        ("pegging, exact", leads, {"exact": True}, "peg_ms", 5),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_oracle(path, job, queries, options, baseline, target, yardstick, fastest, report):
    each = fastest(lambda: queries(**options)) / len(HANDS)
    least = target if path == WIDEST else 1
    report(f"{job} ({path})", spell(each), yardstick[baseline] / each, least=least)


def test_medium_against_medium(yardstick, fastest, report):
    def match():
        crib.match("medium", "medium", games=100_000, seed=next(SEEDS), workers=1)

    each = fastest(match, rounds=7) / 100_000
    report("medium against medium", spell(each), yardstick["game_us"] / each, least=1.5)


def test_one_score(fastest, report):
    hands = [(hand[:4], hand[4]) for hand in random_hands(10_000, 5)]

    def score_each():
        for four, starter in hands:
            crib.score(four, starter)

    each = fastest(score_each) / len(hands)
    report("one crib.score call", spell(each), each * 1e9, " ns", most=250)


def views_of(first, second, games):
    for seed in range(games):
        game, players = crib.Game(seed), (crib.player(first), crib.player(second))
        while game.phase != "over":
            view, player = game.view(game.turn), players[game.turn]
            yield view
            game.play(player.play(view)) if view.legal else game.discard(player.discard(view))


def test_worst_pegging_query(fastest, report):
    def ask(view):
        return advise_view(view, scores=None, seed=next(SEEDS))

    views = [view for view in views_of("random", "medium", 60) if view.legal]
    times = [best_time(lambda view=view: ask(view), 3) for view in views]
    fitted = [ask(view).fitted for view in views]
    # The slowest few are timed again, since a slow time may be the machine's doing.
    worst = max(best_time(lambda n=n: ask(views[n]), 20) for n in np.argsort(times)[-20:])
    lead = fastest(leads) / len(HANDS)
    job = f"worst of {len(views):,} pegging queries, over the mean lead"
    report(job, spell(worst), worst / lead, most=2)
    rarest = int(np.argmin(fitted))
    report(f"the one where fewest deals fit ({fitted[rarest]:.2%})", spell(times[rarest]))


def test_hard(fastest, report):
    hard = crib.player("hard")
    views = list(views_of("hard", "oneply", 30))
    slowest = max(
        best_time(lambda view=view: hard.play(view) if view.legal else hard.discard(view), 2)
        for view in views
    )
    each = (
        fastest(lambda: crib.match("hard", "oneply", games=400, seed=1, workers=1), rounds=3) / 400
    )
    report("hard against oneply", spell(each), 1 / each, " games/s", least=100)
    report(
        f"hard's slowest of {len(views):,} decisions", spell(slowest), slowest * 1e3, " ms", most=50
    )
