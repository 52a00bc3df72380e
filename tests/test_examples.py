"""Runs the Python programs in examples/."""

import json
import os
import re
import subprocess
import sys
from contextlib import contextmanager
from http.client import HTTPConnection
from pathlib import Path

EXAMPLES = Path(__file__).parent.parent / "examples"


@contextmanager
def serving(database):
    command = [sys.executable, EXAMPLES / "server.py", "0", database]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            port = int(re.search(r"127\.0\.0\.1:(\d+)", server.stdout.readline())[1])

            def send(path, body=None):
                connection = HTTPConnection("127.0.0.1", port, timeout=60)
                connection.request("GET" if body is None else "POST", path, body)
                with connection.getresponse() as response:
                    return response.status, json.load(response)

            yield send
        finally:
            server.kill()


def test_the_server_keeps_each_seats_secrets_and_its_games_through_a_restart(tmp_path):
    with serving(tmp_path / "games") as ask:
        seats, dealer = start_a_game(ask)
        status, state = ask(seats[dealer], " ".join(ask(seats[dealer])[1]["view"]["hand"][:2]))
    with serving(tmp_path / "games") as ask:
        assert ask(seats[dealer])[1] == state
        while state["phase"] != "over":
            seat = seats[state["turn"]]
            view = ask(seat)[1]["view"]
            status, state = ask(seat, " ".join(view["legal"][:1] or view["hand"][:2]))
            assert status == 200
    assert state["events"][-1]["type"] == "Won"


def test_the_server_plays_a_person_and_gives_hints(tmp_path):
    with serving(tmp_path / "games") as ask:
        status, refusal = ask("/games", "grandmaster")
        assert (status, "grandmaster" in refusal["error"]) == (400, True)
        (seat,) = ask("/games", "medium\n")[1]["seats"]
        state = ask(seat)[1]
        for _ in range(3):
            view, hint = state["view"], ask(f"{seat}/hint")[1]
            assert {*hint["options"][0]["cards"]} <= {*view["hand"]}
            state = ask(seat, " ".join(hint["options"][0]["cards"]))[1]
        while state["phase"] != "over":
            assert state["turn"] == 0
            state = ask(seat, " ".join(state["view"]["legal"][:1] or state["view"]["hand"][:2]))[1]
        assert ask(f"{seat}/hint")[0] == 400
    throws = [event for event in state["events"] if event["type"] == "Threw"]
    assert {(one["seat"], len(one["cards"])) for one in throws} == {(0, 2), (1, 0)}


def start_a_game(ask):
    seats = ask("/games", "")[1]["seats"]
    states = [ask(seat)[1] for seat in seats]
    dealer = 1 - states[0]["turn"]
    pones = states[1 - dealer]["view"]["hand"]
    (dealt,) = (event for event in states[dealer]["events"] if event["type"] == "Dealt")
    assert dealt["hands"][1 - dealer] == []
    status, refusal = ask(seats[dealer], " ".join(pones[:2]))
    assert status == 400
    assert not any(card in refusal["error"] for card in pones[2:])
    assert ask("/seats/guess")[0] == 404
    return seats, dealer


def test_the_agent_learns_to_beat_random():
    command = [sys.executable, EXAMPLES / "agent.py", "40"]
    printed = subprocess.check_output(
        command, text=True, env={**os.environ, "OMP_NUM_THREADS": "1"}
    )
    before, after = map(float, re.findall(r"([\d.]+)%", printed))
    assert before < 60
    assert after > 80
