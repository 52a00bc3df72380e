import pickle
import random
from collections import Counter

import pytest
import reference
from support import move

import crib
from crib import _core
from crib._cards import PACK
from crib.events import Cut, Dealt, Go, Laid, Muggins, Scored, Won


def at_the_play(pone, dealer, starter="8H", **options):
    """Seat 0 is pone. The throws are the lowest cards that nobody holds, bar the starter."""
    used = {crib.Card(card) for card in [*pone.split(), *dealer.split(), starter]}
    spare = [card for card in range(52) if card not in used]
    deal = crib.Deal([pone, *spare[:2]], [dealer, *spare[2:4]], starter)
    game = crib.Game(deals=[deal], dealer=1, **options)
    game.discard(spare[:2])
    game.discard(spare[2:4])
    return game


def lay(game, cards):
    """Returns what the last of the cards scored."""
    for card in cards.split():
        events = game.play(card)
    scored = [event for event in events if isinstance(event, Scored) and event.source == "play"]
    return [(call.kind, call.points) for event in scored for call in event.calls]


@pytest.mark.parametrize(
    ("pone", "dealer", "cards", "calls"),
    [
        ("6C 6D AC AD", "5C 5D AH AS", "6C 5C 6D 5D", []),
        ("4C 5D AC AD", "6C KD AH AS", "4C 6C 5D", [("fifteen", 2), ("run", 3)]),
        ("KC 4D 3C AD", "9C 5D AH AS", "KC 9C 4D 5D 3C", [("thirty-one", 2), ("run", 3)]),
        ("2C 2D KC KD", "2H 2S KH KS", "2C 2H 2D 2S", [("pair", 12)]),
        ("7C 2D 4C 3D", "AH 6S 5H KS", "7C AH 2D 6S 4C 5H 3D", [("run", 7), ("go", 1)]),
        (
            "KC QD 9C 7D",
            "JH KS 9H 8S",
            "KC JH QD KS 9C 9H 7D 8S",
            [("fifteen", 2), ("last card", 1)],
        ),
    ],
)
def test_lays_that_other_programs_miscount(pone, dealer, cards, calls):
    assert lay(at_the_play(pone, dealer), cards) == calls


def test_when_neither_can_lay_the_other_leads():
    game = at_the_play("KC JD 9C 9D", "QH 8S 7H 7S")
    assert lay(game, "KC QH JD") == [("run", 3), ("go", 1)]
    assert Go(seat=1) in game.events
    assert (game.turn, game.view(1).count, game.view(1).pile, game.scores) == (1, 0, (), (4, 0))


@pytest.mark.parametrize(
    ("pone", "dealer", "cards", "goes"),
    [
        ("KC 5D AC AD", "QH 8S 9H 9S", "KC QH 5D AC AD", [(3, 1)]),
        ("KC JD 9C 9D", "QH AS 7H 7S", "KC QH JD AS", []),
        ("KC 2D 9C 9D", "QH 7H KH KS", "KC QH 2D 7H", [(4, 0)]),
        ("KC 5D 2C 9D", "QH 3S KH KS", "KC QH 5D 3S 2C", [(5, 1)]),
    ],
)
def test_go_is_said_once_a_count_and_never_at_31(pone, dealer, cards, goes):
    game = at_the_play(pone, dealer, "6H")
    told = [(n, e) for n, card in enumerate(cards.split(), 1) for e in game.play(card)]
    assert [(n, event.seat) for n, event in told if isinstance(event, Go)] == goes


def test_his_heels_can_win():
    game = at_the_play("KC JD 9C 9D", "QH 8S 7H 7S", "JH", scores=(100, 119))
    assert game.events[-1] == Won(seat=1, scores=(100, 121), skunk=0)
    assert (game.phase, game.turn, game.winner) == ("over", None, 1)


def test_the_score_stops_at_the_target():
    game = at_the_play("KC JD 9C 9D", "KH 8S 7H 7S", scores=(0, 120))
    assert lay(game, "KC KH") == [("pair", 2)]
    assert game.scores == (0, 121)


