"""Single positions with known answers. The two dominated cards are Dan Barlow's tips 3 and 16."""

import pytest
from positions import wins
from terminal import run

import crib

pytestmark = pytest.mark.parametrize("opponent", ["hard", "person"])


def ask(opponent, hand, threw, starter, played, scores, dealer):
    known = {"threw": threw, "starter": starter, "played": played, "scores": scores}
    return crib.advise_play(hand, **known, dealer=dealer, opponent=opponent, explain=True)


def by_rank(advice):
    return {str(option.cards[0])[0]: option for option in advice.options}


def test_suits(opponent):
    one = ask(opponent, "AD 3S 4D JD", "8C 9S", "9D", "9C", (112, 108), True)
    other = ask(opponent, "AC 3D 4C JC", "8H 9D", "9C", "9H", (112, 108), True)
    assert [*wins(one).values()] == [*wins(other).values()]


def test_the_throw_left_out(opponent):
    lacking, told = (
        by_rank(ask(opponent, "3S 4D 5S 6C", threw, "QS", "3S 2C", (106, 110), False))["5"].win
        for threw in (None, "7D JS")
    )
    assert lacking == pytest.approx(told, abs=0.03)
    if opponent == "hard":
        assert told == pytest.approx(0.29, abs=0.1)  # 1,200 play-outs against hard: 0.29 ± 0.03


def test_a_win_on_the_spot(opponent):
    best = ask(opponent, "AC 6S 9S KD", "TD JD", "2C", "KD AD", (120, 120), False).options[0]
    assert (str(best.cards[0]), best.win, best.share, best.replies) == ("AC", 1, 1, ())


def test_a_certainty(opponent):
    best, *others = ask(opponent, "2C 3D 4D 6S", "7C 9D", "5D", "", (117, 109), False).options
    assert (str(best.cards[0]), best.win) == ("2C", 1)
    assert not any(option.win == 1 or option.tied for option in others)


@pytest.mark.parametrize(
    ("position", "best", "loses_to", "worse", "also_to"),
    [
        (("3-5-5-K", "7-9", "8", "10 K 5 5 4", (112, 115)), "5", {3, 5, 6, 10}, "3", {2, 8}),
        (("4-7-7-8", "2-Q", "7", "K 7 7 7 6", (111, 115)), "4", {2, 5, 8}, "8", {1}),
    ],
)
def test_a_dominated_card(opponent, position, best, loses_to, worse, also_to):
    options = by_rank(ask(opponent, *position, True))
    assert [*options] == [best, worse]
    assert not options[worse].tied
    losing = [
        {one.rank + 1 for one in option.against if one.win < 0.5} for option in options.values()
    ]
    assert losing == [loses_to, loses_to | also_to]


def test_why_shows_which_last_cards_beat_each_lay(opponent):
    line = "peg 4-7-7-8 --threw 2-Q --cut 7 --played K 7 7 7 6 --scores 111*-115 --why"
    words = run(f"{line} --opponent {opponent}").words
    assert words.startswith("You need 10, and they need 6. The count is 6.")
    assert "They hold A 2 3 4 5 6 8 9 10 J Q K Chance " in words
    assert "4C wins 100% 0% 100% 100% 0% 100% 0% 100% 100% 100% 100% 100% 8S wins 0% " in words


@pytest.mark.parametrize("dealer", [False, True])
def test_why_cites_no_crib_that_will_not_be_counted(opponent, dealer):
    asked = {"scores": (119, 119), "opponent": opponent, "explain": True}
    for option in crib.advise_discard("5-7-J-Q-Q-K", dealer=dealer, **asked).options:
        assert "crib" not in option.reason
