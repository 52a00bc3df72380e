import inspect
import json
import os
import re
import signal
import site
import socket
import subprocess
import sys

import bots
import pytest
from bots import Lowest
from support import untimed

import crib
from crib.cli.main import main

ON_LOOPBACK = {
    "threads_per_worker": 1,
    "host": "127.0.0.1",
    "protocol": "tcp://",
    "dashboard_address": None,
    "scheduler_kwargs": {"dashboard_address": "127.0.0.1:0", "dashboard": False},
}


def run_json(capsys, words, status=0):
    assert main(["match", *words.split(), "--json"]) == status
    return untimed(json.loads(capsys.readouterr().out))


def test_json_is_the_librarys_result(capsys):
    words = "oneply easy --games 2,000 --seed 3 --workers 2 --to 61 --scores 10-20 --sequential"
    options = {"games": 2000, "seed": 3, "target": 61, "scores": (10, 20), "sequential": True}
    assert run_json(capsys, words) == untimed(crib.match("oneply", "easy", **options).as_dict())


def test_the_report_gives_the_figures(capsys):
    result = crib.match("medium", "oneply", games=2000, seed=1)
    assert main(["match", "medium", "oneply", "--games", "2000", "--seed", "1"]) == 0
    out, err = capsys.readouterr()
    text = " ".join(out.split())
    assert f"medium won {result.win_rate:.2%} +/- {result.margin:.2%} of 2,000 games" in text
    assert "oneply is clearly stronger" in text
    dealers = result.first.dealer, result.second.dealer
    assert "crib {} {}".format(*(f"{p.crib:.2f} +/- {p.crib_margin:.2f}" for p in dealers)) in text
    assert not err


