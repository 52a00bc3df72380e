"""Points called the way players say them, for `crib score`, the game and the drill."""

from collections.abc import Sequence

from crib import Call
from crib._cards import without_suits
from crib._notation.tokens import NUMBERS
from crib._scoring import count_as_written
from crib.cli.flags import Parser
from crib.cli.text import columns, glued, print_json, print_wrapped, spaced

_OF_A_KIND = {2: "a pair", 3: "three of a kind", 4: "four of a kind"}
_OF_THE_COUNT = ("thirty-one", "go", "last card")  # their cards would say nothing
_SET_PHRASES = {
    "thirty-one": "thirty-one for two",
    "go": "one for the go",
    "last card": "one for last card",
    "heels": "two for his heels",
    "nobs": "one for his nobs",
}


def score(parser: Parser) -> None:
    """Counts a hand or a crib, call by call."""
    parser.add_cards("5H 5C 5S JD, then the starter")
    parser.add_starter()
    parser.add_switch("--crib", "count it as a crib")
    parser.add_json()
    arguments = parser.read()
    written = " ".join(arguments.cards)
    counted, assumed = count_as_written(written, arguments.starter, arguments.crib)
    if arguments.json:
        print_json(counted.as_dict())
        return
    kind = "Crib" if counted.crib else "Hand"
    print(without_suits(f"{kind} {spaced(counted.hand)}, starter {counted.starter}", assumed))
    rows = []
    for call, cards in phrases(counted.calls):
        # Which jack is his nobs hangs on the starter's suit.
        is_open = "nobs" in call and counted.starter in assumed
        rows.append((call, without_suits(cards, counted.hand if is_open else assumed)))
    for line in columns(rows, "<<") if rows else ():
        print(f"  {line}")
    print_wrapped(f"Total: {counted.total}", *counted.notes)


def phrases(calls: Sequence[Call]) -> list[tuple[str, str]]:
    """Each call's words, with the running total, and its cards."""
    said: list[tuple[str, str]] = []
    total = 0
    merged = _merge_pairs(calls)
    for call in merged:
        total += call.points
        if call.kind == "fifteen":
            words = f"fifteen {NUMBERS[total]}"
        elif call.kind in _SET_PHRASES and not said:
            words = _SET_PHRASES[call.kind]
        else:
            words = f"{'and ' if said and call is merged[-1] else ''}{_name(call)}"
            words += f" is {NUMBERS[total]}"
        said.append((words, "" if call.kind in _OF_THE_COUNT else spaced(call.cards)))
    return said


def sentence(calls: Sequence[Call]) -> str:
    """Such as `Fifteen two (5H JD), and a pair is four (JD JS).`"""
    said = ", ".join(
        f"{words} {glued(f'({cards})')}" if cards else words for words, cards in phrases(calls)
    )
    return f"{said[0].upper()}{said[1:]}." if said else "No score."


def _name(call: Call) -> str:
    if call.kind == "pair":
        return _OF_A_KIND[len(call.cards)]
    if call.kind in ("run", "flush"):
        return f"a {call.kind} of {NUMBERS[len(call.cards)]}"
    return _SET_PHRASES[call.kind]


def _merge_pairs(calls: Sequence[Call]) -> list[Call]:
    """Nobody calls three of a kind as three pairs."""
    merged: dict[object, Call] = {}
    for place, call in enumerate(calls):
        key = ("pair", call.cards[0].rank) if call.kind == "pair" else place
        if earlier := merged.get(key):
            cards = tuple(sorted({*earlier.cards, *call.cards}))
            call = Call(kind="pair", points=earlier.points + call.points, cards=cards)
        merged[key] = call
    return list(merged.values())
