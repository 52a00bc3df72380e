"""Reads the cards of one deal, and fills in the suits and the cards that were left out."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import combinations
from operator import itemgetter

from crib._cards import PACK, Card, Typed, give_suits, is_clean, lacks_suits, read_typed
from crib._cards.parts import separate, take_out
from crib._errors import CribError
from crib._game.deal import Deal
from crib._records.laid import their_lays
from crib._records.lines import Section, at_line
from crib._records.record import ME, SEATS, THEM, Unseen
from crib._scoring import plainest_suits, score

_UNKNOWN = re.compile(r"[?？]|\bunknown\b", re.IGNORECASE)
_TOTAL = re.compile(r"(\d{1,3})(?: points?| pts?)?\.?", re.IGNORECASE)


@dataclass(frozen=True)
class Cards:
    """Pairs are by seat, and `hands` include the cards thrown."""

    hands: list[tuple[Card, ...]]
    thrown: list[tuple[Card, ...]]
    unseen: Unseen
    starter: Card | None = None

    def deal(self) -> Deal:
        assert self.starter is not None  # only a seed's is left out
        return Deal(self.hands[0], self.hands[1], self.starter)

    @property
    def is_crib_hidden(self) -> bool:
        return not self.unseen.cards.isdisjoint(self.thrown[THEM])

    def by_crib(self) -> dict[int, Cards]:
        """For each total that a hidden crib could have, lowest first, the cards that make it."""
        throws: dict[int, tuple[Card, ...]] = {}
        for pair in combinations(self._free(), 2):
            throws.setdefault(score(self.thrown[ME] + pair, self.starter, crib=True), pair)
        return {total: self._filled(throws[total], total) for total in sorted(throws)}

    def _free(self) -> list[Card]:
        seen = {*self.hands[ME], *self.hands[THEM], self.starter} - self.unseen.cards
        return [card for card in PACK if card not in seen]

    def _filled(self, throw: tuple[Card, ...], total: int | None) -> Cards:
        """With that throw of theirs, and stand-ins for the rest of their hand."""
        known = [card for card in self.hands[THEM] if card not in self.unseen.cards]
        # The highest cards contradict the fewest goes.
        six = tuple(dict.fromkeys([*known, *throw, *reversed(self._free())]))[:6]
        unseen = replace(self.unseen, cards=frozenset(six).difference(known), crib=total)
        return Cards([self.hands[ME], six], [self.thrown[ME], throw], unseen, self.starter)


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
            real: list[Typed] = [divmod(card, 4) for card in dealt[seat]]
            if not _could_be(hand.kept + hand.thrown, real):
                raise CribError("these are not the cards that this game's seed or date deals")
            if lacks_suits(hand.thrown):
                others = [card for card in real if card not in hand.kept]
                hand.thrown = take_out(others, hand.thrown, "this hand")[1]
            thrown.append(give_suits(hand.thrown))
    return Cards(list(dealt), thrown, Unseen(crib=total))


def _could_be(typed: list[Typed], real: list[Typed]) -> bool:
    """Each card that was not written in full must be there as a bare rank."""
    unwritten = [(rank, None) for rank, suit in real if (rank, suit) not in typed]
    return sorted([card for card in typed if card not in real], key=itemgetter(0)) == unwritten


def read_cards(
    deal: Section, dealer: int = ME, laid: Sequence[Typed] = (), *, needs_starter: bool = True
) -> Cards:
    """The cards of a deal from a real table, with stand-ins for those that nobody saw."""
    (mine, theirs), total = _read_hands(deal, is_whole=False)
    if mine.thrown and not theirs.kept:
        with deal.reading("play", ""):
            theirs.kept = their_lays(laid, mine.kept, dealer)
    typed: list[Typed] = []
    places = []
    for group in (mine.kept, theirs.kept, mine.thrown, theirs.thrown):
        places.append(range(len(typed), len(typed) + len(group)))
        typed += group
    with deal.reading("starter", None if needs_starter else "") as text:
        has_starter = needs_starter or bool(_UNKNOWN.sub("", text).strip())
        # A low card that is free gives nobody his heels.
        unused = min(range(4), key=[rank for rank, _ in typed].count)
        typed += read_typed(text, "the starter", 1) if has_starter else [(unused, None)]
    shows = [(kept, False) for kept in places[:2] if len(kept) <= 4]
    with at_line(deal.line):
        crib = [*places[2], *places[3]]
        seen = plainest_suits(typed, [*shows, (crib, True)])
    my_kept, their_kept, my_throw, their_throw = (seen[p.start : p.stop] for p in places)
    assumed = {card for card, (_, suit) in zip(seen, typed, strict=True) if suit is None}
    cards = Cards(
        hands=[my_kept + my_throw, their_kept + their_throw],
        thrown=[my_throw, their_throw],
        unseen=Unseen(
            suits=frozenset(assumed if has_starter else assumed - {seen[-1]}),
            starter=not has_starter,
        ),
        starter=seen[-1],
    )
    if len(their_kept) < 6 and not their_throw:
        their_throw = tuple(cards._free()[:2])
    return cards._filled(their_throw, total if has_starter else None)


def check_cards(key: str, text: str) -> None:
    """Whatever is wrong with a line of cards, whatever the other lines say."""
    known = _UNKNOWN.sub(" ", text).strip()
    if key == "me":
        _check_six(_read_hand(text))
    elif key == "them":
        _read_hand(known)
    elif key == "starter" and known:
        read_typed(text, "the starter", 1)
    elif key == "crib" and known and not _TOTAL.fullmatch(known):
        give_suits(read_typed(known, "the crib", 4))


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
    kept: object
    thrown: object
    kept, _, thrown = text.partition(" threw ")
    if not (kept.strip() and thrown.strip() and is_clean(kept) and is_clean(thrown)):
        kept, thrown = separate(text, {"threw": None}, "threw").values()
    hand = _Written(read_typed(kept, "a hand"), [])
    if thrown is None or len(hand.kept) != 4:
        give_suits(hand.kept)  # names a card that is there twice, as `_add_throw` does
    if thrown is not None:
        _add_throw(hand, read_typed(thrown, "a throw", 2))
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
