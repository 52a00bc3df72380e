import numpy as np
import pytest
from support import move

import crib
from crib._hard_model import hard_model, pack_tables, read_tables, sections
from workshop import __main__ as command
from workshop import chances, fine_tuning, labels, networks, points
from workshop.compiled import kernels

pytest.importorskip("Cython")

SOLVED = ("pegging", "discards", "solution")


def take_the_solution(model):
    """Stands in for the minute that solving takes."""
    for name in SOLVED:
        sections(model)[name][:] = sections(hard_model())[name]
    model.derive()


@pytest.fixture(autouse=True)
def small_steps(monkeypatch):
    monkeypatch.setattr(networks, "EPISODES", 3)
    monkeypatch.setattr(networks, "MEMORY", 20)
    monkeypatch.setattr(networks, "_WARM_UP", 5)
    monkeypatch.setattr(chances, "EDGES", (0, 1, 2, 4, 6))
    monkeypatch.setattr(chances, "MOST", 4)


def test_self_play_learns_who_is_ahead(monkeypatch):
    monkeypatch.setitem(networks.RATES, "throw_network", 0.01)
    monkeypatch.setattr(networks, "STEPS", 150)
    training = command.Training(None)
    take_the_solution(training.model)
    networks.train(training.model, training.memory, range(150))
    kernels().tabulate_chances(training.model)
    assert training.model.chances(True, 120, 110, 121)[0] > 0.8
    assert training.model.chances(True, 108, 119, 121)[0] < 0.2


def test_chances_worked_back_are_those_of_games_played_out():
    model, hard = read_tables(), crib.player("hard")
    np.frombuffer(sections(model)["chances"], np.float32)[:] = 0.5
    chances.backward_induction(model)
    for scores in ((119, 120), (118, 116), (115, 118)):
        games = [crib.Game(seed, dealer=0, scores=scores) for seed in range(500)]
        for game in games:
            while game.winner is None:
                move(game, hard)
        won = np.mean([game.winner == 0 for game in games])
        assert model.chances(True, *scores, 121)[0] == pytest.approx(won, abs=0.06)


def test_playing_for_points_keeps_fives_and_values_low_cards():
    model = command.blank_model()
    points.learn_points(model, rounds=(1,))
    aces, fives, kings = 0, 69, 1819  # four of each, as the core numbers them
    pegging = np.frombuffer(sections(model)["pegging"], np.float32).reshape(2, -1)
    assert pegging[0, aces] > pegging[0, kings]
    assert kernels().keep_weights(model, 0)[fives] > 0.9


def test_a_stopped_run_resumes_to_the_same_bytes_on_any_number_of_cores(tmp_path, monkeypatch):
    def train(name, workers):
        paths = ["--progress", str(tmp_path / f"{name}.npz"), "--output", str(tmp_path / name)]
        monkeypatch.setattr("sys.argv", ["train", *paths])
        for module in (command, networks, chances):
            monkeypatch.setattr(module, "check_workers", lambda _: workers)
        command.main()
        return (tmp_path / name).read_bytes()

    def solve_once(model, number, solve=labels.make_labels):
        asked = bytes(pack_tables(model)), number
        if asked not in solved:
            solved[asked] = solve(model, number)
        return solved[asked]

    def stop_half_way(name, module):
        def train_and_stop(*arguments, train=module.train):
            train(*arguments)
            if arguments[-1].start:
                raise KeyboardInterrupt

        with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
            patch.setattr(module, "train", train_and_stop)
            train(name, 1)

    solved = {}
    for module, sizes in {
        networks: {"STEPS": 16},
        labels: {"SOLVES": 1, "REACH": 1, "ITERATIONS": 1, "LINES": 100, "HANDS": 100},
        fine_tuning: {
            "STEPS": 12,
            "LINES": 20,
            "THROWS": 20,
            "LAY_EPISODES": 1,
            "THROW_EPISODES": 1,
        },
    }.items():
        for constant, size in sizes.items():
            monkeypatch.setattr(module, constant, size)
    for stage in ("learn_points", "settle_play", "settle_for_real_keeps"):
        monkeypatch.setattr(points, stage, take_the_solution)
    monkeypatch.setattr(labels, "make_labels", solve_once)
    monkeypatch.setattr(chances, "EDGES", (0, 1, 2))
    monkeypatch.setattr(command, "STEPS_BETWEEN_SAVES", 8)
    monkeypatch.setattr(kernels(), "REGIONS", 1)
    stop_half_way("resumed", networks)
    stop_half_way("resumed", fine_tuning)
    whole = train("whole", 2)
    monkeypatch.setattr(points, "learn_points", pytest.fail)
    monkeypatch.setattr(labels, "make_labels", pytest.fail)
    assert train("resumed", 1) == whole
    assert sections(read_tables(str(tmp_path / "whole")))["solution"].nbytes > 10**6
