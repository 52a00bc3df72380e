"""What a program that hosts the library relies on."""

import json
import os
import pickle
import subprocess
import sys
import textwrap

import pytest

import crib

# Run in a new interpreter, so that each table is first filled under the conditions tested.
WORK = """
import crib

def work(seed):
    hand, known = "5H 5C 6D 7S JH QD", {"threw": "2C 9D", "starter": "8H", "played": "7S"}
    return [
        crib.match(crib._core.PLAYERS[-1 - seed % 3], "medium", games=4, seed=seed, workers=2),
        crib.advise_discard(hand, dealer=seed % 2, exact=True),
        crib.advise_discard(hand, dealer=seed % 2, samples=2000, seed=seed),
        crib.advise_play("4H 5C 6D KS", **known, dealer=True, seed=seed, scores=(100, 105)),
        crib.advise_discard_many([range(seed, seed + 6)], dealer=True).tolist(),
        crib.score_many([range(seed, seed + 5)]).tolist(),
        crib.Game(seed).events,
    ]
"""


def run_python(*parts, **options):
    code = "\n".join(map(textwrap.dedent, parts))
    done = subprocess.run(
        [sys.executable, "-B", "-c", code], capture_output=True, text=True, timeout=300, **options
    )
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout


def test_results_and_errors_pickle():
    names = {}
    exec(WORK, names)
    results = [*names["work"](1), crib.count("5H 5C 5S JD", "5D"), crib.Game(1).view(0)]
    results += [crib.Card("5H"), crib.player("easy", seed=2)]
    for protocol in range(2, pickle.HIGHEST_PROTOCOL + 1):
        copies = pickle.loads(pickle.dumps(results, protocol))
        assert (copies, repr(copies)) == (results, repr(results))
    with pytest.raises(crib.CardError) as raised:
        crib.Card("ZZ")
    assert repr(pickle.loads(pickle.dumps(raised.value))) == repr(raised.value)


def test_many_threads_get_the_answers_of_one():
    racing = """
        import sys
        from concurrent.futures import ThreadPoolExecutor
        sys.setswitchinterval(1e-5)
        with ThreadPoolExecutor(12) as pool:
            together = list(pool.map(work, range(24)))
        print(together == [work(seed) for seed in range(24)])
    """
    assert run_python(WORK, racing) == "True\n"


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
def test_a_forked_child_gets_the_answers_of_its_parent():
    forking = """
        import multiprocessing, warnings
        warnings.simplefilter("ignore", DeprecationWarning)  # NumPy may have started threads
        work(0)
        with multiprocessing.get_context("fork").Pool(2) as pool:
            print(pool.map(work, range(4)) == [work(seed) for seed in range(4)])
    """
    assert run_python(WORK, forking) == "True\n"


def test_importing_changes_nothing_and_loads_nothing_heavy():
    importing = """
        import json, os, random, signal, sys, threading, warnings
        def state():
            return repr([
                dict(os.environ), os.getcwd(), sys.path, sys.stdout, sys.excepthook,
                warnings.filters, threading.enumerate(), signal.getsignal(signal.SIGINT),
                random.getstate(),
            ])
        before = state()
        import crib
        heavy = {"numpy", "rich", "platformdirs", "distributed", "crib.cli"} & set(sys.modules)
        print(json.dumps([state() == before, sorted(heavy)]))
    """
    assert json.loads(run_python(importing)) == [True, []]


def test_the_library_prints_nothing_and_touches_no_data(crib_home):
    watching = """
        import os, sys
        def watch(event, details):
            writes = event == "open" and details[2] & (os.O_WRONLY | os.O_RDWR)
            if writes or event == "os.mkdir" or os.environ["CRIB_HOME"] in str(details[:1]):
                print(event, details)
        sys.addaudithook(watch)
    """
    using = """
        work(0), [getattr(crib, name) for name in crib.__all__]
        print(*{"crib.cli", "platformdirs", "rich"} & set(sys.modules), end="")
    """
    assert run_python(watching, WORK, using) == ""
    assert not crib_home.exists()
