"""What holds of the chances in every position."""

import random
from itertools import combinations, product
from statistics import fmean

import pytest
import reference
from positions import EFFORTS, choices, late_games, seen, some_of_each, wins
from support import move

import crib

OPPONENTS = ("person", "hard")


def renamed(view, suits):
    def rename(card):
        return crib.Card(4 * card.rank + suits[card.suit])

    names = ("hand", "kept", "threw", "played")
    fields = {name: [*map(rename, getattr(view, name))] for name in names}
    fields["starter"] = view.starter if view.starter is None else rename(view.starter)
    fields |= {"dealer": view.dealer, "scores": view.scores, "target": view.target}
    return crib.View.from_dict(fields), rename


@pytest.mark.parametrize("effort", EFFORTS)
def test_renaming_the_suits_changes_no_chance(effort):
    rng, throws = random.Random(1), [game for game in late_games(40) if game.phase == "discard"]
    if effort == "deep":  # a deep throw is quick only where the play is soon over
        throws = [crib.Game(3, scores=(120, 120))]
    for number, game in enumerate(some_of_each(40, effort) + throws):
        asked = {"opponent": OPPONENTS[number % 2], "effort": effort, "exact": True}
        other, rename = renamed(seen(game), rng.sample(range(4), 4))
        before = wins(crib.advise(seen(game), **asked))
        after = wins(crib.advise(other, **asked))
        assert {tuple(sorted(map(rename, cards))): win for cards, win in before.items()} == after


def winning_cards(view):
    pile, needs = [card.rank for card in view.pile], view.target - view.scores[0]
    return [card for card in view.legal if reference.lay_points([*pile, card.rank]) >= needs]


def test_hard_and_the_oracle_take_a_win_on_the_spot():
    views = [view for view in map(seen, choices(600, least=116)) if winning_cards(view)]
    assert len(views) > 150
    for seed, view in enumerate(views):
        game_ends = winning_cards(view)
        if view.opponent_cards and not any(step.card is None for step in view.history):
            assert crib.player("hard", seed=seed).play(view) in game_ends  # else a go may do it too
        advice = crib.advise(view, effort=EFFORTS[2 if seed % 30 == 9 else seed % 2], samples=1)
        assert advice.options[0].win == 1
        assert all(wins(advice)[card,] == 1 for card in game_ends)


@pytest.mark.parametrize(
    ("opponent", "effort"),
    [*product(["person", "hard", "medium"], EFFORTS[:2]), ("person", "deep")],
)
def test_one_belief_adds_up(opponent, effort):
    for view in map(seen, some_of_each(24, effort)):
        advice = crib.advise(view, opponent=opponent, effort=effort, exact=True, explain=True)
        held = view.opponent_cards
        assert min(held, 1) - 1e-4 <= sum(advice.holdings) <= held + 1e-4
        for option in advice.options:
            if option.cards[0] in winning_cards(view):
                assert not option.replies
                assert option.win == 1
            elif option.win < 1:
                total = sum(one.chance for one in option.replies)
                assert total == pytest.approx(min(held, 1), 1e-5)
            for reply in option.replies:
                assert reply.rank is None or reply.chance <= advice.holdings[reply.rank] + 1e-5
            assert (option.against is None) == (held != 1)
            if held == 1:
                chances = {one.rank: one.chance for one in option.against}
                assert [chances.get(n, 0) for n in range(13)] == pytest.approx(
                    advice.holdings, abs=1e-5
                )
                total = sum(one.chance * one.win for one in option.against)
                assert total == pytest.approx(option.win, abs=1e-6)


@pytest.mark.parametrize("opponent", OPPONENTS)
def test_what_it_calls_certain_is_what_happens(opponent):
    """Against the real game, in which the opponent plays on at random."""
    sure = 0
    for number, game in enumerate(choices(200, (0, 1, 2)) + choices(40, (3,))):
        seat, theirs = game.turn, game.view(1 - game.turn).hand
        best = crib.advise(seen(game), opponent=opponent, explain=True).options[0]
        known = [one.win for one in best.against or () if one.rank == theirs[0].rank] or [best.win]
        assert best.against is None or theirs[0].rank in {one.rank for one in best.against}
        if known[0] in (0, 1):
            game, anyone = game.copy(), crib.player("random", seed=number)
            while game.phase == "play":
                if game.turn == seat:
                    game.play(crib.advise(seen(game), opponent=opponent).options[0].cards[0])
                else:
                    move(game, anyone)
            assert game.winner == (seat if known[0] else 1 - seat)
            sure += 1
    assert sure > 100


