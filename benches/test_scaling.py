"""Two cores against one, start-up, and memory."""

import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from timing import best_time, random_hands, random_rows, spell

import crib

FIRST_ANSWER = "import crib; crib.advise_discard('5H 5C 6D 7S JH QD', dealer=True{})"
# Without stored bytecode, every start would compile the package again.
ENVIRONMENT = {**os.environ, "PYTHONDONTWRITEBYTECODE": ""}


def test_two_threads_asking_for_advice(fastest, report):
    hands = random_hands(500, 6)

    def ask(_=None):
        for hand in hands:
            crib.advise_discard(hand, dealer=True)

    with ThreadPoolExecutor(2) as pool:
        two = fastest(lambda: list(pool.map(ask, range(2))), rounds=9) / 2
    report("two threads asking, over one", spell(two / 500), best_time(ask, 9) / two, least=1.7)


def test_two_workers_in_a_match(fastest, report):
    def match(workers):
        crib.match("medium", "medium", games=500_000, seed=1, workers=workers)

    two, one = fastest(lambda: match(2), rounds=5), best_time(lambda: match(1))
    report("two match workers, over one", spell(two / 500_000), one / two, least=1.7)


@pytest.mark.parametrize("opponent", ["medium", "unknown"])
def test_batch_advice(opponent, fastest, report):
    hands = random_rows(4000, 6, "uint8")
    each = (
        fastest(lambda: crib.advise_discard_many(hands, dealer=True, opponent=opponent), 3) / 4000
    )
    report(f"batch advice on all cores, {opponent}", spell(each))


@pytest.mark.parametrize(
    ("job", "command", "most"),
    [
        ("import and first answer", [sys.executable, "-c", FIRST_ANSWER.format("")], 3),
        (
            "crib discard from the shell",
            [Path(sys.executable).with_name("crib"), "discard", "5-5-6-7-J-Q", "--dealer"],
            6,
        ),
    ],
    ids=["import", "command"],
)
def test_start_up(job, command, most, fastest, report):
    def run(words):
        subprocess.run(words, check=True, stdout=subprocess.DEVNULL, env=ENVIRONMENT)

    ours = fastest(lambda: run(command), rounds=40)
    bare = best_time(lambda: run([sys.executable, "-c", "pass"]), 40)
    report(f"{job}, over a bare start", spell(ours), ours / bare, most=most)


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
@pytest.mark.parametrize(
    ("job", "code"),
    [
        ("import and first answer", FIRST_ANSWER.format("")),
        ("200,000,000 deals", FIRST_ANSWER.format(", samples=200_000_000")),
        ("2,000,000 games", "import crib; crib.match('medium', 'medium', games=2_000_000)"),
    ],
    ids=["import", "deals", "games"],
)
def test_peak_memory(job, code, report):
    show_status = "; print(open('/proc/self/status').read())"
    status = subprocess.check_output([sys.executable, "-c", code + show_status], text=True)
    megabytes = int(status.split("VmHWM:")[1].split()[0]) / 1024
    report(f"peak memory, {job}", "", megabytes, " MB", most=40)
