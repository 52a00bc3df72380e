import numpy as np
import pytest

import crib
from crib import _core
from crib._hard_model import read_tables
from crib._training import __main__ as command
from crib._training import chances, habits, tables, work


def test_the_layout_matches_the_core():
    assert tables.LEARNT.itemsize == _core.LEARNT_SIZE


def test_practice_learns_not_to_lead_a_five_and_not_to_give_fives_away():
    learnt, memory = habits.knowing_nothing(), np.zeros((2, tables.PILES, tables.RESTS))
    for step in range(2):
        habits.practise(learnt, memory, step, 300_000)
    leads = learnt["lay_worth"].reshape(2, 32, 13, 9, -1)[1, :, :, 0, -455:].mean(axis=-1)
    assert leads[5, 4] < leads[4, 3]
    assert learnt["pair_worth"][0].argmin() == 4 * 5 // 2 + 4


def test_a_tally_does_not_depend_on_the_threads(monkeypatch):
    learnt, tallies = tables.unpack(read_tables()), []
    for threads in (1, 3):
        monkeypatch.setattr(work, "check_workers", lambda _, threads=threads: threads)
        tallies.append(chances.follow_habits(learnt, 0, 600_000))
    assert tallies[0].tobytes() == tallies[1].tobytes()
    wins = chances.solve(tallies[0], np.zeros((2, chances.REGIONS, chances.REGIONS)))
    assert wins[0, 0] == pytest.approx(crib.odds((0, 0), dealer=True), abs=0.005)


def test_an_interrupted_run_resumes_to_the_same_tables(tmp_path, monkeypatch):
    def steps(training):
        return [(training.practise, 2e4)] * 2 + [(training.follow_habits, 2e4)]

    def train(name):
        paths = ["--progress", str(tmp_path / f"{name}.npz"), "--output", str(tmp_path / name)]
        monkeypatch.setattr("sys.argv", ["train", *paths])
        command.main()
        return read_tables(str(tmp_path / name))

    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr(command.Training, "steps", steps)
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(chances, "follow_habits", interrupt)
        train("resumed")
    whole = train("whole")
    monkeypatch.setattr(habits, "practise", interrupt)
    assert train("resumed") == whole
