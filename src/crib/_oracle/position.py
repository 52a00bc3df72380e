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
    refuse_numbers_among_ranks,
    text_of,
    vary_suit,
)
from crib._cards.parts import read_play, separate, take_out, with_starter
from crib._errors import CardError, IllegalMoveError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence

    from crib._cards import Card, Typed
    from crib._notation.play import Said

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
    hand: object,
    threw: object,
    starter: object,
    played: object,
    dealer: bool,
    may_lack: bool = False,
) -> tuple[list[_core.Position], list[str]]:
    """The position, and notes on what was assumed.

    Where nobs hangs on a suit that was left out, there is a position for each suit it could be.
    Suits that agree on nobs share one object.
    With `may_lack`, the throw and the starter may be left out.
    """
    if plain := _core.plain_position(PACK, hand, threw, starter, played, dealer):
        return [plain], []
    kept, dead, play = _read_parts(hand, threw, starter, played, dealer)
    notes = []
    if len(dead) < 3:
        lacking = ("the throw and the starter", "the throw", "the starter")[len(dead)]
        if not may_lack:
            raise CardError(f"a lay cannot be chosen without {lacking}")
        notes.append(f"Without {lacking}, every card not given counts as unseen.")
    kept.sort(key=lambda card: card[0])  # so that the order of typing decides no suit
    laid: list[Typed] = []
    goes, has_calls = 0, False
    for card in play:
        if card is GO:
            goes |= 1 << len(laid)
        elif isinstance(card, tuple):
            laid.append(card)
        else:
            has_calls = True
    if len(laid) > 8:
        raise CardError(f"at most 8 cards are played in a deal, not {len(laid)}")
    refuse_numbers_among_ranks(kept + dead + laid)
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
    positions, mine, cards_laid = next(iter(readings.values()))
    if has_calls:
        from crib._game.said import check_play  # it brings in the game, which few need

        check_play(play, mine, cards_laid, dealer)
    if not lacks_suits(kept + dead + laid):
        return positions, notes
    nobs = " A jack keeps its chance of nobs." if len(positions) > 1 else ""
    notes.append(f"Suits were left out, so this assumes you kept {text_of(mine)}.{nobs}")
    return positions, notes


def _read_parts(
    hand: object, threw: object, starter: object, played: object, dealer: bool
) -> tuple[list[Typed], list[Typed], Sequence[Typed | Said]]:
    """The four kept, as much as is given of the throw and then the starter, and the play."""
    is_unplayed = isinstance(played, str | tuple | list) and not played
    given = {"threw": threw, "starter": starter, "played": None if is_unplayed else played}
    parts = separate(hand, given | {"dealer": dealer}, "threw")
    held = read_typed(parts["hand"], "the hand")
    thrown = [] if parts["threw"] is None else read_typed(parts["threw"], "the throw", 2)
    if len(held) == 6:
        if not thrown:
            raise CardError("say which two of the six were thrown: in brackets, or with --threw")
        held, thrown = take_out(held, thrown, "the six cards of the hand")
    if len(held) != 4 or parts["starter"] is not None:
        held = with_starter(held, parts["starter"], "the hand, counting cards already laid,")
    return (
        held[:4],
        thrown + held[4:],
        [] if parts["played"] is None else read_play(parts["played"]),
    )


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
) -> tuple[list[_core.Position], Sequence[Card], Sequence[Card]]:
    """The positions, the cards kept and the cards laid."""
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
    after_throw, has_starter = 4 + len(dead) // 2 * 2, len(dead) % 2
    variants = vary_suit(typed, cards, starter=after_throw) if has_starter else [cards]
    by_nobs: dict[bool, _core.Position] = {}
    for variant in sorted(variants, key=lambda other: other != cards):
        hand, threw = mask_of(variant[:4]), mask_of(variant[4:after_throw])
        starter = variant[after_throw] if has_starter else _core.UNTOLD_STARTER
        played = bytes([variant[place] for place in places])
        position = _core.Position(PACK, hand, threw, starter, played, goes, dealer)
        calls = _core.count_hand(hand, starter, False) if has_starter else []
        positions.append(by_nobs.setdefault(any(call[0] == "nobs" for call in calls), position))
    return positions, cards[:4], [cards[place] for place in places]


def _explain(fault: str, place: int, laid: list[Typed]) -> CardError | IllegalMoveError:
    if place == len(laid):
        return IllegalMoveError(_FAULTS_AT_THE_END.get(fault, _FAULTS[fault]))
    card = f"{name_of(laid[place])} (card {place + 1} of the play)"
    return IllegalMoveError(_FAULTS[fault].format(card=card))
