import json
import shlex
import shutil
import signal
import subprocess
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

import pytest
from bots import Lowest, Observer
from support import needs_process_pools, untimed

import crib
from crib.cli.main import main

HERE = Path(__file__).parent
posix = pytest.mark.skipif(sys.platform == "win32", reason="needs signals and process groups")


def command(*words):
    join = subprocess.list2cmdline if sys.platform == "win32" else shlex.join
    return join(map(str, words))


@pytest.fixture
def logs(tmp_path):
    (folder := tmp_path / "a folder; $HOME").mkdir()
    return folder


@pytest.fixture
def program(logs):
    return lambda *fault: command(sys.executable, "-S", HERE / "program.py", logs, *fault)


def unnamed(result):
    return untimed({**result, "first": {**result["first"], "name": None}})


def as_lowest_plays(games):
    return unnamed(crib.match(Lowest(), "easy", games, seed=3).as_dict())


def all_have_ended(logs):
    psutil = pytest.importorskip("psutil")

    def is_running(log):
        try:
            return psutil.Process(int(log.name)).status() != psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return False

    for _ in range(200):  # a program's children die a moment after it
        if not any(map(is_running, logs.iterdir())):
            return any(logs.iterdir())
        time.sleep(0.01)
    return False


@pytest.mark.parametrize(("workers", "style"), [(1, "windows"), (3, "plain")])
def test_a_program_plays_as_its_python_twin_with_a_process_a_worker(program, logs, workers, style):
    result = crib.match(crib.Program(program(style)), "easy", 12, seed=3, workers=workers)
    assert unnamed(result.as_dict()) == as_lowest_plays(12)
    assert len(list(logs.iterdir())) == workers
    assert all_have_ended(logs)


@needs_process_pools
def test_a_program_plays_in_other_processes(program, logs):
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        result = crib.match(crib.Program(program()), "easy", 6, seed=3, executor=pool)
        assert all_have_ended(logs)
    assert unnamed(result.as_dict()) == as_lowest_plays(6)


def test_a_program_gets_its_seats_events_and_views(program, logs):
    crib.match("easy", crib.Program(program()), 2, seed=3, workers=1)
    crib.match("easy", twin := Observer(), 2, seed=3)
    told = []
    for query in map(json.loads, next(logs.iterdir()).read_text("utf-8").splitlines()):
        assert query["seat"] == 1
        told += query["events"] + [query["view"]] * bool(query["view"]["starter"])
    assert len(told) > 300
    assert told == [seen.as_dict() for seen in twin.seen[: len(told)]]


def test_the_engine_plays_as_the_player_that_it_is_told_to_be_with_each_games_seed():
    class Inside:
        def new_game(self, seed):
            self.player = crib.player("easy", seed=seed)

        def discard(self, view):
            return self.player.discard(view)

        def play(self, view):
            return self.player.play(view)

    engine = crib.Program(command(sys.executable, "-m", "crib", "engine", "--player", "easy"))
    results = [crib.match(one, "easy", 10, seed=3, workers=1) for one in (engine, Inside())]
    assert unnamed(results[0].as_dict()) == unnamed(results[1].as_dict())


@pytest.mark.skipif(not shutil.which("cc"), reason="needs a C compiler")
def test_the_bot_in_c_beats_random(tmp_path):
    source = HERE.parent.parent / "examples/bot.c"
    subprocess.run(["cc", "-Wall", "-Werror", "-o", tmp_path / "bot", source], check=True)
    bot = crib.Program(command(tmp_path / "bot"))
    assert crib.match(bot, "random", 200, seed=1, sequential=True).stronger == "first"


@posix
@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        ("hang", "no whole line within 0.7 s"),
        ("flood-errors", "no whole line within 0.7 s"),
        ("crash", r"exited with status 1, saying 'ideas \x1b[2J'"),
        ("orphan", "exited with status 3"),
        ("signal", "ended by signal 9"),
        ("close", "closed its output"),
        ("flood", "a line of over 65,536 bytes"),
        ("flood-lines", "'thinking', which is not a JSON object"),
        ("deep", "not a JSON object"),
        ("cheat", "moved illegally"),
        ("stale", "with the id 0"),
        ("refuse", r"the error 'no\nidea'"),
        ("empty", "has no 'cards'"),
    ],
)
def test_a_fault_is_one_line_and_keeps_the_result(program, logs, capfd, monkeypatch, fault, cause):
    monkeypatch.setattr("crib._match.program._SECONDS_TO_EXIT", 0.1 if fault == "close" else 0.4)
    flags = ["--seed", "3", "--workers", "1", "--json"]
    flags += ["--move-seconds", "0.7"] * ("within" in cause)
    assert main(["match", f"exec:{program(fault, 2)}", "easy", *flags]) == 2
    out, err = capfd.readouterr()
    assert err.startswith(f"crib: {program(fault, 2)} (the first player)")
    assert "in game 3 of seed 3" in err
    assert cause in err
    assert err.count("\n") == 1
    assert unnamed(json.loads(out)) == as_lowest_plays(2)
    assert all_have_ended(logs)


