import random
import subprocess
import sys
from collections import Counter
from hashlib import sha256
from pathlib import Path

import numpy as np
import pytest
from support import advise_view, move, views

import crib
from crib import _core, _hard_model

HARD = crib.player("hard")


def hard_moves(deal, dealer, scores, opponent_lays):
    """Seat 0's moves, while seat 1 throws its lowest two cards and lays these if it may."""
    game = crib.Game(deals=[deal], dealer=dealer, scores=scores)
    moves, lays = [], list(opponent_lays)
    while game.phase in ("discard", "play"):
        view = game.view(game.turn)
        if game.turn == 0:
            moves.append((view, move(game, HARD)[0]))
        elif game.phase == "discard":
            game.discard([card for card in view.hand if card not in lays][:2])
        elif lays and lays[0] in view.legal:
            game.play(lays.pop(0))
        else:
            break
    return moves


def test_changing_the_hidden_cards_never_changes_its_choice():
    rng, compared = random.Random(1), 0
    for _ in range(60):
        cards = rng.sample(range(52), 17)
        mine, laid, starter = cards[:6], cards[6:8], cards[8]
        options = rng.randrange(2), (rng.randrange(115), rng.randrange(115)), laid
        one, other = (
            hard_moves(crib.Deal(mine, [*laid, *hidden], starter), *options)
            for hidden in (cards[9:13], cards[13:17])
        )
        for (view, choice), (other_view, other_choice) in zip(one, other, strict=False):
            if view == other_view:
                assert choice == other_choice
                compared += 1
    assert compared > 150


def test_every_path_gives_the_same_chances(kernel_path):
    if kernel_path == _core.PATHS[0]:
        pytest.skip("the others are compared with it")
    positions = [*views("discard", ["oneply"] * 2, [1]), *views("play", ["oneply"] * 2, [1])]

    def answers():
        return [advise_view(view, scores=view.scores, exact=True) for view in positions]

    here = answers()
    _core.use_path(_core.PATHS[0])
    assert answers() == here


def test_this_version_has_these_tables_and_makes_these_choices():
    """If this fails, hard's choices have changed, and HARD_VERSION must rise with them."""
    digest, rng = sha256(Path(_hard_model.TABLES).read_bytes()), random.Random(1)
    for seed in range(3000):
        least, other = (0, 85, 105, 114)[seed % 4], ("hard", "oneply", "random")[seed % 3]
        game = crib.Game(seed, scores=(rng.randint(least, 120), rng.randint(least, 120)))
        dealer, players = game.dealer, [crib.player(name, seed=seed) for name in ("hard", other)]
        while game.winner is None and game.dealer == dealer:
            view, player = game.view(game.turn), players[game.turn]
            cards = player.discard(view) if game.phase == "discard" else [player.play(view)]
            digest.update(bytes(cards))
            game.move(cards)
    assert (HARD.version, digest.hexdigest()[:16]) == (3, "38fa5cd2296f93fd")


def test_it_beats_medium():
    result = crib.match("hard", "medium", games=1500, seed=2)
    assert result.win_rate - result.margin > 0.56


def best_by_points_and_by_wins(advice):
    return max(advice.options, key=lambda option: option.mean), advice.options[0]


def test_pone_who_needs_a_sure_count_ignores_the_crib():
    advice = crib.advise_discard("5H 5C 7D 8S 8H 7C", dealer=False, scores=(109, 110), exact=True)
    winning = advice.options[0]
    assert winning.hand >= 12
    assert winning.win > 0.95


def test_a_dealer_who_must_peg_out_keeps_low_cards():
    advice = crib.advise_discard("AC 2D 4H JS QH KD", dealer=True, scores=(118, 117), exact=True)
    scoring, winning = best_by_points_and_by_wins(advice)
    assert {card.rank for card in winning.cards} <= {10, 11, 12}
    assert winning.win > scoring.win + 0.03
    assert winning.pegging > scoring.pegging


