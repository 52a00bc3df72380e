import json
import os
import re
import signal
import socket
import subprocess
import sys

import pytest
from bots import Lowest

import crib
from crib.cli.main import main


def untimed(result):
    return {**result, "games_per_second": None}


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
    assert f"crib {result.first.dealer.crib:.2f} {result.second.dealer.crib:.2f}" in text
    assert not err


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


@pytest.fixture(scope="module")
def client():
    distributed = pytest.importorskip("distributed")
    with (
        distributed.LocalCluster(
            n_workers=2,
            threads_per_worker=1,
            host="127.0.0.1",
            dashboard_address=None,
            scheduler_kwargs={"dashboard_address": "127.0.0.1:0", "dashboard": False},
        ) as cluster,
        distributed.Client(cluster) as client,
    ):
        yield client


def test_a_dask_cluster_gives_the_same_result(client, capsys):
    for words in ("oneply medium --seed 1 --sequential", "bots:Lowest easy --games 40 --seed 1"):
        there = run_json(capsys, f"{words} --scheduler {client.scheduler.address}")
        assert there == run_json(capsys, words)


def test_a_dask_worker_can_be_lost_on_the_way(client):
    workers = client.run(os.getpid)
    doomed, killed_at = next(iter(workers)), []

    def kill_a_worker(so_far):
        if so_far.games > 20_000 and not killed_at:
            os.kill(workers[doomed], getattr(signal, "SIGKILL", signal.SIGTERM))
            killed_at.append(so_far.games)

    options = {"games": 200_000, "seed": 9, "workers": 2}
    executor = client.get_executor(pure=False)
    result = crib.match("oneply", "medium", **options, executor=executor, progress=kill_a_worker)
    assert killed_at[0] < 100_000
    assert doomed not in client.nthreads()
    assert result == crib.match("oneply", "medium", **options)