def test_three_players_make_a_round_robin(capsys):
    result = crib.round_robin(["easy", "oneply", "easy"], 200, seed=1)
    words = ["match", "easy", "oneply", "--games", "200", "easy", "--seed", "1"]
    assert main([*words, "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["ratings"] == result.as_dict()["ratings"]
    assert main(words) == 0
    text, best = " ".join(capsys.readouterr().out.split()), result.ratings[1]
    assert f"Elo +/- oneply {best.rating:+.1f} {best.margin:.1f}" in text
    assert f"oneply easy C {result.matches[2].win_rate:.2%}" in text


def test_seconds_alone_lift_the_limit_on_games(capsys, monkeypatch):
    monkeypatch.setattr("crib.cli.commands.match.GAMES", 2)
    assert run_json(capsys, "medium medium --seconds 0.01")["games"] > 2
    assert run_json(capsys, "medium medium --seconds 1000 --games 4")["games"] == 4


def test_a_replay_prints_the_record_that_the_match_wrote(capsys, tmp_path):
    words = ["match", "bots:Chatty", "easy", "--seed", "4", "--to", "61"]
    assert main([*words, "--games", "6", "--records", str(tmp_path)]) == 0
    capsys.readouterr()
    assert main([*words, "--replay", "6"]) == 0
    assert capsys.readouterr().out == (tmp_path / "game-000006.txt").read_text("utf-8")


@pytest.mark.parametrize(
    ("name", "player"),
    [("bots:Lowest", Lowest()), ("bots.py:lowest", Lowest()), ("bots:make", "oneply")],
)
def test_a_player_is_a_class_an_object_or_a_factory(capsys, name, player):
    expected = crib.match(player, "easy", games=20, seed=1).as_dict()
    assert run_json(capsys, f"{name} easy --games 20 --seed 1") == untimed(expected)


def test_a_player_is_found_in_the_current_folder(capsys, tmp_path, monkeypatch):
    (tmp_path / "homemade.py").write_text("import bots\nclass Mine(bots.Lowest): pass")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", sys.path.copy())
    assert run_json(capsys, "easy homemade:Mine --games 2")["second"]["name"] == "Mine"


def test_a_players_prints_and_name_cannot_disturb_the_report(capsys):
    assert run_json(capsys, "bots:Chatty easy --games 2")["games"] == 2
    assert main(["match", "bots:Chatty", "easy", "--games", "2"]) == 0
    assert capsys.readouterr().out.startswith(r"[bold]chatty\x1b[0m won")


def test_ctrl_c_in_a_python_player_gives_the_result_so_far(capsys):
    result = run_json(capsys, "bots:Interrupted easy --seed 1", status=130)
    expected = crib.match(Lowest(), "easy", games=result["games"], seed=1)
    assert 20 < result["games"] < 100
    assert result["spread"] == expected.spread


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
def test_a_terminal_gets_a_progress_bar_and_ctrl_c_gives_the_result_so_far():
    screen, terminal = os.openpty()
    words = "-m crib match medium random --games 1000000000000 --seed 1 --workers 2 --json"
    with subprocess.Popen(
        [sys.executable, *words.split()],
        stdout=subprocess.PIPE,
        stderr=terminal,
        env={**os.environ, "TERM": "xterm"},
    ) as process:
        try:
            os.close(terminal)
            drawn = b""
            while not re.search(rb",\d{3} games", drawn):
                drawn += os.read(screen, 4096)
            process.send_signal(signal.SIGINT)
            result = untimed(json.loads(process.communicate(timeout=60)[0]))
        finally:
            process.kill()
            os.close(screen)
    assert process.returncode == 130
    assert result == untimed(
        crib.match("medium", "random", games=result["games"], seed=1).as_dict()
    )


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("medium", "required: B"),
        ("medium grandma", "not 'grandma'"),
        ("medium easy --games many", "'many' is not a whole number"),
        ("medium easy --to 100", "61 or 121"),
        ("medium easy --seconds soon", "--seconds: invalid float value: 'soon'"),
        ("medium exec:bot --move-seconds 0", "must be above 0"),
        ("medium easy --replay 3", "needs the match's seed"),
        ("medium easy easy --replay 3 --seed 1", "two players"),
        ("medium easy easy --sequential", "two players"),
        ("medium easy --effort quick", "add --errors"),
        ("medium nowhere:Bot", "No module named 'nowhere'"),
        ("medium bots:Nobody", "no attribute 'Nobody'"),
        ("medium :", "cannot load the player ':'"),
        ("medium bots:__name__", "not 'bots'"),
        ("bots:Cheat easy --seed 5", "Cheat (the first player) moved illegally in game"),
        ("bots:Broken easy --seed 5", "KeyError"),
    ],
)
def test_bad_input_is_one_line(capsys, words, cause):
    assert main(["match", *words.split()]) == 2
    out, err = capsys.readouterr()
    assert (out, err.count("\n")) == ("", 1)
    assert cause in err


