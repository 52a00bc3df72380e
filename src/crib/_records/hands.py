"""Reads the hands of one deal, and finds stand-ins for the opponent's cards that nobody saw."""

from __future__ import annotations

import re
from dataclasses import dataclass
from itertools import combinations

from crib._cards import PACK, Card, read_exact, text_of
from crib._errors import CribError
from crib._records.lines import Section, at_line
from crib._records.record import Unseen
from crib._scoring import score

_UNKNOWN = re.compile(r"[?？]|\bunknown\b", re.IGNORECASE)
_TOTAL = re.compile(r"(\d{1,9})(?: points?)?", re.IGNORECASE)


@dataclass
class Hand:
    """`cards` includes those thrown."""

    cards: tuple[Card, ...]
    thrown: tuple[Card, ...]


def read_hands(deal: Section, *, is_seeded: bool) -> tuple[tuple[Hand, Hand], Unseen]:
    """Six cards a seat. Only a game from a real table may leave out some of the opponent's."""
    with deal.reading("me") as text:
        mine = _read_hand(text)
        read_exact(mine.cards, "a hand", 6)
    with deal.reading("them", None if is_seeded else "") as text:
        theirs = _read_hand(_UNKNOWN.sub(" ", text))
    with deal.reading("crib", "") as text:
        total = _read_crib(_UNKNOWN.sub(" ", text).strip(), mine, theirs)
    with deal.reading("them", ""):
        if is_seeded or len(theirs.cards) - len(theirs.thrown) > 4:
            read_exact(theirs.cards, "a hand", 6)
    stand_ins = _fill(deal, mine, theirs, total) if len(theirs.cards) < 6 else ()
    return (mine, theirs), Unseen(frozenset(stand_ins), total)


def _read_hand(text: str) -> Hand:
    """Either all six or those kept come before `threw`."""
    before, *after = re.split("threw:?", text, maxsplit=1, flags=re.IGNORECASE)
    hand = Hand(read_exact(before, "a hand"), ())
    if after and after[0].strip(" ,;"):
        _add_throw(hand, read_exact(after[0], "a throw", 2))
    return hand


def _add_throw(hand: Hand, thrown: tuple[Card, ...]) -> None:
    hand.thrown = thrown
    if len(hand.cards) != 6:
        hand.cards = read_exact(hand.cards + thrown, "a hand")


def _read_crib(text: str, mine: Hand, theirs: Hand) -> int | None:
    """The total, if that is what is written. Four cards tell the opponent's throw instead."""
    if not text:
        return None
    if not mine.thrown:
        raise CribError("there is no crib without my throw: add `threw` and two cards to `me:`")
    if total := _TOTAL.fullmatch(text):
        return int(total[1])
    crib = read_exact(text, "the crib", 4)
    for card in mine.thrown + theirs.thrown:
        if card not in crib:
            raise CribError(f"{card} was thrown, but is not in this crib")
    if not theirs.thrown:
        _add_throw(theirs, tuple(card for card in crib if card not in mine.thrown))
    return None


def _fill(deal: Section, mine: Hand, theirs: Hand, total: int | None) -> tuple[Card, ...]:
    """Makes the opponent's hand up to six, and returns the cards added."""
    with deal.reading("starter") as text:
        starter = Card(text)
    with at_line(deal.line):
        seen = read_exact([*mine.cards, *theirs.cards, starter], "the deal")
    free = [card for card in PACK if card not in seen]
    if not theirs.thrown:
        with deal.reading("crib", ""):
            _add_throw(theirs, _throw_for(total, mine.thrown, starter, free))
    # The highest cards contradict the fewest goes.
    highest = [card for card in reversed(free) if card not in theirs.thrown]
    theirs.cards += tuple(highest[: 6 - len(theirs.cards)])
    return tuple(card for card in theirs.cards if card not in seen)


def _throw_for(
    total: int | None, mine: tuple[Card, ...], starter: Card, free: list[Card]
) -> tuple[Card, ...]:
    for pair in combinations(free, 2):
        if total is None or score(mine + pair, starter, crib=True) == total:
            return pair
    raise CribError(f"no crib with {text_of(mine)} and the starter {starter} counts {total}")
