"""A reason names the largest thing that parts two choices, from the figures that ranked them."""

import re
from itertools import chain, islice

import pytest
import reference
from support import views

import crib
from crib._oracle.chances import par
from crib._review.choices import Choice

FIGURE = r"(nothing|under 1%|over 99%|[-+]?\d+(?:\.\d+)?%?)"


def now(option, view):
    return reference.lay_points([card.rank for card in (*view.pile, *option.cards)])


def mean_of(option, field):
    return sum(reply.chance * getattr(reply, field) for reply in option.replies)


# How a reason says each thing, whether more of it is better, and the option's own figure for it.
THINGS = {
    "scores # now": (1, now),
    "gives away # points": (-1, lambda one, _: mean_of(one, "points")),
    "sets up # points": (1, lambda one, _: mean_of(one, "answer")),
    "gets a go # of": (1, lambda one, _: sum(r.chance for r in one.replies if r.rank is None)),
    "makes you say go # of": (-1, None),
    "worth # in the later": (1, None),
    "pegs you # in the whole": (1, lambda one, _: one.mine),
    "lets them peg # in the whole": (-1, lambda one, _: one.theirs),
    "a hand of # on": (1, lambda one, _: one.hand),
    "leaves your crib # on": (1, lambda one, _: one.crib),
    "gives their crib # on": (-1, lambda one, _: one.crib),
    "worth # in the pegging": (1, lambda one, _: one.pegging),
    "comes to # points": (1, lambda one, _: one.mean + (one.pegging or 0)),
    "pegs you out # of": (1, lambda one, _: one.pegs_out[0]),
    "lets them peg out # of": (-1, lambda one, _: one.pegs_out[1]),
    "by their last card # of": (
        -1,
        lambda one, _: sum(a.chance for a in one.against if a.win < 0.5),
    ),
    "can score on # of": (1, None),
    "in the hand # of": (1, None),
    "gives a skunk # of": (1, lambda one, _: one.skunk),
    "gets you skunked # of": (-1, lambda one, _: one.skunked),
    "wins # of games": (1, lambda one, _: one.win),
}


def number(figure):
    figure = {"nothing": "0", "under 1%": "0.25%", "over 99%": "99.75%"}.get(figure, figure)
    return float(figure.rstrip("%")) / (100 if "%" in figure else 1)


def cited(reason):
    """Each thing, with the figure of the reason's own option and then the other's."""
    for sentence in re.split(r"(?<=\.) ", reason):
        for thing in THINGS:
            if found := re.search(f"{thing.replace('#', FIGURE)}.*, against {FIGURE}", sentence):
                yield thing, number(found[1]), number(found[2])


def ranks(option):
    return [card.rank for card in option.cards]


def positions(phase):
    starts = [(0, 0)] * 4 + [(100, 104), (111, 108), (115, 117), (100, 55)] * 6
    pairs = [["hard", "easy"], ["random", "medium"]] * len(starts)
    games = (views(phase, pairs[n], [n], scores=start) for n, start in enumerate(starts))
    return [view for view in chain(*games) if len({card.rank for card in view.legal}) != 1]


def test_over_500_positions_the_thing_cited_favours_the_better_choice():
    asked, met = [*islice(positions("discard"), 120), *islice(positions("play"), 380)], set()
    assert len(asked) == 500
    for place, view in enumerate(asked):
        best, *others = options = crib.advise(
            view, explain=True, **{"scores": None} if place % 5 == 0 else {}
        ).options
        rival = next(one for one in others if ranks(one) != ranks(best))
        for option in (best, *(one for one in others if ranks(one) != ranks(best))):
            other, side = (rival, 1) if option is best else (best, -1)
            things = [*cited(option.reason)]
            wins_at_once = bool(view.legal and best.win) and now(best, view) >= view.needs[0]
            assert ("which wins the game." in option.reason) == wins_at_once
            if wins_at_once:
                continue
            assert things or option.reason.startswith("Nothing of note")
            assert things or abs((option.win or 0) - (other.win or 0)) < 0.005
            for thing, own, others_figure in things:
                sign, figure_of = THINGS[thing]
                met.add(thing)
                assert side * sign * (own - others_figure) > 0, option.reason
                if figure_of:
                    wanted = figure_of(option, view), figure_of(other, view)
                    rounding = 0.0051 if " of" in thing[thing.index("#") :] else 0.051
                    assert (own, others_figure) == pytest.approx(wanted, abs=rounding)
        choices = {tuple(ranks(one)) if view.legal else one.cards for one in options}
        assert len({one.reason for one in options}) == len(choices)
    assert len(met) >= len(THINGS) - 2