def test_a_missing_dask_is_named(capsys, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    assert main(["match", "easy", "easy", "--scheduler", "127.0.0.1:0"]) == 2
    assert "dask extra" in capsys.readouterr().err


def test_a_scheduler_that_is_not_listening_is_named(capsys, monkeypatch):
    pytest.importorskip("distributed")
    monkeypatch.setattr("crib.cli.commands.match._CONNECT_SECONDS", 0.2)
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{held.getsockname()[1]}"
        assert main(["match", "easy", "easy", "--scheduler", address]) == 2
    assert f"the cluster at '{address}' failed" in capsys.readouterr().err


def test_a_worker_with_another_release_is_named_and_lives(tmp_path):
    distributed = pytest.importorskip("distributed")
    (tmp_path / "crib.py").write_text("__version__ = '1.1.0'")  # it has none of today's modules
    with distributed.LocalCluster(n_workers=0, processes=False, **ON_LOOPBACK) as cluster:
        address = cluster.scheduler_address
        words = f"-m distributed.cli.dask_worker {address} --no-nanny --no-dashboard"
        words += " --host 127.0.0.1 --dashboard-address 127.0.0.1:0"
        with subprocess.Popen([sys.executable, *words.split()], cwd=tmp_path) as worker:
            try:
                words = f"-m crib match easy easy --scheduler {address}"
                done = subprocess.run(
                    [sys.executable, *words.split()], stderr=subprocess.PIPE, timeout=60
                )
                with distributed.Client(cluster) as client:
                    assert client.submit(abs, -1).result(60) == 1
            finally:
                worker.kill()
    assert done.returncode == 2
    assert f"has crib 1.1.0, but the match has {crib.__version__}" in done.stderr.decode()
    assert b"Traceback" not in done.stderr


def test_a_scheduler_with_no_workers_says_so_and_plays_when_one_comes():
    distributed = pytest.importorskip("distributed")
    with distributed.LocalCluster(n_workers=0, processes=False, **ON_LOOPBACK) as cluster:
        words = f"-m crib match easy easy --games 2 --json --scheduler {cluster.scheduler_address}"
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        with subprocess.Popen([sys.executable, *words.split()], **pipes) as process:
            try:
                assert b"has no workers" in process.stderr.readline()
                cluster.scale(1)
                assert json.loads(process.communicate(timeout=60)[0])["games"] == 2
            finally:
                process.kill()


@pytest.fixture(scope="module")
def client():
    distributed = pytest.importorskip("distributed")
    with (
        distributed.LocalCluster(n_workers=2, **ON_LOOPBACK) as cluster,
        distributed.Client(cluster) as client,
    ):
        yield client


def test_a_dask_cluster_gives_the_same_result(client, capsys):
    for words in ("oneply medium --seed 1 --sequential", "bots:Lowest easy --games 40 --seed 1"):
        there = run_json(capsys, f"{words} --scheduler {client.scheduler.address}")
        assert there == run_json(capsys, words)


def test_a_python_player_needs_its_module_on_the_workers_alone(client, capsys, tmp_path):
    (tmp_path / "visitor.py").write_text(inspect.getsource(bots))
    words = "-m crib match visitor:Lucky easy --games 4 --seed 1 --json"
    words += f" --scheduler {client.scheduler.address}"
    client.run(site.addsitedir, str(tmp_path))
    there = subprocess.check_output([sys.executable, *words.split()], cwd=tmp_path, timeout=60)
    assert untimed(json.loads(there)) == run_json(capsys, "bots:Lucky easy --games 4 --seed 1")


def test_a_class_that_no_worker_can_import_is_sent_whole(client):
    class Local(Lowest):
        pass

    there = crib.match(Local(), "easy", 2, seed=1, executor=client.get_executor(pure=False))
    assert there == crib.match(Local(), "easy", 2, seed=1)


def test_a_round_robin_with_a_program_and_records_plays_on_dask(client, tmp_path):
    engine = crib.Program(f'"{sys.executable}" -m crib engine --player easy')
    players, executor = [engine, "easy", "medium"], client.get_executor(pure=False)
    there = crib.round_robin(players, 2, seed=1, executor=executor, records=tmp_path)
    assert there == crib.round_robin(players, 2, seed=1)
    assert len(list(tmp_path.iterdir())) == 6


def test_a_dask_worker_can_be_lost_on_the_way(client):
    workers = client.run(os.getpid)
    doomed, killed_at = next(iter(workers)), []

    def kill_a_worker(so_far):
        if so_far.games > 10_000 and not killed_at:
            os.kill(workers[doomed], getattr(signal, "SIGKILL", signal.SIGTERM))
            killed_at.append(so_far.games)

    options = {"games": 100_000, "seed": 9, "workers": 2}
    executor = client.get_executor(pure=False)
    result = crib.match("oneply", "medium", **options, executor=executor, progress=kill_a_worker)
    assert killed_at[0] < 50_000
    assert doomed not in client.nthreads()
    assert result == crib.match("oneply", "medium", **options)
