import math
import os
import pickle
import re
import statistics
import threading
import time
import tracemalloc
from collections import Counter
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from functools import cache, partial
from itertools import count, product
from multiprocessing import get_context

import numpy as np
import pytest
from bots import Broken, Cheat, Lowest, Lucky
from support import move, needs_process_pools

import crib
from crib import _core
from crib._cards import PACK
from crib._match.statistics import margin_of, win_margin
from crib.events import Dealt, Scored, Threw, Turned


class Highest(Lowest):
    def play(self, view):
        return str(view.legal[-1])


class Spy(Lowest):
    def __init__(self):
        self.views, self.threads = [], set()

    def discard(self, view):
        self.views.append(view)
        self.threads.add(threading.get_ident())
        return super().discard(view)

    def play(self, view):
        self.views.append(view)
        return super().play(view)


def replay(players, seed, pair, **options):
    """One game of a match through crib.Game, with the players by seat."""
    key, numbers = _core.random_number(seed, pair), count()
    game = crib.Game(deals=[], **options)
    while game.phase != "over":
        if game.phase == "deal":
            game.deal(crib.Deal(*_core.seeded_deal(PACK, key, next(numbers))))
        else:
            move(game, players[game.turn])
    return game


def points_a_deal(games):
    """Totals by (side, whether it dealt, part), for games in the order of a match."""
    totals = Counter()
    for number, game in enumerate(games):
        scores = game._start["scores"]
        for event in game.events:
            side = getattr(event, "seat", 0) ^ number % 2
            if isinstance(event, Dealt):
                dealer = event.dealer ^ number % 2
                hands = {seat ^ number % 2: set(hand) for seat, hand in enumerate(event.hands)}
                thrown = []
                totals[dealer, "deals"] += 1
            elif isinstance(event, Threw):
                hands[side] -= set(event.cards)
                thrown += event.cards
            elif isinstance(event, Turned):
                totals[dealer, True, "crib"] += crib.score(thrown, event.starter, crib=True)
                for holder, hand in hands.items():
                    totals[holder, holder == dealer, "hand"] += crib.score(hand, event.starter)
            elif isinstance(event, Scored) and event.source in ("play", "heels"):
                pegged = event.scores[event.seat] - scores[event.seat]
                totals[side, side == dealer, "pegging"] += pegged
                totals[side, side == dealer, "heels"] += pegged * (event.source == "heels")
            if isinstance(event, Scored):
                scores = event.scores
    return totals


@pytest.mark.parametrize(
    "options", [{}, {"target": 61}, {"scores": (40, 100)}, {"scores": (120, 110)}]
)
def test_every_figure_agrees_with_the_same_games_played_by_the_game_loop(options):
    one, other = Lowest(), Highest()
    seatings = [(one, other), (other, one)]
    games = [replay(seated, 7, pair, **options) for pair in range(25) for seated in seatings]
    spreads = [(game.scores[0] - game.scores[1]) * (-1) ** n for n, game in enumerate(games)]
    shares = [((spreads[n] > 0) + (spreads[n + 1] > 0)) / 2 for n in range(0, 50, 2)]
    result = crib.match(one, other, games=50, seed=7, **options)

    assert result.win_rate == pytest.approx(statistics.mean(shares))
    assert result.margin == win_margin([shares.count(share) for share in (0, 0.5, 1)])
    assert result.spread == sum(spreads) / 50
    assert result.first_dealer_win_rate == sum(game.winner == 0 for game in games) / 50
    assert result.skunk_rate == sum(abs(spread) > 30 for spread in spreads) / 50
    totals = points_a_deal(games)
    for number, side in enumerate((result.first, result.second)):
        margins = [spread * (-1) ** number for spread in spreads]
        counted = [sum(margin > least for margin in margins) for least in (0, 30, 60)]
        assert [side.wins, side.skunks, side.double_skunks] == counted
        for dealt, points in ((True, side.dealer), (False, side.pone)):
            deals = totals[number if dealt else 1 - number, "deals"]
            parts = {p: totals[number, dealt, p] / deals for p in ("pegging", "hand", "crib")}
            assert (points.pegging, points.hand, points.crib) == tuple(parts.values())
            assert points.heels == totals[number, dealt, "heels"] / deals
            assert points.total == pytest.approx(points.pegging + points.hand + points.crib)


