"""Reads the cards of one deal, and fills in the suits and the cards that were left out."""

from __future__ import annotations

import re
from dataclasses import dataclass
from itertools import combinations
from typing import TYPE_CHECKING

from crib._cards import PACK, Card, give_suits, read_typed, text_of
from crib._cards.parts import separate, take_out
from crib._errors import CribError
from crib._game.deal import Deal
from crib._records.lines import Section, at_line
from crib._records.record import SEATS, Unseen
from crib._scoring import plainest_suits, score

if TYPE_CHECKING:
    from crib._cards import Typed

_UNKNOWN = re.compile(r"[?？]|\bunknown\b", re.IGNORECASE)
_TOTAL = re.compile(r"(\d{1,3})(?: points?| pts?)?\.?", re.IGNORECASE)


@dataclass
class Cards:
    """Pairs are by seat, and `hands` include the cards thrown. `assumed` had no suit written."""

    hands: list[tuple[Card, ...]]
    thrown: list[tuple[Card, ...]]
    unseen: Unseen
    starter: Card | None = None
    assumed: frozenset[Card] = frozenset()

    def deal(self) -> Deal:
        assert self.starter is not None  # only a seed's is left out
        return Deal(self.hands[0], self.hands[1], self.starter)


@dataclass
class _Written:
    kept: list[Typed]
    thrown: list[Typed]


def match_cards(deal: Section, dealt: tuple[tuple[Card, ...], ...]) -> Cards:
    """The cards of a seeded deal, which must be those written."""
    written, total = _read_hands(deal, is_whole=True)
    thrown = []
    for seat, hand in enumerate(written):
        with deal.reading(SEATS[seat]):
            ranks = sorted(rank for rank, _ in hand.kept + hand.thrown)
            real = read_typed(dealt[seat], "a hand")
            suited = {card for card in hand.kept + hand.thrown if card[1] is not None}
            if ranks != sorted(card.rank for card in dealt[seat]) or not suited <= set(real):
                raise CribError("these are not the cards that this game's seed or date deals")
            others = [card for card in real if card not in hand.kept]
            thrown.append(give_suits(take_out(others, hand.thrown, "this hand")[1]))
    return Cards(list(dealt), thrown, Unseen(crib=total))


def read_cards(deal: Section) -> Cards:
    """The cards of a deal from a real table, with stand-ins for those that nobody saw."""
    (mine, theirs), total = _read_hands(deal, is_whole=False)
    with deal.reading("starter") as text:
        turned = read_typed(text, "the starter", 1)
    typed: list[Typed] = []
    places = []
    for group in (mine.kept, theirs.kept, mine.thrown, theirs.thrown):
        places.append(range(len(typed), len(typed) + len(group)))
        typed += group
    typed += turned
    shows = [(kept, False) for kept in places[:2] if len(kept) <= 4]
    with at_line(deal.line):
        crib = [*places[2], *places[3]]
        seen = plainest_suits(typed, [*shows, (crib, True)])
    my_kept, their_kept, my_throw, their_throw = (seen[p.start : p.stop] for p in places)
    free = [card for card in PACK if card not in seen]
    if len(their_kept) < 6 and not their_throw:
        with deal.reading("crib", ""):
            their_throw = _throw_for(total, my_throw, seen[-1], free)
    # The highest cards contradict the fewest goes.
    highest = [card for card in reversed(free) if card not in their_throw]
    their_six = (*their_kept, *their_throw, *highest)[:6]
    return Cards(
        hands=[my_kept + my_throw, their_six],
        thrown=[my_throw, their_throw],
        unseen=Unseen(frozenset(their_six) - set(seen), total),
        starter=seen[-1],
        assumed=frozenset(c for c, (_, suit) in zip(seen, typed, strict=True) if suit is None),
    )


def _read_hands(deal: Section, *, is_whole: bool) -> tuple[tuple[_Written, _Written], int | None]:
    """Both hands, and the crib's total if it is given. Only the opponent's may be incomplete."""
    with deal.reading("me") as text:
        mine = _read_hand(text)
        _check_six(mine)
    with deal.reading("them", None if is_whole else "") as text:
        theirs = _read_hand(_UNKNOWN.sub(" ", text))
    with deal.reading("crib", "") as text:
        total = _read_crib(_UNKNOWN.sub(" ", text).strip(), mine, theirs)
    with deal.reading("them", ""):
        if is_whole or len(theirs.kept) > 4:
            _check_six(theirs)
    return (mine, theirs), total


def _read_hand(text: str) -> _Written:
    """Either all six or those kept come before the throw."""
    parts = separate(text, {"threw": None}, "threw")
    hand = _Written(read_typed(parts["hand"], "a hand"), [])
    give_suits(hand.kept)  # names a card that is there twice
    if parts["threw"] is not None:
        _add_throw(hand, read_typed(parts["threw"], "a throw", 2))
    return hand


def _add_throw(hand: _Written, thrown: list[Typed]) -> None:
    hand.thrown = thrown
    if len(hand.kept) == 6:
        hand.kept, hand.thrown = take_out(hand.kept, thrown, "this hand")
    give_suits(hand.kept + hand.thrown)


def _check_six(hand: _Written) -> None:
    if (size := len(hand.kept + hand.thrown)) != 6:
        raise CribError(f"a hand must be 6 cards, not {size}")


def _read_crib(text: str, mine: _Written, theirs: _Written) -> int | None:
    """The total, if that is what is written. Four cards tell the opponent's throw instead."""
    if not text:
        return None
    if not mine.thrown:
        raise CribError("there is no crib without my throw: add `threw` and two cards to `me:`")
    if total := _TOTAL.fullmatch(text):
        return int(total[1])
    crib = read_typed(text, "the crib", 4)
    give_suits(crib)
    others, mine.thrown = take_out(crib, mine.thrown, "this crib")
    if theirs.thrown:
        _, theirs.thrown = take_out(others, theirs.thrown, "this crib")
    else:
        _add_throw(theirs, others)
    return None


def _throw_for(
    total: int | None, mine: tuple[Card, ...], starter: Card, free: list[Card]
) -> tuple[Card, ...]:
    for pair in combinations(free, 2):
        if total is None or score(mine + pair, starter, crib=True) == total:
            return pair
    raise CribError(f"no crib with {text_of(mine)} and the starter {starter} counts {total}")
