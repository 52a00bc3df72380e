"""Reads the cards of one deal, and fills in the suits and the cards that were left out."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import combinations
from operator import itemgetter

from crib._cards import Card, Typed, cards_like, give_suits, is_clean, lacks_suits, read_typed
from crib._cards.parts import separate, take_out
from crib._errors import CribError
from crib._game.deal import DealRecord, Unseen
from crib._game.position import their_cards
from crib._records.lines import Section, at_line
from crib._records.record import ME, SEATS, THEM
from crib._scoring import plainest_suits, score

_UNKNOWN = re.compile(r"[?？]|\bunknown\b", re.IGNORECASE)
_TOTAL = re.compile(r"(\d{1,3})(?: points?| pts?)?\.?", re.IGNORECASE)


@dataclass
class _Written:
    kept: list[Typed]
    thrown: list[Typed]


def match_cards(section: Section, deal: DealRecord) -> DealRecord:
    """A seeded deal with its throws. Its cards must be those written."""
    written, total = _read_hands(section, is_whole=True)
    threw = []
    for seat, hand in enumerate(written):
        with section.reading(SEATS[seat]):
            real: list[Typed] = [divmod(card, 4) for card in deal.hands[seat]]
            if not _could_be(hand.kept + hand.thrown, real):
                raise CribError("these are not the cards that this game's seed or date deals")
            if lacks_suits(hand.thrown):
                others = [card for card in real if card not in hand.kept]
                hand.thrown = take_out(others, hand.thrown, "this hand")[1]
            threw.append(give_suits(hand.thrown))
    with section.reading("starter", "") as text:
        turned = read_typed(text, "the starter", 1) if text and all(threw) else ()
        if turned and not cards_like(turned[0], [deal.starter]):
            raise CribError(f"the starter of this deal is {deal.starter}")
    kept = [tuple(c for c in deal.hands[seat] if c not in threw[seat]) for seat in (ME, THEM)]
    return replace(deal, kept=tuple(kept), threw=tuple(threw), unseen=Unseen(crib=total))


def _could_be(typed: list[Typed], real: list[Typed]) -> bool:
    """Each card that was not written in full must be there as a bare rank."""
    unwritten = [(rank, None) for rank, suit in real if (rank, suit) not in typed]
    return sorted([card for card in typed if card not in real], key=itemgetter(0)) == unwritten


def read_cards(
    section: Section, deal: DealRecord, laid: Sequence[Typed] = (), *, needs_starter: bool = True
) -> DealRecord:
    """A deal from a real table with its cards, and stand-ins for those that nobody saw."""
    (mine, theirs), total = _read_hands(section, is_whole=False)
    if mine.thrown and not theirs.kept:
        with section.reading("play", ""):
            theirs.kept = their_cards(mine.kept, [*laid], deal.dealer == ME)
    typed: list[Typed] = []
    places = []
    for group in (mine.kept, theirs.kept, mine.thrown, theirs.thrown):
        places.append(range(len(typed), len(typed) + len(group)))
        typed += group
    with section.reading("starter", None if needs_starter else "") as text:
        has_starter = needs_starter or bool(_UNKNOWN.sub("", text).strip())
        # A low card that is free gives nobody his heels.
        unused = min(range(4), key=[rank for rank, _ in typed].count)
        typed += read_typed(text, "the starter", 1) if has_starter else [(unused, None)]
    shows = [(kept, False) for kept in places[:2] if len(kept) <= 4]
    with at_line(section.line):
        seen = plainest_suits(typed, [*shows, ([*places[2], *places[3]], True)])
    groups = tuple(seen[place.start : place.stop] for place in places)
    assumed = frozenset(card for card, (_, suit) in zip(seen, typed, strict=True) if suit is None)
    unseen = Unseen(
        crib=total if has_starter else None,
        suits=assumed if has_starter else assumed - {seen[-1]},
        starter=not has_starter,
    )
    deal = replace(deal, kept=groups[:2], threw=groups[2:], starter=seen[-1], unseen=unseen)
    if len(deal.hands[THEM]) == 6:
        return deal
    return _filled(deal, deal.threw[THEM] or tuple(deal.cards_unseen()[:2]), unseen.crib)


def possible_cribs(deal: DealRecord) -> dict[int, DealRecord]:
    """For each total that a hidden crib could have, lowest first, a deal that makes it."""
    throws: dict[int, tuple[Card, ...]] = {}
    for pair in combinations(deal.cards_unseen(), 2):
        throws.setdefault(score(deal.threw[ME] + pair, deal.starter, crib=True), pair)
    return {total: _filled(deal, throws[total], total) for total in sorted(throws)}


def _filled(deal: DealRecord, throw: tuple[Card, ...], total: int | None) -> DealRecord:
    """With that throw of theirs, and stand-ins for the rest of their hand."""
    known = [card for card in deal.hands[THEM] if card not in deal.unseen.cards]
    # The highest cards contradict the fewest goes.
    kept = [card for card in (*known, *reversed(deal.cards_unseen())) if card not in throw][:4]
    unseen = replace(deal.unseen, cards=frozenset({*kept, *throw} - {*known}), crib=total)
    mine, theirs = deal.kept[ME], tuple(sorted(kept))
    return replace(deal, kept=(mine, theirs), threw=(deal.threw[ME], throw), unseen=unseen)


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


def _read_hands(section: Section, *, is_whole: bool) -> tuple[list[_Written], int | None]:
    """Both hands, and the crib's total if it is given. Only the opponent's may be incomplete."""
    with section.reading("me") as text:
        mine = _read_hand(text)
        _check_six(mine)
    with section.reading("them", None if is_whole else "") as text:
        theirs = _read_hand(_UNKNOWN.sub(" ", text))
    with section.reading("crib", "") as text:
        total = _read_crib(_UNKNOWN.sub(" ", text).strip(), mine, theirs)
    with section.reading("them", ""):
        if is_whole or len(theirs.kept) > 4:
            _check_six(theirs)
    return [mine, theirs], total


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