def test_a_python_player_sees_the_views_of_the_game_loop():
    in_match, in_loop = Spy(), Spy()
    crib.match(in_match, Highest(), games=2, seed=3)
    replay((in_loop, Highest()), 3, 0)
    replay((Highest(), in_loop), 3, 0)
    assert in_match.views == in_loop.views


def test_a_python_player_stays_on_the_calling_thread():
    spy = Spy()
    crib.match(spy, "medium", games=40, seed=1, workers=4)
    assert spy.threads == {threading.get_ident()}


@pytest.mark.parametrize(
    ("first", "second", "published"),
    [("medium", "random", 0.9912), ("oneply", "medium", 0.5619), ("oneply", "random", 0.9938)],
)
def test_win_rates_agree_with_an_independent_program(first, second, published):
    result = crib.match(first, second, games=200_000, seed=1)
    its_margin = 1.96 * math.sqrt(published * (1 - published) / 600_000)
    assert result.win_rate == pytest.approx(published, abs=result.margin + its_margin)


def test_medium_against_itself_agrees_with_an_independent_program():
    result = crib.match("medium", "medium", games=1_000_000, seed=1)
    assert result.first_dealer_win_rate == pytest.approx(0.5598, abs=0.002)
    assert result.skunk_rate == pytest.approx(0.1320, abs=0.0015)


def test_the_margin_covers_the_truth_19_times_in_20():
    results = [crib.match("oneply", "medium", games=200, seed=n, workers=1) for n in range(300)]
    assert 0.91 < statistics.mean(abs(r.win_rate - 0.5619) <= r.margin for r in results) < 0.985


def test_the_margins_of_points_match_the_scatter_of_repeated_matches():
    results = [crib.match("medium", "medium", games=200, seed=n, workers=1) for n in range(400)]
    for role, parts in (
        ("dealer", "pegging heels hand crib total"),
        ("pone", "pegging hand total"),
    ):
        points = [vars(getattr(result.first, role)) for result in results]
        for part in parts.split():
            margin = statistics.mean(one[f"{part}_margin"] for one in points)
            assert margin == pytest.approx(
                1.96 * statistics.stdev(one[part] for one in points), 0.12
            )


def test_a_single_deal_has_no_margin():
    points = crib.match("easy", "easy", games=2, seed=1, scores=(120, 120)).first.dealer
    assert points.hand_margin is None


@pytest.mark.parametrize(("first", "workers"), [("easy", 1), ("easy", 2), (Lowest(), 2)])
@pytest.mark.parametrize("seconds", [1e-9, 0.05])
def test_the_clock_stops_a_match_at_the_result_of_a_shorter_one(first, workers, seconds):
    result = crib.match(first, "easy", 10**12, seed=1, workers=workers, seconds=seconds)
    assert result == crib.match(first, "easy", result.games, seed=1)


def test_the_core_gets_no_more_threads_than_cores():
    before, most = threading.active_count(), []
    crib.match("easy", "easy", workers=64, progress=lambda _: most.append(threading.active_count()))
    assert max(most) - before <= os.cpu_count()


def test_a_short_match_claims_no_certainty():
    tied = crib.match("oneply", "medium", games=10, seed=1)
    assert tied.win_rate == 0.5
    assert tied.margin > 0.0619
    swept = crib.match("oneply", "random", games=20, seed=3)
    assert swept.win_rate == 1
    assert swept.margin > 0.3
    assert crib.match("medium", "medium", games=2, seed=1).margin == 1


@pytest.mark.parametrize("pairs", [5, 6, 7, 9, 12, 18, 25, 50, 200, 1000])
def test_the_margin_holds_however_short_or_lopsided_the_match(pairs):
    rng, margin = np.random.default_rng(pairs), cache(win_margin)
    for rate, mirroring in product((0.5, 0.51, 0.56, 0.7, 0.8, 0.9, 0.97, 0.99), (0, 0.5, 0.8, 1)):
        split = 2 * (1 - rate) * mirroring  # a share of the most pairs that can be split
        chances = [max(0, 1 - rate - split / 2), split, rate - split / 2]
        matches, times = np.unique(
            rng.multinomial(pairs, chances, 4000), axis=0, return_counts=True
        )
        rates = (matches[:, 2] + matches[:, 1] / 2) / pairs
        covered = abs(rates - rate) <= [margin(tuple(one)) for one in matches.tolist()]
        assert np.average(covered, weights=times) >= 0.93


def test_a_long_matchs_margin_is_no_wider_than_it_must_be():
    assert win_margin([300, 3800, 900]) == pytest.approx(1.96 * math.sqrt(0.2256 / 5000) / 2, 0.01)


