"""Reads a position in the play: whose card is whose, and whether the play could go that way."""

from __future__ import annotations

from crib import _core
from crib._cards import (
    GO,
    PACK,
    give_suits,
    lacks_suits,
    mask_of,
    name_of,
    read_typed,
    text_of,
    vary_suit,
)
from crib._errors import CardError, IllegalMoveError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from crib._cards import Typed

    # For each card played, its place in the hand, or None for the opponent's.
    Owners = tuple[int | None, ...]

# By the core's name for the fault.
_FAULTS = {
    "my turn": "{card} cannot be the opponent's: it was your turn, and you do not hold it",
    "their turn": "{card} is yours, but it was the opponent's turn",
    "over 31": "{card} would take the count past 31",
    "fifth card": "{card} would be the opponent's fifth card",
    "fitted at go": (
        "the opponent could not have held {card}: it would have fitted before an earlier go"
    ),
    "false go": "nobody could say go before {card}: there was a card to lay",
    "nothing to lay": "you have no cards left to lay",
    "no cards fit goes": "no unseen cards are high enough for the opponent to have said go",
}
_FAULTS_AT_THE_END = {
    "their turn": "it is the opponent's turn: add their card to the cards played",
    "false go": "the last go is wrong: you have a card to lay, and it is your turn",
}


def read_position(
    hand: object, threw: object, starter: object, played: object, dealer: bool
) -> tuple[list[_core.Position], list[str]]:
    """The position, and notes on what was assumed.

    Where nobs hangs on a suit that was left out, there is a position for each suit it could be.
    """
    kept = read_typed(hand, "the hand, counting cards already laid,", 4)
    kept.sort(key=lambda card: card[0])  # so that the order of typing decides no suit
    dead = read_typed(threw, "the throw", 2) + read_typed(starter, "the starter", 1)
    laid: list[Typed] = []
    goes = 0
    for card in read_typed(() if played is None else played, "the cards played", goes=True):
        if card is GO:
            goes |= 1 << len(laid)
        else:
            laid.append(card)
    if len(laid) > 8:
        raise CardError(f"at most 8 cards are played in a deal, not {len(laid)}")
    give_suits(laid)  # names a card that is played twice

    readings = {}
    failures: list[tuple[int, CardError | IllegalMoveError]] = []
    for owners in _possible_owners(kept, laid, ()):
        try:
            reading = _read_with_owners(kept, dead, laid, owners, goes, dealer)
            readings[tuple(owner is None for owner in owners)] = reading
        except CardError as error:
            failures.append((-1, error))
        except _core.HistoryError as error:
            fault, place = error.args
            failures.append((place, _explain(fault, place, laid)))
    if not readings:
        raise max(failures, key=lambda failure: failure[0])[1]
    if len(readings) > 1:
        one, other = list(readings)[:2]
        card = next(card for card, a, b in zip(laid, one, other, strict=True) if a != b)
        raise CardError(
            f"the {name_of(card)} played could be yours or the opponent's: give it and yours suits"
        )
    positions, assumed = next(iter(readings.values()))
    if not lacks_suits(kept + dead + laid):
        return positions, []
    nobs = " A jack keeps its chance of nobs." if len(positions) > 1 else ""
    return positions, [f"Suits were left out, so this assumes you kept {assumed}.{nobs}"]


def _possible_owners(kept: list[Typed], laid: list[Typed], owners: Owners) -> Iterator[Owners]:
    if len(owners) == len(laid):
        yield owners
        return
    rank, suit = card = laid[len(owners)]
    free = [place for place in range(4) if place not in owners]
    if suit is not None and card in kept:
        if kept.index(card) in free:
            yield from _possible_owners(kept, laid, (*owners, kept.index(card)))
        return
    yield from _possible_owners(kept, laid, (*owners, None))
    for place in {kept[place]: place for place in free}.values():  # cards typed alike are alike
        if kept[place][0] == rank and None in (suit, kept[place][1]):
            yield from _possible_owners(kept, laid, (*owners, place))


def _read_with_owners(
    kept: list[Typed], dead: list[Typed], laid: list[Typed], owners: Owners, goes: int, dealer: bool
) -> tuple[list[_core.Position], str]:
    typed = kept + dead
    places = []
    for card, owner in zip(laid, owners, strict=True):
        if owner is None:
            typed.append(card)
        elif card[1] is not None:
            typed[owner] = card
        places.append(len(typed) - 1 if owner is None else owner)
    cards = give_suits(typed)
    positions = []
    for variant in sorted(vary_suit(typed, cards, starter=6), key=lambda other: other != cards):
        hand, threw = mask_of(variant[:4]), mask_of(variant[4:6])
        played = bytes([variant[place] for place in places])
        positions.append(_core.Position(PACK, hand, threw, variant[6], played, goes, dealer))
    return positions, text_of(cards[:4])


def _explain(fault: str, place: int, laid: list[Typed]) -> CardError | IllegalMoveError:
    if place == len(laid):
        return IllegalMoveError(_FAULTS_AT_THE_END.get(fault, _FAULTS[fault]))
    card = f"{name_of(laid[place])} (card {place + 1} of the play)"
    return IllegalMoveError(_FAULTS[fault].format(card=card))
