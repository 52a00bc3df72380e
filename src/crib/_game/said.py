"""Reads a written play, with its goes, counts and calls, and checks what was said."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING

from crib._cards import GO, PACK, RANKS, Card, check_length, lacks_suits, read_typed
from crib._cards.notation import tidy, unlabelled
from crib._errors import CardError, IllegalMoveError
from crib._frozen import Frozen
from crib._game.deal import Deal
from crib._game.game import Game
from crib._game.history import events_of
from crib.events import Event, Laid, Scored

if TYPE_CHECKING:
    from crib._cards import Typed

_UNITS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
_TEENS = [f"{stem}teen" for stem in ("thir", "four", "fif", "six", "seven", "eigh", "nine")]
_TWENTIES = [f"twenty-{unit}" for unit in _UNITS]
_WORDS = [*_UNITS, "ten", "eleven", "twelve", *_TEENS, "twenty", *_TWENTIES, "thirty", "thirty-one"]
# The longest come first, so that `twenty-one` is one number.
_NUMBER = rf"(?:\d{{1,3}}(?!\d)|(?:{'|'.join(reversed(_WORDS)).replace('-', '[- ]')})\b)"
_KIND = rf"(?:pairs?(?: royal)?|run(?: of {_NUMBER})?|last(?: card)?|go)\b"
_CALL = re.compile(rf"(?>{_NUMBER}|{_KIND}|(?:for|and|an?|is|count|points?|pts?)\b|[-+,;:/=! ])+")
# What may be said: anything in brackets, a go, or a count that no brackets mark as one.
_SPOKEN = re.compile(
    r"[(\[{](?P<bracketed>[^()\[\]{}]*)[)\]}]|(?P<go>go)!?"
    r"|(?<![a-z\d])(?P<bare>(?:15|31|fifteen|thirty[- ]one)(?:-| )(?:2|two)"
    rf"|{_NUMBER} for {_NUMBER}|1[1-9]|2\d|3[01]|fifteen|thirty[- ]one)(?![a-z\d♣♦♥♠♧♢♡♤❤])",
    re.IGNORECASE | re.ASCII,
)


class Said(Frozen):
    """What was said on laying a card. `kinds` are the pairs and runs that were named."""

    count: int | None
    points: int | None
    kinds: tuple[str, ...]


def read_play(text: str) -> list[Typed | Said]:
    """Cards and GO in order, with whatever was said of a card straight after it."""
    text = unlabelled(tidy(check_length(text)))
    play: list[Typed | Said] = []
    start = 0
    for found in _SPOKEN.finditer(text):
        if found["go"] and re.match("[b-ilmnoprsu-z]", text[found.end() :], re.IGNORECASE):
            continue  # part of some other word
        before = [*play, *_cards_in(text[start : found.start()])]
        if found["go"]:
            spoken: list[Typed | Said] = [GO]
        elif _is_said(found, text, before):
            spoken = _read_call((found["bare"] or found["bracketed"]).lower())
        elif found["bracketed"] is not None:
            spoken = read_play(found["bracketed"])
        else:
            continue
        play, start = before + spoken, found.end()
    play += _cards_in(text[start:])
    if isinstance(next((item for item in play if item is not GO), None), Said):
        raise IllegalMoveError("the play must begin with a card, not with a count")
    return play


def check_said(said: Said, events: Sequence[Event]) -> None:
    """The events are those of laying the card. The point for a go may be said or left out."""
    (laid,) = events_of(Laid, events)
    card = f"the {RANKS[laid.card.rank]}"
    calls = [
        call
        for scored in events_of(Scored, events)
        if scored.source == "play"
        for call in scored.calls
    ]
    if said.count not in (None, laid.count):
        raise IllegalMoveError(f"{card} makes the count {laid.count}, not {said.count}")
    for kind in said.kinds:
        if not any(kind in (call.kind, f"{call.kind} of {call.points}") for call in calls):
            raise IllegalMoveError(f"{card} at {laid.count} makes no {kind}")
    total = sum(call.points for call in calls)
    own = sum(call.points for call in calls if call.kind not in ("go", "last card"))
    items = [call.points for call in calls if said.kinds]  # as in `15-2 and a run`
    if said.points not in (None, total, own, *items):
        raise IllegalMoveError(f"{card} at {laid.count} scores {total}, not {said.points}")


def check_play(
    play: Sequence[Typed | Said], kept: Sequence[Card], laid: Sequence[Card], dealer: bool
) -> None:
    """Checks all that was said in a legal play, by replaying it against stand-ins."""
    # The highest cards contradict the fewest goes.
    free = [card for card in reversed(PACK) if card not in (*kept, *laid)]
    theirs = [*(card for card in laid if card not in kept), *free][:4]
    hands = [*kept, *free[-2:]], [*theirs, *free[-4:-2]]
    game = Game(deals=[Deal(*hands, free[-5])], dealer=int(not dealer))
    for seat in (int(dealer), int(not dealer)):
        game.discard(hands[seat][4:])
    cards = iter(laid)
    events: Sequence[Event] = ()
    for item in play:
        if isinstance(item, Said):
            check_said(item, events)
        elif item is not GO:
            events = game.play(next(cards))


def _cards_in(text: str) -> list[Typed]:
    if "?" in text:  # which would pass for the question that may end a list
        raise CardError("the ? in the play could be any card: write the one that was laid")
    return read_typed(text, "the play")


def _is_said(found: re.Match[str], text: str, before: list[Typed | Said]) -> bool:
    """Whether these are counts and calls, since `[7]` could be a card and `24` could be two."""
    cards = [item for item in before if not isinstance(item, Said) and item is not GO]
    if found["bare"]:
        if not re.fullmatch("2[2-9]", found["bare"]):
            return True
        has_counts = any(isinstance(item, Said) for item in before)
        return len(cards) > 2 and (has_counts or not lacks_suits(cards))
    words = re.sub(_NUMBER, _in_digits, found["bracketed"].lower())
    if not _CALL.fullmatch(words) or not re.search(rf"\d|{_KIND}", words):
        return False
    if re.search(r"1[1-9]|[23]\d|for|pair|run|last|p(?:oin)?t|\+", words):
        return bool(cards)
    # As in `[7] [8]`, where the brackets hold cards.
    is_like_the_first = text.startswith(found[0][0])
    return bool(cards) and not is_like_the_first and not re.search(r"\ba\b", words)


def _in_digits(number: re.Match[str]) -> str:
    word = number[0].replace(" ", "-")
    return str(_WORDS.index(word) + 1) if word in _WORDS else word


def _read_call(words: str) -> list[Typed | Said]:
    words = re.sub(_NUMBER, _in_digits, words)
    kinds = tuple(re.findall(r"pair|run(?: of \d+)?", words))
    rest = re.sub(r"run of \d+", "run", words)
    numbers = [int(number) for number in re.findall(r"\d+", rest)]
    # The count comes first, unless the first number is plainly points.
    is_points = re.match(r"\D*(?:\+|for |is |pair|run|last|go) ?\d|\D*\d+ ?p(?:oin)?t", rest)
    count = numbers.pop(0) if numbers and not is_points else None
    points = numbers[-1] if numbers else None
    said: list[Typed | Said] = [Said(count=count, points=points, kinds=kinds)]
    if points is None and re.search(r"\bgo\b", words):
        return [GO] if count is None and not kinds else [*said, GO]
    return said