def test_a_throws_chance_near_the_end_is_how_often_it_wins():
    hand, scores, wins = "5C 6H 8D 9C 9D KH", (119, 116), 0
    best = crib.advise_discard(hand, dealer=False, scores=scores, opponent="hard").options[0]
    mine, rng = [crib.Card(card) for card in hand.split()], random.Random(1)
    for seed in range(2500):
        *theirs, starter = rng.sample([card for card in range(52) if card not in mine], 7)
        game = crib.Game(deals=[crib.Deal(mine, theirs, starter)], dealer=1, scores=scores)
        hard = crib.player("hard", seed=seed)
        game.discard(best.cards)
        while game.phase in ("discard", "play"):
            move(game, hard)
        wins += game.winner == 0
    assert best.win == pytest.approx(wins / 2500, abs=0.03)


def test_a_lays_chance_in_a_close_finish_is_how_often_it_wins():
    """With the opponent's crib taken apart from its keep, it would be 16% and not 3%."""
    mine, shown = ["AS", "4D", "5S", "QD", "8H", "8S"], ["3C", "QS"]
    known = {"threw": mine[4:], "starter": "3D", "played": "QD 3C AS QS", "dealer": False}
    options = crib.advise_play(mine[:4], scores=(109, 109), opponent="hard", **known).options
    unseen = [card for card in map(str, map(crib.Card, range(52))) if card not in mine + shown]
    unseen.remove("3D")
    rng, results = random.Random(1), []
    for seed in range(6000):
        deal = crib.Deal(mine, shown + rng.sample(unseen, 4), "3D")
        game = crib.Game(deals=[deal], dealer=1, scores=(109, 109))
        hard = crib.player("hard", seed=seed)
        game.discard(mine[4:]), move(game, hard)
        for own, theirs in zip(("QD", "AS"), shown, strict=True):
            game.play(own)
            if game.turn != 1 or str(hard.play(game.view(1))) != theirs:
                break
            game.play(theirs)
        else:
            game.play("4D")
            while game.phase == "play":
                move(game, hard)
            is_over = game.phase == "over"
            results.append(game.winner == 0 if is_over else crib.odds(game.scores, dealer=True))
    (four,) = (option for option in options if str(option.cards[0]) == "4D")
    assert four.win == pytest.approx(np.mean(results), abs=0.06)


def test_even_quick_advice_sees_a_sure_win_that_lies_three_cards_ahead():
    """The lays' network, and so hard itself, prefers the eight."""
    deal = crib.Deal("4C 4D 4H 8S KC QD", "9H 7S TC JD 2H 3S", "6D")
    game = crib.Game(deals=[deal], dealer=0, scores=(118, 105))
    game.discard("2H 3S"), game.discard("KC QD")
    game.play("9H"), game.play("4C"), game.play("7S")
    best = crib.advise(game.view(0), effort="quick").options[0]
    assert (best.cards[0].rank, best.win) == (3, 1)


def test_the_names_of_the_suits_change_no_chance():
    def chances(hand):
        options = crib.advise_discard(hand, dealer=True, scores=(104, 109), exact=True).options
        return [(option.win, option.skunk, option.skunked) for option in options]

    assert chances("3H 5H 9H JH JS 5C") == chances("3C 5C 9C JC JD 5S")


def test_pone_who_will_count_out_declines_a_pair_that_risks_the_game():
    position = {"threw": "KC 9D", "starter": "5S", "played": "4H 8C", "dealer": False}
    advice = crib.advise_play("4H 8D 6C JH", scores=(116, 115), opponent="unknown", **position)
    scoring, winning = best_by_points_and_by_wins(advice)
    assert (str(scoring.cards[0]), scoring.tied) == ("8D", False)
    assert winning.win > scoring.win + 0.03


def test_a_card_that_pegs_out_is_a_certain_win():
    position = {"threw": "KC 9D", "starter": "2S", "played": "TH", "dealer": True}
    best = crib.advise_play("5H 8D 6C JH", scores=(59, 60), target=61, **position).options[0]
    assert (str(best.cards[0]), best.win) == ("5H", 1)


def test_a_jack_for_starter_wins_for_a_dealer_on_119():
    advice = crib.advise_discard("5H 5C 5D 5S 6H 4C", dealer=False, scores=(120, 119), exact=True)
    assert advice.options[0].win <= 42 / 46