@pytest.mark.parametrize(("loser", "skunk"), [(60, 2), (61, 1), (90, 1), (91, 0)])
def test_skunks(loser, skunk):
    game = at_the_play("KC JD 9C 9D", "QH 8S 7H 7S", "JH", scores=(loser, 119))
    assert game.events[-1].skunk == skunk


@pytest.mark.parametrize(("cards", "dealer"), [("AS KC", 0), ("JC TS", 1), ("5C 5D", -1)])
def test_the_lower_cut_deals(cards, dealer):
    assert _core.first_dealer(*map(crib.Card, cards.split())) == dealer


def test_equal_cuts_are_cut_again():
    cuts = [[e for e in crib.Game(seed).events if isinstance(e, Cut)] for seed in range(100)]
    assert max(map(len, cuts)) > 1
    for *equal, last in cuts:
        assert all(cut.cards[0].rank == cut.cards[1].rank for cut in equal)
        assert last.cards[last.dealer].rank < last.cards[1 - last.dealer].rank


def test_every_card_is_as_likely_in_every_place():
    deals = [_core.seeded_deal(PACK, seed, number) for seed in range(2600) for number in range(8)]
    assert all(len({*first, *second, starter}) == 13 for first, second, starter in deals)
    for place in range(3):
        counts = Counter(c for deal in deals for c in (deal[place] if place < 2 else [deal[2]]))
        mean = counts.total() / 52
        assert sum((counts[card] - mean) ** 2 / mean for card in range(52)) < 95


@pytest.mark.parametrize("ranks", [13, 7, 4])
def test_the_play_agrees_with_the_reference(ranks):
    rng = random.Random(ranks)
    for _ in range(400):
        cards = [crib.Card(card) for card in rng.sample(range(4 * ranks), 9)]
        texts = [" ".join(map(str, part)) for part in (cards[:4], cards[4:8], cards[8:])]
        game = at_the_play(*texts)
        hands = [[card.rank for card in hand] for hand in (cards[:4], cards[4:8])]
        lays = reference.play_out(
            hands, lambda _, pile, held: rng.choice(reference.fitting(pile, held))
        )
        for seat, pile, points in lays:
            assert game.turn == seat
            card = next(card for card in game.view(seat).legal if card.rank == pile[-1])
            assert sum(points for _, points in lay(game, str(card))) == points
            laid = next(event for event in reversed(game.events) if isinstance(event, Laid))
            assert [card.rank for card in laid.pile] == pile


def test_events_add_up_to_the_scores():
    for seed in range(30):
        game, totals = crib.Game(seed), [0, 0]
        while game.phase != "over":
            move(game, crib.player("random", seed=seed))
        for event in game.events:
            if isinstance(event, Scored):
                assert max(totals) < 121
                assert event.points == sum(call.points for call in event.calls)
                totals[event.seat] = min(121, totals[event.seat] + event.points)
                assert event.scores == tuple(totals)
        dealers = [event.dealer for event in game.events if isinstance(event, Dealt)]
        assert dealers == [(dealers[0] + number) % 2 for number in range(len(dealers))]
        assert game.scores == tuple(totals) == game.events[-1].scores


def at_the_show(**options):
    """Pone has pegged 5, and holds 10."""
    game = at_the_play("KC JD 5C 5D", "QH 9S 9H 7S", "2S", **options)
    lay(game, "KC QH JD 9S 5C 7S 5D 9H")
    return game


@pytest.mark.parametrize(("claim", "pegged"), [(6, 6), (10, 10), (29, 10)])
def test_a_claim_pegs_the_smaller_of_itself_and_the_truth(claim, pegged):
    game = at_the_show(counting="manual")
    assert (game.phase, game.turn, game.scores[0]) == ("claim", 0, 5)
    game.claim(claim)
    assert (game.phase, game.turn, game.scores[0]) == ("claim", 1, 5 + pegged)


@pytest.mark.parametrize(("call", "gains"), [(0, (0, 0)), (2, (0, 2)), (4, (0, 4)), (5, (5, 0))])
def test_muggins_takes_what_was_missed_and_a_false_call_pays(call, gains):
    game = at_the_show(counting="muggins")
    game.claim(6)
    before = game.scores
    assert (game.phase, game.turn) == ("muggins", 1)
    assert game.muggins(call)[0] == Muggins(seat=1, points=call, missed=4)
    assert game.scores == (before[0] + gains[0], before[1] + gains[1])


