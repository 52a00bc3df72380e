"""`crib.Games` when it is copied, interrupted or forked."""

import os
import pickle
import signal

import pytest

import crib


def step(games):
    return games.step(games.legal.argmax(1)).tolist(), games.observe().tolist(), [*games.seeds]


@pytest.mark.parametrize("opponent", [None, "random", "hard"])
def test_a_pickle_at_any_step_goes_on_alike(opponent):
    games = crib.Games(8, 1, opponent=opponent, target=61, scores=(3, 10))
    for _ in range(90):
        copied = pickle.loads(pickle.dumps(games))
        assert step(copied) == step(games)


def test_a_pickle_of_format_1_goes_on_alike():
    games, copied = crib.Games(8, 1, opponent="medium"), object.__new__(crib.Games)
    for _ in range(20):
        step(games)
    terms = {"size": 8, "seed": 1, "opponent": "medium", "target": 121}
    copied.__setstate__(games.__getstate__() | {"format": 1, "terms": terms})
    assert step(copied) == step(games)


def test_a_pickle_of_a_format_to_come_is_refused():
    games = crib.Games(1, 1)
    with pytest.raises(crib.CribError, match="a later release"):
        games.__setstate__(games.__getstate__() | {"format": 3})


@pytest.mark.skipif(not hasattr(signal, "setitimer"), reason="needs a timer signal")
def test_a_step_that_is_interrupted_changes_nothing():
    games = crib.Games(4000, 1, opponent="hard", target=61)
    for _ in range(13):
        games.step(games.legal.argmax(1))
    earlier = signal.signal(signal.SIGALRM, signal.default_int_handler)
    before, cards = games.observe(), games.legal.argmax(1).astype("uint8").tobytes()
    try:
        with pytest.raises(KeyboardInterrupt):
            signal.setitimer(signal.ITIMER_REAL, 0.001)
            games._step(cards)
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, earlier)
    assert (games.observe() == before).all()


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
@pytest.mark.filterwarnings("ignore::DeprecationWarning")
def test_a_fork_does_not_wait_for_its_parents_work():
    games = crib.Games(2, 1)
    with games._lock:
        if not (child := os.fork()):
            signal.alarm(20)
            os._exit(len(games.observe()))
    assert os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]) == 2


def test_a_huge_range_is_refused_unread():
    with pytest.raises(crib.CribError, match="one for each game"):
        crib.Games(2).step([range(10**12)] * 2)