def test_scores_leave_the_points_figures_as_they_are():
    for view in [*views("discard", ["medium"] * 2, [2]), *views("play", ["medium"] * 2, [2])]:
        plain, to_win = (advise_view(view, seed=1, scores=s) for s in (None, view.scores))
        figures = [
            {o.cards: (o.mean, o.margin, o.crib) for o in a.options} for a in (plain, to_win)
        ]
        assert figures[0] == figures[1]
        wins = [option.win for option in to_win.options]
        assert wins == pytest.approx(sorted(wins, reverse=True), abs=0.01)
        for option in to_win.options:
            assert 0 <= option.skunk <= option.win <= 1 - option.skunked + 1e-4 <= 1.0001
            points = 2 * option.win - 2 * (1 - option.win) + option.skunk - option.skunked
            assert option.game_points == pytest.approx(points, abs=1e-4)


def test_no_card_rules_out_every_deal_for_the_hard_model():
    for view in views("play", ["random", "random"], range(8)):
        advice = advise_view(view, opponent="hard")
        assert (advice.opponent, advice.method) == ("hard", "exact")
        assert all(abs(option.mean) < 30 for option in advice.options)


def test_the_search_agrees_with_the_oracle_where_nothing_is_hidden():
    forced = [v for v in views("play", ["random"] * 2, range(60)) if not v.opponent_cards]
    for view in (view for view in forced if len(view.hand) <= 2):
        searched, played_out = (
            advise_view(view, exact=True, opponent=m) for m in ("hard", "unknown")
        )
        assert {o.cards: o.mean for o in searched.options} == {
            o.cards: o.mean for o in played_out.options
        }


def test_the_odds_are_the_mean_chance_of_the_hands_that_can_be_dealt():
    rng = random.Random(1)
    for scores, dealer in [((0, 0), True), ((95, 102), True), ((111, 108), False)]:
        hands = [rng.sample(range(52), 6) for _ in range(3000)]
        asked = {"dealer": dealer, "scores": scores, "opponent": "hard", "effort": "quick"}
        wins = crib.advise_discard_many(hands, **asked).max(1)
        error = 3 * np.std(wins) / np.sqrt(len(wins))
        assert np.mean(wins) == pytest.approx(crib.odds(scores, dealer=dealer), abs=error + 0.005)


def test_the_odds_are_consistent():
    assert crib.odds((0, 0), dealer=True) == pytest.approx(0.56, abs=0.005)
    assert crib.odds((95, 102), dealer=True) == pytest.approx(
        1 - crib.odds((102, 95), dealer=False)
    )
    assert crib.odds((10, 20), dealer=True, target=61) == crib.odds((70, 80), dealer=True)
    wins = np.array([[crib.odds((a, b), dealer=True) for b in range(121)] for a in range(121)])
    assert (np.diff(wins, axis=0) > -0.001).all()
    assert (np.diff(wins, axis=1) < 0.001).all()


def test_it_mixes_its_lays_in_the_shares_that_it_reports():
    mixed = 0
    for view in views("play", ["hard", "random"], [3], target=121):
        shares = {o.cards[0]: o.share for o in advise_view(view, scores=view.scores).options}
        assert sum(shares.values()) == pytest.approx(1, abs=1e-4)
        is_mixed = max(shares.values()) < 1
        players = [crib.player("hard", seed=seed) for seed in range(400 if is_mixed else 2)]
        laid = Counter(player.play(view) for player in players)
        assert {card: laid[card] / len(players) for card in shares} == pytest.approx(
            shares, abs=0.09
        )
        mixed += is_mixed
    assert mixed > 5


@pytest.mark.parametrize(("scores", "least"), [((0, 0), 0), ((118, 118), 5)])
def test_it_mixes_its_throws_near_the_end_in_the_shares_that_it_reports(scores, least):
    mixed, players = 0, [crib.player("hard", seed=seed) for seed in range(400)]
    for seed in range(12):
        view = crib.Game(seed, scores=scores).view(0)
        shares = {
            o.cards: o.share for o in advise_view(view, scores=scores, effort="quick").options
        }
        thrown = Counter(player.discard(view) for player in players)
        assert {cards: thrown[cards] / 400 for cards in shares} == pytest.approx(shares, abs=0.09)
        mixed += max(shares.values()) < 1
    assert least <= mixed <= 3 * least
    assert {option.share for option in advise_view(view).options} == {None}


