"""Reads a position in the play: whose card is whose, and whether the play could go that way."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from crib import _core
from crib._cards import (
    GO,
    PACK,
    RANKS,
    Card,
    Typed,
    give_suits,
    lacks_suits,
    mask_of,
    name_of,
    read_typed,
    refuse_numbers_among_ranks,
    text_of,
)
from crib._cards.parts import read_play, separate, take_out, with_starter
from crib._errors import CardError, IllegalMoveError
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


class Position(NamedTuple):
    """What a seat knows of the play. For advice, the throw or the starter may be unknown."""

    kept: Sequence[Card]
    threw: Sequence[Card]
    starter: Card | None
    played: Sequence[Card]
    dealer: bool

    def on_turn(self, goes: int = 0) -> _core.Position:
        """The core's, with the seat to lay. Bit n of `goes` says that a go came before card n."""
        kept, threw, starter, played, dealer = self
        turned = _core.UNTOLD_STARTER if starter is None else starter
        masks = mask_of(kept), mask_of(threw)
        return _core.Position(PACK, *masks, turned, bytes(played), goes, dealer)

    def replays(self) -> Iterator[list[_core.State]]:
        """For some hands that the opponent could hold, the state before each card and at the end.

        The seat is seat 0. High cards contradict the fewest goes, so all the stand-ins are high
        but one, which is of each rank in turn.
        """
        kept, threw, starter, played, dealer = self
        theirs = [card for card in played if card not in kept]
        free = [card for card in reversed(PACK) if card not in (*kept, *threw, starter, *played)]
        threw, starter = threw or (free.pop(), free.pop()), starter or free.pop()
        for low in free:
            held = [*theirs, low, *(card for card in free if card != low)][:6]
            state = _core.State(PACK, 121, 0, 0, int(not dealer))
            state.deal(mask_of((*kept, *threw)), mask_of(held), starter)
            if states := replayed(state, [(0, threw), (1, held[4:])], played):
                yield states


def replayed(
    state: _core.State, throws: Sequence[tuple[int, Sequence[Card]]], played: Sequence[Card]
) -> list[_core.State]:
    """After each seat's throw: the state before each card and at the end, if all are legal."""
    for seat, cards in throws:
        state = state.after_throw(seat, cards) or state
    states = [state]
    for card in played:
        if not (after := states[-1].after_lay(card)):
            return []
        states.append(after)
    return states


def read_position(
    hand: object, threw: object, starter: object, played: object, dealer: bool
) -> tuple[dict[Position, float], tuple[str, ...]]:
    """The position of a seat that is to lay, and notes on what was assumed.

    Where nobs hangs on a suit that was left out, there are two with their chances, likeliest first.
    """
    kept, dead, play = _read_parts(hand, threw, starter, played, dealer)
    kept.sort(key=lambda card: card[0])  # so that the order of typing decides no suit
    laid: list[Typed] = []
    goes = 0
    for card in play:
        if card is GO:
            goes |= 1 << len(laid)
        elif not isinstance(card, Said):
            laid.append(card)
    (owners, typed), *others = _readings(kept, dead, laid, goes, dealer)
    for other, _ in others:
        for card, one, two in zip(laid, owners, other, strict=True):
            if (one is None) != (two is None):
                raise CardError(
                    f"the {name_of(card)} played could be yours or the opponent's: "
                    "give it and yours suits"
                )
    cards, starter_at = give_suits(typed), 3 + len(dead)
    ways = _by_nobs(typed, cards, starter_at) if len(dead) % 2 else {cards: 1.0}
    positions = {_position_in(way, len(dead), owners, dealer): ways[way] for way in ways}
    likeliest = next(iter(positions))
    if any(isinstance(item, Said) for item in play):
        _check_all_said(play, likeliest)
    nobs = " A jack keeps its chance of nobs." * (len(positions) > 1)
    note = f"Suits were left out, so this assumes you kept {text_of(sorted(likeliest.kept))}.{nobs}"
    return positions, (note,) * lacks_suits(kept + dead + laid)