@pytest.mark.parametrize("counting", ["manual", "muggins"])
@pytest.mark.parametrize(("claim", "gains"), [(6, (6, 0)), (10, (10, 0)), (13, (10, 3))])
def test_a_strict_overclaim_pegs_the_truth_and_gives_the_excess(counting, claim, gains):
    game = at_the_show(counting=counting, strict=True)
    before = game.scores
    sources = [event.source for event in game.claim(claim) if isinstance(event, Scored)]
    assert game.scores == (before[0] + gains[0], before[1] + gains[1])
    assert sources == ["hand"] + ["overclaim"] * (claim > 10)
    assert pickle.loads(pickle.dumps(game)).events == game.events


@pytest.mark.parametrize(
    ("claim", "call", "gains"), [(6, 3, (0, 3)), (6, 9, (0, 4)), (10, 2, (2, 0))]
)
def test_a_strict_call_is_false_only_where_nothing_was_missed(claim, call, gains):
    game = at_the_show(counting="muggins", strict=True)
    game.claim(claim)
    before = game.scores
    game.muggins(call)
    assert game.scores == (before[0] + gains[0], before[1] + gains[1])


@pytest.mark.parametrize(("score", "winner"), [(106, 0), (105, 1)])
def test_the_truth_is_pegged_before_the_excess_and_either_can_win(score, winner):
    game = at_the_show(counting="muggins", strict=True, scores=(score, 110))
    assert game.claim(29)[-1].seat == game.winner == winner
    assert min(game.scores) < 121


def test_strict_counting_is_asked_for_and_needs_claims():
    assert not crib.Game(counting="manual").strict
    with pytest.raises(crib.CribError, match="manual or muggins"):
        crib.Game(strict=True)


def test_a_winning_claim_ends_the_game_before_muggins():
    game = at_the_show(counting="muggins", scores=(110, 115))
    game.claim(6)
    assert (game.phase, game.winner) == ("over", 0)


def test_given_deals_can_be_topped_up():
    game = at_the_show()
    assert (game.phase, game.turn) == ("deal", None)
    game.deal(crib.Deal(range(6), range(6, 12), 12))
    assert (game.phase, game.dealer, game.turn) == ("discard", 0, 1)


@pytest.mark.parametrize(
    ("method", "argument", "cause"),
    [
        ("play", "9C", "9C would take the count from 25 past 31"),
        ("play", "7H", "7H would take the count from 25 past 31"),
        ("play", "2H", "2H is not in the hand"),
        ("play", "A", "needs a suit"),
        ("play", "AD 9C", "must be one card"),
        ("discard", "AD 9C", "awaits play, not discard"),
        ("claim", 4, "awaits play, not claim"),
    ],
)
def test_an_illegal_move_changes_nothing(method, argument, cause):
    game = at_the_play("KC 5D 7H 7S", "QH AD 9C 9D")
    lay(game, "KC QH 5D")
    before = game.events, game.view(0), game.view(1)
    with pytest.raises(crib.CribError, match=cause):
        getattr(game, method)(argument)
    assert (game.events, game.view(0), game.view(1)) == before


def test_a_view_hides_the_starter_until_both_have_thrown():
    game = crib.Game(3, dealer=0)
    game.discard(game.view(1).hand[:2])
    view = game.view(0)
    assert (view.starter, view.threw, view.legal, view.opponent_cards) == (None, (), (), 4)


@pytest.mark.parametrize("clone", [crib.Game.copy, lambda game: pickle.loads(pickle.dumps(game))])
def test_a_copy_is_independent_and_goes_the_same_way(clone):
    game, player = crib.Game(5, target=61), crib.player("medium")
    for _ in range(15):
        move(game, player)
    other, so_far = clone(game), game.events
    while other.phase != "over":
        move(other, player)
    assert game.events == so_far
    while game.phase != "over":
        move(game, player)
    assert game.events == other.events