@pytest.mark.parametrize(("size", "t"), [(2, 12.71), (3, 4.3), (5, 2.78), (11, 2.23), (900, 1.96)])
def test_a_means_margin_is_students(size, t):
    assert margin_of(1, 1, size) == pytest.approx(t / size, 0.005)


@pytest.mark.parametrize("sequential", [False, True])
def test_the_result_depends_on_the_seed_alone(sequential, kernel_path):
    def play(seed=5, **options):
        return crib.match(
            "oneply", "medium", games=5000, seed=seed, sequential=sequential, **options
        )

    with ThreadPoolExecutor(3) as pool:
        results = {play(workers=1), play(workers=2), play(workers=7), play(executor=pool)}
    assert len(results) == 1
    assert play(seed=6).spread != results.pop().spread


def test_each_batch_on_a_thread_has_its_own_player():
    class Yielding(Lucky):
        def discard(self, view):
            time.sleep(0.0001)  # lets another thread in
            return super().discard(view)

    with ThreadPoolExecutor(2) as pool:
        shared_out = crib.match(Yielding(), "random", 60, seed=1, executor=pool)
    assert shared_out == crib.match(Yielding(), "random", 60, seed=1)


@pytest.mark.parametrize("kind", [ThreadPoolExecutor, ProcessPoolExecutor])
def test_an_executor_refuses_a_player_that_cannot_be_copied(kind):
    player = Lowest()
    player.lock = threading.Lock()
    with kind(1) as pool, pytest.raises(crib.CribError, match="players that pickle: TypeError"):
        crib.match(player, "random", 2, executor=pool)


def test_a_watched_match_plays_the_games_of_an_unwatched_one(tmp_path):
    watched = crib.match("medium", "medium", games=20, seed=5, records=tmp_path)
    assert crib.match("medium", "medium", games=20, seed=5) == watched


@pytest.mark.parametrize("terms", [(121, 0, 0), (61, 0, 0), (121, 119, 120), (121, 108, 113)])
def test_games_side_by_side_tally_as_one_at_a_time(terms):
    sides = _core.Strategy("oneply"), _core.Strategy("medium")
    play = partial(_core.play_pairs, PACK, *sides, 5, 3, 101, *terms, by_pair=True)
    assert play() == play(watch=lambda game, cards: None)


@needs_process_pools
def test_other_processes_give_the_same_result_and_the_same_error():
    with ProcessPoolExecutor(2, get_context("spawn")) as pool:
        result = crib.match(Lowest(), "easy", games=300, seed=2, executor=pool)
        with pytest.raises(crib.IllegalMoveError) as there:
            crib.match(Cheat(), "easy", seed=2, executor=pool)
    with pytest.raises(crib.IllegalMoveError) as here:
        crib.match(Cheat(), "easy", seed=2)
    assert result == crib.match(Lowest(), "easy", games=300, seed=2)
    assert str(there.value) == str(here.value)


def test_a_player_object_plays_as_its_name_does():
    by_name = crib.match("easy", "random", games=100, seed=1)
    assert crib.match(crib.player("easy", seed=9), " Random", games=100, seed=1) == by_name


def test_a_player_with_its_own_luck_repeats_a_match_and_any_game_of_it(tmp_path):
    lucky = Lucky()
    result = crib.match(lucky, "easy", 6, seed=1)
    assert len(set(lucky.seeds)) == 6
    assert all(0 <= seed < 2**31 for seed in lucky.seeds)
    assert crib.match(Lucky(), "easy", 6, seed=1, records=tmp_path) == result
    for number in (5, 2):
        recorded = crib.read_record((tmp_path / f"game-00000{number}.txt").read_bytes())
        assert crib.replay(Lucky(), "easy", number, seed=1).events == recorded.events


def test_each_side_and_each_match_has_its_own_luck():
    both = Lucky()
    for seed in (1, 2):
        crib.match(both, both, 2, seed=seed)
    assert len(set(both.seeds)) == 8


def test_a_failure_in_new_game_is_named():
    player = Lowest()
    player.new_game = lambda: None
    with pytest.raises(crib.CribError, match="game 1 of seed 5, in new_game: TypeError"):
        crib.match("easy", player, seed=5)