def their_cards(kept: list[Typed], laid: list[Typed], dealer: bool) -> list[Typed]:
    """Those that the opponent laid, in a play that may stop anywhere. Any legal reading will do."""
    owners, _ = _readings(kept, [], laid, 0, dealer, may_stop=True)[0]
    return [card for card, owner in zip(laid, owners, strict=True) if owner is None]


def illegal_play(error: _core.HistoryError, laid: Sequence[str]) -> IllegalMoveError:
    fault, place = error.args
    if place == len(laid):
        return IllegalMoveError(_FAULTS_AT_THE_END.get(fault, _FAULTS[fault]))
    card = f"{laid[place]} (card {place + 1} of the play)"
    return IllegalMoveError(_FAULTS[fault].format(card=card))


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


def _readings(
    kept: list[Typed],
    dead: list[Typed],
    laid: list[Typed],
    goes: int,
    dealer: bool,
    may_stop: bool = False,
) -> list[tuple[Owners, list[Typed]]]:
    """Each legal way to share out the cards laid, with the kept, the dead and the opponent's."""
    if len(laid) > 8:
        raise CardError(f"at most 8 cards are played in a deal, not {len(laid)}")
    refuse_numbers_among_ranks(kept + dead + laid)
    give_suits(laid)  # names a card that is played twice
    readings = []
    failures: list[tuple[int, CardError | IllegalMoveError]] = []
    for owners in _possible_owners(kept, laid, ()):
        typed = kept + dead
        for card, owner in zip(laid, owners, strict=True):
            if owner is None:
                typed.append(card)
            elif card[1] is not None:
                typed[owner] = card
        try:
            _position_in(give_suits(typed), len(dead), owners, dealer).on_turn(goes)
        except CardError as error:
            failures.append((-1, error))
            continue
        except _core.HistoryError as error:
            place = error.args[1]
            if not (may_stop and place == len(laid)):
                failures.append((place, illegal_play(error, [*map(name_of, laid)])))
                continue
        readings.append((owners, typed))
    if not readings:
        raise max(failures, key=lambda failure: failure[0])[1]
    return readings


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


def _position_in(cards: tuple[Card, ...], dead: int, owners: Owners, dealer: bool) -> Position:
    """The cards are the four kept, so many of the throw and the starter, and the opponent's."""
    theirs = iter(cards[4 + dead :])
    played = tuple([next(theirs) if owner is None else cards[owner] for owner in owners])
    starter = cards[3 + dead] if dead % 2 else None
    return Position(cards[:4], cards[4 : 4 + dead // 2 * 2], starter, played, dealer)


def _by_nobs(
    typed: Sequence[Typed], cards: tuple[Card, ...], starter: int
) -> dict[tuple[Card, ...], float]:
    """The cards, and if a suit left out could make or break nobs, the cards with such a suit."""
    jacks = [place for place in range(4) if RANKS[typed[place][0]] == "J"]
    choices = [
        [
            (*cards[:place], card, *cards[place + 1 :])
            for card in PACK[4 * typed[place][0] :][:4]
            if card == cards[place] or card not in cards
        ]
        for place in (starter, *jacks)
        if jacks and typed[place][1] is None
    ]

    ways = max(choices, key=len, default=[cards])

    def has_nobs(way: tuple[Card, ...]) -> bool:
        calls = _core.count_hand(mask_of(way[:4]), way[starter], False)
        return any(kind == "nobs" for kind, _, _ in calls)

    others = [way for way in ways if has_nobs(way) != has_nobs(cards)]
    share = len(others) / len(ways)
    chances = {cards: 1 - share} | dict.fromkeys(others[:1], share)
    return dict(sorted(chances.items(), key=lambda way: (-way[1], has_nobs(way[0]))))


def _check_all_said(play: Sequence[Typed | Said], position: Position) -> None:
    from crib._game.log import check_said, told  # the events are slow to load, and seldom needed

    states, place = next(position.replays()), -1
    for item in play:
        if isinstance(item, Said):
            check_said(item, told([("play", states[place], position.played[place])]))
        elif item is not GO:
            place += 1
