import random
from collections import Counter
from types import SimpleNamespace

import pytest
import reference
from support import views

import crib


def throwing(hand, dealer):
    game = crib.Game(0, dealer=0)
    return crib.View(**{**vars(game.view(1)), "hand": tuple(hand), "dealer": dealer})


def hands_rich_in_flushes_and_pairs(count):
    rng = random.Random(1)
    for _ in range(count):
        suits, low = rng.sample(range(4), rng.randint(1, 4)), rng.choice([0, 0, 3, 6])
        pack = [card for card in range(4 * low, 52) if card % 4 in suits]
        yield rng.sample(pack, 6), rng.random() < 0.5


def test_medium_throws_by_its_rule():
    medium = crib.player("medium")
    for hand, dealer in hands_rich_in_flushes_and_pairs(8000):
        assert medium.discard(throwing(hand, dealer)) in reference.medium_throws(hand, dealer)


def test_oneply_throws_by_its_rule():
    oneply = crib.player("oneply")
    for hand, dealer in hands_rich_in_flushes_and_pairs(200):
        assert oneply.discard(throwing(hand, dealer)) in reference.oneply_throws(hand, dealer)


@pytest.mark.parametrize(
    ("name", "rule"), [("medium", reference.medium_throws), ("oneply", reference.oneply_throws)]
)
def test_throws_that_differ_only_in_suits_are_equally_likely(name, rule):
    hand = [crib.Card(card) for card in ["9C", "9D", "9H", "KC", "KD", "KS"]]
    tied = rule(hand, False)
    thrown = Counter(crib.player(name, seed=n).discard(throwing(hand, False)) for n in range(3000))
    assert len(tied) > 1
    assert thrown == pytest.approx(dict.fromkeys(tied, 3000 / len(tied)), rel=0.1)


def test_medium_and_oneply_lay_by_their_rules():
    medium, oneply = crib.player("medium"), crib.player("oneply")
    for view in views("play", ["random", "easy"], range(25)):
        pile, ranks = ([card.rank for card in cards] for cards in (view.pile, view.hand))
        assert medium.play(view).rank == reference.medium_lay(pile, ranks)
        assert oneply.play(view).rank == reference.oneply_lay(view)


def test_random_chooses_evenly():
    throw, lay = (next(views(phase, ["medium"] * 2, [1])) for phase in ("discard", "play"))
    players = [crib.player("random", seed=seed) for seed in range(9000)]
    throws = Counter(player.discard(throw) for player in players)
    lays = Counter(player.play(lay) for player in players)
    assert list(throws.values()) == pytest.approx([600] * 15, rel=0.15)
    assert list(lays.values()) == pytest.approx([2250] * 4, rel=0.07)


def test_a_view_is_read_only():
    with pytest.raises(AttributeError, match="cannot assign"):
        crib.Game(1).view(0).hand = ()


def test_an_unknown_player_is_named():
    with pytest.raises(crib.CribError, match=r"a player must be random, .* not 'grandma'"):
        crib.player("grandma")


@pytest.mark.parametrize("name", ["random", "medium", "oneply", "hard"])
def test_a_view_from_another_program_needs_no_kept_cards(name):
    player, same = crib.player(name), []
    for view in [*views("discard", ["random"] * 2, [1]), *views("play", ["random"] * 2, range(3))]:
        theirs = SimpleNamespace(**{k: v for k, v in vars(view).items() if k != "kept"})
        choose = player.play if view.legal else player.discard
        assert not view.legal or choose(theirs) in view.legal
        same.append(choose(theirs) == choose(view))
    # Only hard cares whose each card was.
    assert sum(same) >= (0.99 if name == "hard" else 1) * len(same)