def needs_after_the_play(view, card, theirs, needs):
    """If I lay this card and they hold that rank. It stops when somebody is out."""
    pile, turn, last, needs = [one.rank for one in view.pile], 0, None, [*needs]
    hands = [[card.rank, *(one.rank for one in view.hand if one != card)], [theirs]]
    while any(hands) and min(needs) > 0:
        rank = reference.fitting(pile, hands[turn])[0]
        hands[turn].remove(rank)
        pile.append(rank)
        needs[turn] -= reference.lay_points(pile)
        last, turn = turn, 1 - turn if reference.fitting(pile, hands[1 - turn]) else turn
        if not reference.fitting(pile, hands[turn]):
            needs[last] -= sum(map(reference.value, pile)) != 31
            pile, turn = [], 1 - last if hands[1 - last] else last
    return needs


def outs(view, card, theirs):
    """Who is out by the end of pone's show."""
    needs = needs_after_the_play(view, card, theirs, view.needs)
    if min(needs) > 0 and not view.dealer:
        needs[0] -= reference.show(view.kept, view.starter)
    return needs[0] <= 0, needs[1] <= 0


def test_the_last_cards_peg_what_the_rules_say():
    views = [view for view in map(seen, late_games(900, 0)) if view.legal]
    views = [view for view in views if view.opponent_cards == 1 and len(view.hand) <= 2]
    assert len(views) > 1000
    for view in views:
        advice = crib.advise(view, scores=None, explain=True)
        for option in advice.options:
            pegged = [0, 0]
            for rank in (rank for rank in range(13) if advice.holdings[rank]):
                needs = needs_after_the_play(view, *option.cards, rank, (99, 99))
                for side in range(2):
                    pegged[side] += advice.holdings[rank] * (99 - needs[side])
            assert [option.mine, option.theirs] == pytest.approx(pegged, abs=1e-4)


@pytest.mark.parametrize("effort", EFFORTS)
def test_certain_wins_are_first_and_dominated_cards_are_not(effort):
    certain = dominated = 0
    for number, view in enumerate(map(seen, choices(600, (1,), 112))):
        if len(view.hand) > 2:
            continue
        advice = crib.advise(view, opponent=OPPONENTS[number % 2], effort=effort, explain=True)
        ranks = [one.rank for one in advice.options[0].against]
        best, other = ([outs(view, o.cards[0], rank) for rank in ranks] for o in advice.options)
        for option, results in zip(advice.options, (best, other), strict=True):
            for one, (i_win, they_win) in zip(option.against, results, strict=True):
                assert one.win == (1 if i_win else 0 if they_win else one.win)
            if all(i_win for i_win, _ in results):
                assert option.win == advice.options[0].win == 1
                certain += 1
        pairs = zip(*(option.against for option in advice.options), strict=True)
        gains = [first.win - second.win for first, second in pairs]
        assert not (max(gains) <= 0 and min(gains) < -1e-4)
        if min(gains) >= 0 and max(gains) > 0.5:
            assert not advice.options[1].tied
            dominated += 1
    assert min(certain, dominated) > 20


def without(view, threw, **asked):
    known = {"starter": view.starter, "played": view.played, "dealer": view.dealer}
    return wins(crib.advise_play(view.kept, threw=threw, scores=view.scores, **known, **asked))


@pytest.mark.parametrize("opponent", OPPONENTS)
def test_leaving_out_the_throw_gives_about_the_mean_over_throws(opponent):
    rng, gaps = random.Random(1), []
    for view in map(seen, choices(16, (1, 2), 100)):
        unseen = sorted({*range(52)} - {*view.kept, *view.played, view.starter})
        throws = rng.sample([*combinations(unseen, 2)], 60)
        told = [without(view, threw, opponent=opponent) for threw in throws]
        for cards, win in without(view, None, opponent=opponent).items():
            gaps.append(abs(win - fmean(one[cards] for one in told)))
    assert fmean(gaps) < 0.01
    assert max(gaps) < 0.06  # 60 throws leave a noise of up to 0.04


def test_a_lays_chance_takes_no_jump_where_hard_changes_its_method():
    needs = 60

    def best(view, theirs):
        scores = view.target - needs - 8, view.target - theirs
        return max(wins(crib.advise(view, scores=scores, opponent="hard")).values())

    jumps = []
    for view in map(seen, some_of_each(9)):
        far, before, after, near = (best(view, needs + step) for step in (2, 1, 0, -1))
        jumps.append(abs(before - after - (far - before + after - near) / 2))
    assert fmean(jumps) < 0.005
    assert max(jumps) < 0.02  # holes differ by over 0.01 where no method changes
