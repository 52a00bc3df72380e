"""What a program that hosts the library relies on."""

import json
import os
import pickle
import subprocess
import sys
import sysconfig
import textwrap
from pathlib import Path

import pytest

import crib

TESTS = Path(__file__).parent

# Run in a new interpreter, so that each table is first filled under the conditions tested.
WORK = """
import crib

def work(seed):
    hand, known = "5H 5C 6D 7S JH QD", {"threw": "2C 9D", "starter": "8H", "played": "7S"}
    return [
        crib.match(("hard", "oneply", "easy")[seed % 3], "medium", games=4, seed=seed, workers=2),
        crib.advise_discard(hand, dealer=seed % 2 == 1, exact=True),
        crib.advise_discard(hand, dealer=seed % 2 == 1, samples=2000, seed=seed),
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


def test_threads_that_race_to_fill_the_tables_get_the_answers_of_one():
    racing = """
        import sys, threading
        from concurrent.futures import ThreadPoolExecutor
        from kernels import JOBS
        sys.setswitchinterval(1e-5)
        start = threading.Barrier(4)
        def race(job):
            start.wait()
            return job()
        with ThreadPoolExecutor(4) as pool:
            print([job for job in JOBS if list(pool.map(race, [job] * 4)) != [job()] * 4])
    """
    assert run_python(racing, cwd=TESTS) == "[]\n"


def test_objects_that_threads_wrongly_share_crash_nothing():
    sharing = """
        import contextlib, random, sys
        from concurrent.futures import ThreadPoolExecutor
        import crib
        from support import move
        sys.setswitchinterval(1e-5)
        hand, games, game = [0, 1, 2, 3], crib.Games(8, seed=1), crib.Game(1)
        def refill():
            hand[:] = [crib.Card(n) for n in range(random.choice([0, 4, 6, 40]))]
        def restart():
            global game
            if game.phase == "over" or random.random() < 0.01:
                game = crib.Game(counting=random.choice(["auto", "muggins"]), scores=(80, 80))
        uses = [
            refill, restart,
            lambda: [crib.score(hand, 51) for _ in range(20)],
            lambda: crib.advise_discard(hand, True, opponent="unknown", exact=True),
            lambda: games.step(games.legal.argmax(1)),
            lambda: game.discard(hand),
            lambda: [move(game, crib.player("medium")) for _ in range(4)],
            lambda: (game.claim(3), game.muggins(1)),
            lambda: game.muggins(0),
            lambda: (game.copy().events, repr(game.view(0)), games.observe()),
        ]
        def use(seed):
            for function in random.Random(seed).choices(uses, k=3000):
                with contextlib.suppress(Exception):
                    function()
        with ThreadPoolExecutor(4) as pool:
            list(pool.map(use, range(4)))
    """
    run_python(sharing, cwd=TESTS)


@pytest.mark.skipif(not sysconfig.get_config_var("Py_GIL_DISABLED"), reason="needs free threads")
def test_importing_leaves_the_gil_off():
    assert run_python("import sys, crib; print(sys._is_gil_enabled())") == "False\n"


@pytest.mark.skipif(os.name != "posix", reason="needs POSIX threads")
def test_every_kernel_runs_on_a_64_kb_stack():
    """A large frame could step over the one page that guards a thread of Python's own."""
    running = """
        import ctypes, faulthandler, os
        from kernels import JOBS, _core, solving
        faulthandler.enable()
        @ctypes.CFUNCTYPE(None, ctypes.c_void_p)
        def run_all(_):
            for path in reversed(_core.PATHS):
                _core.use_path(path)
                for job in JOBS:
                    job()
            solving()
            print("done")
        system, thread, options = ctypes.CDLL(None), ctypes.c_void_p(), (ctypes.c_long * 32)()
        size = max(64 << 10, os.sysconf("SC_THREAD_STACK_MIN"))
        assert not system.pthread_attr_init(options)
        assert not system.pthread_attr_setstacksize(options, ctypes.c_size_t(size))
        assert not system.pthread_attr_setguardsize(options, ctypes.c_size_t(16 << 20))
        assert not system.pthread_create(ctypes.byref(thread), options, run_all, None)
        assert not system.pthread_join(thread, None)
    """
    assert run_python(running, cwd=TESTS) == "done\n"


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