def test_a_lost_game_still_has_a_right_card():
    position = {"threw": "9 2", "starter": "8", "played": "Q", "dealer": True}
    best, *others = crib.advise_play("5-J-4-K", scores=(89, 119), **position).options
    assert (best.cards[0].rank, best.skunked) == (4, 0)
    assert not any(option.tied for option in others)
    deal = crib.Deal("5C JD 4H KS 9C 2D", "QH 7S 8C 3D AH 6S", "8D")
    game = crib.Game(deals=[deal], dealer=0, scores=(89, 119))
    game.discard("AH 6S"), game.discard("9C 2D"), game.play("QH")
    assert str(HARD.play(game.view(0))) == "5C"


def test_a_lost_game_still_has_a_right_throw():
    options = crib.advise_discard("5-5-6-7-J-Q", dealer=False, scores=(80, 118)).options
    starred = [option for option in options if option.tied]
    assert len(starred) < 6
    assert starred[0].skunked == pytest.approx(min(one.skunked for one in options), abs=0.003)


def test_game_points_as_the_goal_rank_by_them_outright():
    for view in views("discard", ["medium"] * 2, [5], scores=(70, 100)):
        advice = advise_view(view, scores=view.scores, goal="game-points", exact=True)
        points = [option.game_points for option in advice.options]
        assert points == pytest.approx(sorted(points, reverse=True), abs=0.001)
        assert advice.goal == "game_points"
    with pytest.raises(crib.CribError, match="depend on the scores"):
        advise_view(view, goal="game_points")


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda data: data[:-1], "cut short"),
        (lambda data: data[:500_000], "cut short"),
        (lambda data: data + b"x", "damaged"),
        (lambda data: data[:5000] + bytes([data[5000] ^ 1]) + data[5001:], "damaged"),
        (lambda data: data.replace(b"sha256 ", b"sha256 0", 1), "damaged"),
        (lambda data: data.replace(b"logits ", b"logits 9", 1), "damaged"),
        (lambda data: data.replace(b"version 3", b"version 9", 1), "not version 3"),
        (lambda data: b"", "not version 3"),
    ],
)
def test_a_damaged_table_file_gets_a_clear_error(tmp_path, damage, cause):
    path = tmp_path / "hard.tables"
    with open(_hard_model.TABLES, "rb") as file:
        path.write_bytes(damage(file.read()))
    with pytest.raises(crib.CribError, match=cause):
        _hard_model.read_tables(str(path))


def test_importing_loads_neither_the_tables_nor_any_slow_module():
    code = "import crib, sys; crib.advise_discard('A2345K', True, opponent='medium')"
    code += "; print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    before = subprocess.check_output([sys.executable, "-c", "import sys; print(*sys.modules)"])
    added = set(modules) - set(before.decode().split())
    assert not added & {"hashlib", "numpy", "rich"}


def test_a_jack_without_a_suit_keeps_its_chance_of_nobs():
    def win(hand, starter):
        options = {"dealer": False, "scores": (119, 115), "exact": True}
        advice = crib.advise_play(hand, starter=starter, **options)
        return next(option.win for option in advice.options if option.cards[0].rank == 7)

    with_nobs, without = win("2C 4D 8H JS", "KS"), win("2C 4D 8H JS", "KD")
    assert win("2 4 8 J", "K") == win("4 8 J 2", "K")
    assert win("2 4 8 J", "K") == pytest.approx(with_nobs / 4 + 3 * without / 4, abs=0.01)
    assert with_nobs > without + 0.05


@pytest.mark.parametrize(
    "ask",
    [
        lambda: crib.advise_play("4 5 6 K", starter="9", dealer=False, scores=(99, 99)),
        lambda: crib.advise_play("4 5 6 K", starter="9", played="7", dealer=True, opponent="hard"),
        lambda: crib.advise_discard("4 5 6 9 Q K", True, scores=(118, 118), effort="deep"),
        lambda: crib.match("hard", "easy", 2, seed=1),
    ],
)
def test_a_model_that_has_just_loaded_answers_as_a_used_one(ask, monkeypatch):
    crib.player("hard")  # which fills all that it needs
    wanted = ask()
    monkeypatch.setattr(_hard_model, "_loaded", _hard_model.read_tables())
    assert ask() == wanted
