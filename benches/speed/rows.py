"""What is measured, what it is set against, and its target."""

import sys
from typing import NamedTuple

from crib import _core

FIRST_ANSWER = "import crib; crib.advise_discard('5H 5C 6D 7S JH QD', dealer=True{}).options[0]"


class Job(NamedTuple):
    """A function of jobs.py and its options."""

    name: str
    options: dict
    path: str = ""  # the vector instructions, unless they are the widest


class Baseline(NamedTuple):
    title: str
    job: Job | str | None = None  # a string names one of the yardstick's


class Row(NamedTuple):
    """Its ratio is the baseline's time over crib's, or with `most` crib's over the baseline's.

    With no baseline, `most` bounds the figure itself.
    """

    title: str
    job: Job
    baseline: Baseline | None = None
    least: float | None = None
    most: float | None = None


class Part(NamedTuple):
    title: str
    rounds: int
    rows: list[Row]
    one_core: bool = True
    in_megabytes: bool = False


def job(name, **options):
    return Job(name, options)


SCORE, DISCARD, PEGGING, GAME = (
    Baseline(f"yardstick {name}", name) for name in ("score", "discard", "pegging", "game")
)
OTHER_COMMIT = Baseline("the other commit")
BARE_START = Baseline("a bare interpreter", job("python", code="pass"))
LEAD = job("advice", on="lead")

KERNELS = [
    Row("`score_many`, a `uint8` row", job("score_many", dtype="uint8"), SCORE, 4),
    Row("`score_many`, an `int64` row", job("score_many", dtype="int64"), SCORE, 1),
    Row("discard, 50,000 deals", job("advice", on="throw"), DISCARD, 6),
    Row("discard, exact, `medium`", job("advice", on="throw", exact=True), DISCARD, 8),
    Row(
        "discard, exact, `unknown`",
        job("advice", on="throw", hands=400, exact=True, opponent="unknown"),
        DISCARD,
        100,
    ),
    Row("pegging, 50,000 deals", LEAD, PEGGING, 8),
    Row("pegging, exact", job("advice", on="lead", exact=True), PEGGING, 13),
    Row(
        "`medium` against `medium`, a game",
        job("match", first="medium", second="medium", games=50_000),
        GAME,
        3,
    ),
]

PATHS = [
    Row(f"{row.title} ({path})", row.job._replace(path=path), row.baseline, 1)
    for path in _core.PATHS[-2::-1]
    for row in KERNELS
]

PYTHON = [
    Row(
        "`crib.score`, a call",
        job("score"),
        Baseline("`cribbage-scorer`", job("cribbage_scorer")),
    ),
    Row(
        "`crib.Game`, a random game move by move",
        job("move_by_move"),
        Baseline("OpenSpiel, a game", job("open_spiel_games")),
        1.5,
    ),
    Row(
        "`crib.Games`, a throw or a lay",
        job("many_games"),
        Baseline("OpenSpiel, a throw or a lay", job("open_spiel_decisions")),
        20,
    ),
]

SLOWEST = [
    *(
        Row(
            f"slowest explained answer, `hard`, {when}",
            job("slowest", search=name),
            DISCARD,
            most=100,
        )
        for name, when in (
            ("no scores", "no scores"),
            ("early", "scores to 95"),
            ("endgame", "scores from 96"),
        )
    ),
    Row(
        "slowest pegging answer, `medium`",
        job("slowest", search="pegging", times=20),
        Baseline("the mean lead", LEAD),
        most=2,
    ),
    Row("slowest decision by `hard`", job("slowest", search="decisions"), most=0.05),
    Row(
        "`hard` against `oneply`, a game",
        job("match", first="hard", second="oneply", games=20),
        most=0.01,
    ),
]

MEDIUMS = {"first": "medium", "second": "medium", "games": 200_000}
CORES = [
    Row(
        "two threads asking, an answer",
        job("advice_on_threads", threads=2),
        Baseline("one thread", job("advice_on_threads", threads=1)),
        1.7,
    ),
    Row(
        "two match workers, a game",
        job("match", **MEDIUMS, workers=2),
        Baseline("one worker", job("match", **MEDIUMS, workers=1)),
        1.7,
    ),
    *(
        Row(
            f"`advise_discard_many`, a random hand, `{opponent}`",
            job("batch_advice", hands=hands, opponent=opponent),
        )
        for opponent, hands in (("medium", 512), ("unknown", 8192))
    ),
]

THROW = "discard {} {} {} {} {} {} --dealer"
START = [
    Row(
        "import and a first answer", job("python", code=FIRST_ANSWER.format("")), BARE_START, most=3
    ),
    Row("`crib discard`", job("shell", words=THROW), BARE_START, most=6),
    Row(
        "`crib discard --opponent hard`",
        job("shell", words=f"{THROW} --opponent hard"),
        OTHER_COMMIT,
        most=2,
    ),
    Row(
        "`crib peg --opponent hard`, a lead",
        job("shell", words="peg {} {} {} {} --threw {} {} --starter {} --pone --opponent hard"),
        OTHER_COMMIT,
        most=2,
    ),
]

MEMORY = [
    Row(title, job("peak_memory", code=code), most=40)
    for title, code in (
        ("import and a first answer", FIRST_ANSWER.format("")),
        ("200,000,000 deals", FIRST_ANSWER.format(", samples=200_000_000")),
        ("2,000,000 games", "import crib; crib.match('medium', 'medium', games=2_000_000)"),
    )
]

PARTS = {
    "kernels": Part(f"One core against the yardstick ({_core.PATHS[-1]})", 41, KERNELS),
    "paths": Part("Narrower vector instructions", 15, PATHS),
    "python": Part("Beside other programs", 25, PYTHON),
    "slowest": Part("The slowest answers", 11, SLOWEST),
    "cores": Part("More than one core", 15, CORES, one_core=False),
    "start": Part("A new process", 25, START, one_core=False),
}
if sys.platform == "linux":
    PARTS["memory"] = Part("Peak memory", 1, MEMORY, one_core=False, in_megabytes=True)