def reasons(hand, **position):
    advise = crib.advise_play if len(hand.split()) == 4 else crib.advise_discard
    options = advise(hand, **position, explain=True).options
    return {" ".join(map(str, one.cards)): one.reason for one in options}


def test_a_card_from_a_pair_is_praised_for_what_it_holds_in_answer():
    parts = {"threw": "JC KS", "starter": "JH", "played": "4C"}
    said = reasons("2H 7C 7D 9S", **parts, dealer=True, scores=(37, 59))
    assert "if they pair it, you have the third for 6" in said["7C"]
    assert "led from a pair" in reasons("AC JD KH KS", dealer=False)["KH"]


def test_keeps_with_one_hand_are_told_apart_by_their_cribs():
    said = reasons("4D 5S 6H TD JD KH", dealer=True, scores=(102, 111))
    assert re.search(r"Keeping 4-5-6-K leaves your crib 4\.6 .*throwing 10-J", said["TD JD"])
    assert len({*said.values()}) == 15


def test_a_flush_is_named():
    assert "(a flush, sure of 4)" in reasons("2H 4H 8H QH 7C KS", dealer=False)["7C KS"]


def test_the_classic_oracles_reason_comes_from_its_own_deals():
    said = reasons("5H 4C AD AS", dealer=False, exact=True, opponent="medium")
    # Of the C(48, 4) hands, C(32, 4) have no ten-card, and medium pairs only without one.
    assert "(any ten-card makes fifteen, 82% of the time)" in said["5H"]


def test_where_the_board_outweighs_the_points_it_says_how_far_each_side_is_from_par():
    met = 0
    for view in views("discard", ["hard", "hard"], range(15)):
        (mine, theirs), (best, *others) = view.scores, crib.advise(view, explain=True).options
        for option in others:
            if found := re.match(r"You are (.*) par and they are (.*) par,", option.reason):
                met += 1
                assert option.mean + option.pegging > best.mean + best.pegging + 0.049
                assert not option.tied
                assert ("holding them back" in option.reason) == ("their crib" in option.reason)
                leads = (
                    mine - par(theirs, 121, view.dealer),
                    theirs - par(mine, 121, not view.dealer),
                )
                words = [f"{n} past" if n > 0 else f"{-n} short of" if n else "at" for n in leads]
                assert [*found.groups()] == words
    assert met > 3


def test_where_the_play_settles_the_game_a_keep_is_not_praised_for_its_hand():
    said = reasons("5C 7D JH QS QC KD", dealer=True, scores=(119, 119)).values()
    assert not any(re.search("scores|a hand of", one) for one in said)
    assert any(re.search("The play decides, .* wins .* of games, against", one) for one in said)


def test_a_win_on_the_spot_is_called_one():
    position = {"threw": "JC KS", "starter": "9H", "played": "KC", "scores": (119, 118)}
    said = reasons("2H 5C 7D 9S", dealer=True, **position)
    assert said["5C"] == "The 5 makes fifteen, which wins the game."
    assert said["7D"] == "The 5 makes fifteen, which wins the game. The 7 does not."
    view = crib.View.from_cards("2H 5C 7D 9S", dealer=True, **position)
    assert "5" not in Choice.of(view, view.legal[:1]).reason(names_best=False)


def test_a_tutors_hint_does_not_name_the_best():
    view = crib.View.from_cards("4C 5D 5H 6S (QC KC) cut KD", played="JS", dealer=True)
    choice = Choice.of(view, view.legal[:1])
    assert "the 5" in choice.reason()
    assert "for the best card" in (hint := choice.reason(names_best=False))
    assert not re.search("the 5|fifteen|pair it", hint)