def test_a_slow_start_is_allowed_and_is_not_timed(program):
    result = crib.match(crib.Program(program("slow-start"), move_seconds=0.7), "easy", 2)
    assert result.first.seconds_a_move < 1 / 100  # its second to start, over under 100 moves


def test_a_start_that_is_too_slow_says_so(program, monkeypatch):
    monkeypatch.setattr("crib._match.program._SECONDS_TO_START", 0.1)
    with pytest.raises(crib.CribError, match="that slow to start"):
        crib.match(crib.Program(program("slow-start"), move_seconds=0.1), "easy", 2)


def test_the_report_gives_a_long_name_whole(program, capsys):
    assert main(["match", f"exec:{program()}", "easy", "--games", "2"]) == 0
    assert capsys.readouterr().out.startswith(f"Player A is {program()}\nPlayer A won")


@posix
def test_a_program_that_outstays_the_match_is_ended(program, logs):
    assert crib.match(crib.Program(program("linger")), "easy", 2).games == 2
    assert all_have_ended(logs)


@posix
def test_the_clock_does_not_wait_for_a_slow_move(program, logs):
    slow = crib.Program(program("hang", 2), move_seconds=1000)
    assert crib.match(slow, "easy", seed=3, workers=1, seconds=1).games == 2
    assert all_have_ended(logs)


PRESSES_CTRL_C = """
import ctypes, os, signal, sys, time
from crib._match.program import Process

if sys.platform == "win32":
    ctypes.windll.kernel32.SetConsoleCtrlHandler(None, False)  # its parent may ignore Ctrl-C
echo = "while True: print(input(), flush=True)"
process = Process([sys.executable, "-S", "-c", echo], shows_errors=False)
process.ask(b"before", 30)
try:
    os.kill(0, signal.CTRL_C_EVENT if sys.platform == "win32" else signal.SIGINT)
    time.sleep(30)
except KeyboardInterrupt:
    process.wait(0.1)
    print(process.ask(b"after", 30).decode())
process.kill()
"""


def test_ctrl_c_at_the_terminal_does_not_reach_a_program():
    apart = {"start_new_session": True, "creationflags": getattr(subprocess, "CREATE_NO_WINDOW", 0)}
    said = subprocess.check_output([sys.executable, "-c", PRESSES_CTRL_C], **apart)
    assert said.split() == [b"after"]


@posix
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM"])
def test_a_signal_keeps_the_result_and_ends_the_programs(program, logs, name):
    words = ["match", f"exec:{program('hang', 2)}", "easy", "--seed=3", "--workers=1", "--json"]
    with subprocess.Popen([sys.executable, "-m", "crib", *words], stdout=subprocess.PIPE) as match:
        while len(list(logs.iterdir())) < 2 and match.poll() is None:
            time.sleep(0.02)
        time.sleep(0.1)
        match.send_signal(getattr(signal, name))
        assert unnamed(json.loads(match.communicate(timeout=60)[0])) == as_lowest_plays(2)
    assert match.returncode == 130
    assert all_have_ended(logs)


@posix
@pytest.mark.parametrize(
    ("player", "cause"),
    [
        ("exec:", "needs a command"),
        ("exec:./bot 'deep", "no closing quotation"),
        ("exec:./missing > made", "could not be started: No such file"),
        ("exec:.", "could not be started"),
    ],
)
def test_a_bad_command_is_named_and_no_shell_runs_it(capsys, tmp_path, monkeypatch, player, cause):
    monkeypatch.chdir(tmp_path)
    assert main(["match", player, "easy"]) == 2
    assert cause in capsys.readouterr().err
    assert not (tmp_path / "made").exists()


def test_in_python_a_name_runs_nothing(program, logs):
    with pytest.raises(crib.CribError, match=r"use crib\.Program"):
        crib.match(f"exec:{program()}", "easy")
    assert not any(logs.iterdir())