@pytest.mark.parametrize(("own", "told"), [(3, 3), ("2.1b", "2.1b"), ((1, 2), "(1, 2)")])
def test_a_result_says_which_versions_made_it(own, told):
    player = Lowest()
    player.version = own
    result = crib.match(player, "medium", 2).as_dict()
    versions = result["version"], result["first"]["version"], result["second"]["version"]
    assert versions == (crib.__version__, told, 1)
    assert crib.round_robin([player, "easy", "easy"], 2).version == crib.__version__


def test_expert_reports_after_every_pair():
    seen = []
    crib.match("expert", "medium", 6, seed=1, scores=(119, 119), progress=seen.append)
    assert [one.games for one in seen] == [2, 4, 6]


def test_a_fresh_seed_is_reported_and_repeats_the_match():
    result = crib.match("easy", "random", games=99)
    assert result.games == 100
    assert crib.match("easy", "random", games=100, seed=result.seed) == result
    assert pickle.loads(pickle.dumps(result)) == result


@pytest.mark.parametrize(
    ("players", "stronger"), [(("oneply", "medium"), "first"), (("medium", "oneply"), "second")]
)
def test_the_sequential_test_stops_at_the_stronger_player(players, stronger):
    result = crib.match(*players, games=10**12, seed=1, sequential=True)
    assert result.stronger == stronger
    assert result.games < 5000


def test_the_sequential_test_seldom_parts_equal_players():
    options = {"games": 4000, "sequential": True, "workers": 1, "scores": (115, 115)}
    results = [crib.match("easy", "easy", seed=seed, **options) for seed in range(200)]
    assert sum(result.stronger is not None for result in results) <= 4
    assert all(result.stronger or result.games == 4000 for result in results)


def test_progress_gives_the_results_of_shorter_matches():
    seen = []
    result = crib.match("oneply", "easy", games=1200, seed=4, progress=seen.append)
    assert seen[-1] == result
    assert seen[1] == crib.match("oneply", "easy", games=seen[1].games, seed=4) != result


def test_memory_does_not_grow_with_the_games():
    def peak(games):
        tracemalloc.start()
        crib.match("medium", "medium", games=games, seed=1, workers=2, scores=(120, 120))
        most = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return most

    peak(2)
    assert peak(4_000_000) < 2 * peak(40_000)


def test_an_illegal_move_names_the_player_the_seed_and_the_position():
    with pytest.raises(crib.IllegalMoveError) as raised:
        crib.match("medium", Cheat(), seed=41)
    found = re.fullmatch(
        r"Cheat \(the second player\) moved illegally in game (\d+) of seed 41, as \w+ at \d+-\d+ "
        r"holding .*(..) \(threw .. .., starter .., played .+\): \2 would take the count from .*",
        str(raised.value),
    )
    with pytest.raises(crib.IllegalMoveError):
        crib.match("medium", Cheat(), seed=41, games=int(found[1]))


def test_an_exception_is_named_and_kept_as_the_cause():
    with pytest.raises(crib.CribError, match=r"Broken .* seed 8, .*: KeyError: 'no plan") as raised:
        crib.match(Broken(), "medium", seed=8)
    assert isinstance(raised.value.__cause__, KeyError)


@pytest.mark.parametrize(
    ("throw", "cause"),
    [
        (lambda view: None, "must be text or a list"),
        (lambda view: view.hand, "must be 2 cards, not 6"),
        (lambda view: view.hand[:1] * 2, "given twice"),
        (lambda view: sorted({*range(52)} - {*view.hand})[:2], "is not in the hand"),
        (lambda view: count(), "more than 52"),
    ],
)
def test_a_bad_throw_stops_the_match(throw, cause):
    player = Lowest()
    player.discard = throw
    with pytest.raises(crib.IllegalMoveError, match=f"game 1 of seed 1, as dealer .*{cause}"):
        crib.match(player, "medium", seed=1)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"first": "grandma"}, "not 'grandma'"),
        ({"second": object()}, "discard and play"),
        ({"games": 0}, "games must be"),
        ({"workers": 0}, "workers must be"),
        ({"target": 61, "scores": (61, 0)}, "from 0 to 60"),
        ({"executor": ThreadPoolExecutor}, "executor must be"),
        ({"seconds": float("nan")}, "seconds must be above 0"),
        ({"records": 5}, "must name a folder"),
        ({"errors": True, "effort": "much"}, "effort must be"),
        ({"progress": True}, "progress must be"),
    ],
)
def test_a_bad_argument_is_named(options, cause):
    with pytest.raises(crib.CribError, match=cause):
        crib.match(**{"first": "easy", "second": "easy", **options})
