"""What is measured, what it is set against, and its target."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import jobs

from crib import _core

FIRST_ANSWER = "import crib; crib.advise_discard('5H 5C 6D 7S JH QD', dealer=True{})"


class Baseline(NamedTuple):
    title: str
    job: Callable | str  # a string names one of the yardstick's


class Row(NamedTuple):
    name: str
    title: str
    job: Callable
    baseline: Baseline | None = None
    target: float | None = None
    path: str = _core.PATHS[-1]  # the vector instructions


class Part(NamedTuple):
    """A ratio is the baseline's time over crib's, or if `is_cost`, crib's over the baseline's."""

    name: str
    rounds: int
    rows: list[Row]
    is_cost: bool = False
    one_core: bool = True  # then CPU time is measured, and otherwise the time that passes


SCORE, DISCARD, PEGGING, GAME = (
    Baseline(f"yardstick {name}", name) for name in ("score", "discard", "pegging", "game")
)
BARE_START = Baseline("a bare interpreter", partial(jobs.python, code="pass"))


def pairing(first, second, games, workers=1):
    return partial(jobs.match, first=first, second=second, games=games, workers=workers)


QUICK_LABELS = partial(jobs.labels, games=21, workers=1, effort="quick")
ANSWERS = [
    Row("advise", "`advise`, the mean", jobs.advice, DISCARD, 1.5),
    Row("slowest", "`advise`, the slowest", jobs.slowest_advice, DISCARD, 14),
    Row("points", "a lay without scores", jobs.lays_for_points, DISCARD, 0.3),
    Row("review", "a review", jobs.reviews, DISCARD, 110),
    Row("deep", "a `deep` lead, far from the end", jobs.deep_leads, DISCARD, 250),
    Row("expert", "a game of `expert` against `oneply`", pairing("expert", "oneply", 10), DISCARD),
    Row("hard", "a game of `hard` against `oneply`", pairing("hard", "oneply", 100), DISCARD),
    Row("advise_many", "a row of `advise_many`", partial(jobs.labels, workers=1), DISCARD),
    Row("quick", "a row of `advise_many`, at `quick`", QUICK_LABELS, DISCARD),
    Row("read_record", "`read_record`, a game", jobs.records, DISCARD),
]

UNKNOWN = partial(jobs.throws, hands=400, exact=True, opponent="unknown")
KERNELS = [
    Row("uint8", "`score_many`, a `uint8` row", partial(jobs.score_many, dtype="uint8"), SCORE),
    Row("int64", "`score_many`, an `int64` row", partial(jobs.score_many, dtype="int64"), SCORE),
    Row("discard", "a throw, 50,000 deals", jobs.throws, DISCARD),
    Row("discard_exact", "a throw, exact, `medium`", partial(jobs.throws, exact=True), DISCARD),
    Row("discard_unknown", "a throw, exact, `unknown`", UNKNOWN, DISCARD),
    Row("pegging", "a lead, 50,000 deals", jobs.leads, PEGGING),
    Row("pegging_exact", "a lead, exact", partial(jobs.leads, exact=True), PEGGING),
    Row(
        "oneply",
        "a game of `oneply` against `medium`",
        pairing("oneply", "medium", 10_000),
        GAME,
    ),
    Row("medium", "a game of `medium` against `medium`", pairing("medium", "medium", 10_000), GAME),
]

PATHS = [
    row._replace(name=f"{path}-{row.name}", title=f"{row.title} ({path})", target=None, path=path)
    for path in _core.PATHS[-2::-1]
    for row in KERNELS
    if row.baseline is not GAME  # the match loop has one path
]

SCORER = Baseline("`cribbage-scorer`", jobs.cribbage_scorer)
THEIR_GAME = Baseline("OpenSpiel", jobs.open_spiel_games)
THEIR_MOVE = Baseline("OpenSpiel", jobs.open_spiel_decisions)
PEERS = [
    Row("score", "`crib.score`, a call", jobs.score, SCORER),
    Row("move", "a random game by `game.move`", jobs.move_by_move, THEIR_GAME, 1.3),
    Row("games", "`crib.Games`, a throw or a lay", jobs.many_games, THEIR_MOVE, 20),
]


def on_two_cores(name, title, job, option):
    alone = Baseline("one core", partial(job, **{option: 1}))
    return Row(name, title, partial(job, **{option: 2}), alone, 1.7)


CORES = [
    on_two_cores("threads", "two threads asking, a throw", jobs.throws_on_threads, "threads"),
    on_two_cores("match", "a match, a game", pairing("oneply", "medium", 50_000), "workers"),
    on_two_cores("advise_many", "a row of `advise_many`", jobs.labels, "workers"),
    *(
        Row(
            name,
            f"`advise_discard_many`, a hand, `{name}`",
            partial(jobs.many_throws, hands=hands, opponent=name),
        )
        for name, hands in (("medium", 512), ("unknown", 8192))
    ),
]

THROW = "discard {} {} {} {} {} {} --dealer"
LEAD = "peg {} {} {} {} --threw {} {} --starter {} --pone"
FIRST = partial(jobs.python, code=FIRST_ANSWER.format(""))
START = [
    Row("import", "import and a first answer", FIRST, BARE_START),
    *(
        Row(
            f"{words.split()[0]}{flag.replace(' ', '_')}",
            f"`crib {words.split()[0]}{flag}`",
            partial(jobs.shell, words=words + flag),
            BARE_START,
        )
        for flag in ("", " --opponent medium")
        for words in (THROW, LEAD)
    ),
]

PARTS = [
    Part("answers", 5, ANSWERS, is_cost=True),
    Part("kernels", 41, KERNELS),
    Part("paths", 15, PATHS),
    Part("peers", 15, PEERS),
    Part("cores", 15, CORES, one_core=False),
    Part("start", 25, START, is_cost=True, one_core=False),
]
