"""Tells a hand from the starter, the throw and the play, where they are written together."""

from __future__ import annotations

from crib._cards import check_length, is_clean, name_of, read_typed
from crib._errors import CardError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from crib._cards import Typed

_NAMES = {"starter": "starter", "threw": "throw", "played": "play", "crib": "crib"}


def separate(hand: object, given: dict[str, object], apart: str) -> dict[str, object]:
    """The `hand`, and each part given or None, to which are added those written with the hand.

    Cards in brackets or after a lone mark are the part named `apart`: the starter, or the throw.
    """
    parts = {"hand": hand, **given}
    if not isinstance(hand, str) or is_clean(hand):
        return parts
    from crib._cards.notation import set_apart, split_labels

    written = {"hand": "", **split_labels(check_length(hand))}
    if "crib" in given and "crib" in written and not written["hand"]:
        written["hand"], parts["crib"] = written.pop("crib"), True
    if apart not in written and given[apart] is None:
        written["hand"], others = set_apart(written["hand"], 1 if apart == "starter" else 2)
        if others:
            written[apart] = others
    parts["hand"] = written.pop("hand")
    for name, text in written.items():
        if name not in given or name == "crib":
            raise CardError(f"the {_NAMES[name]} does not belong with this hand: leave it out")
        if given[name] is not None and (
            name == "played" or read_typed(text, name) != read_typed(given[name], name)
        ):
            raise CardError(f"the {_NAMES[name]} is given twice: with the hand, and on its own")
        parts[name] = text
    return parts


def with_starter(hand: list[Typed], starter: object, what: str) -> list[Typed]:
    """Four cards and the starter, which if it is not given is the fifth card."""
    if starter is None and len(hand) == 5:
        return hand
    if len(hand) != 4:
        raise CardError(f"{what} must be 4 cards, not {len(hand)}")
    if starter is None:
        raise CardError("the starter is missing: give it as a fifth card, or with --starter")
    return hand + read_typed(starter, "the starter", 1)


def take_out(
    cards: list[Typed], thrown: list[Typed], among: str
) -> tuple[list[Typed], list[Typed]]:
    """The cards that are left, and those thrown, each with its suit if either list has it."""
    left, taken = list(cards), []
    for card in sorted(thrown, key=lambda card: card[1] is None):
        alike = [other for other in left if other[0] == card[0] and None in (card[1], other[1])]
        if card in left:
            alike = [left[left.index(card)]]
        if not alike:
            raise CardError(f"{name_of(card)} was thrown, but is not in {among}")
        if len(set(alike)) > thrown.count(card):
            raise CardError(f"more than one {name_of(card)} is in {among}: give the suit thrown")
        left.remove(alike[0])
        taken.append(card if alike[0][1] is None else alike[0])
    return left, taken
