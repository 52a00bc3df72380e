"""Puts the parts of a position together, whether they are written with the hand or given apart."""

from collections.abc import Sequence

from crib._cards import GO, Typed, check_length, is_clean, items_of, name_of, read_typed
from crib._checks import as_integer
from crib._errors import CardError, shown
from crib._notation.cards import names_of
from crib._notation.hands import SIZES, split_hand
from crib._notation.play import Said, play_of
from crib._notation.tokens import Token, tokenise

_NAMES = {"starter": "starter", "threw": "throw", "played": "play"}


def separate(hand: object, given: dict[str, object], apart: str | None) -> dict[str, object]:
    """The `hand`, and each part given or None, to which are added those written with the hand.

    `given` has a key for all that may be written: starter, threw, played, crib and dealer. Cards
    in brackets or after a lone mark are the part named `apart`: the starter, or the throw.
    """
    parts = {"hand": hand, **given}
    if not isinstance(hand, str) or is_clean(hand):
        return parts
    written, labels = split_hand(
        check_length(hand), apart if given.get(apart or "") is None else None
    )
    for name, tokens in written.items():
        if name not in parts:
            word = shown(next((label for label in labels if label.kind == name), labels[0]).text)
            raise CardError(f"the {_NAMES[name]} does not belong with this hand: leave out {word}")
        parts[name] = _Written(tokens) if name == "played" else names_of(tokens, SIZES.get(name))
        if given.get(name) is not None and (
            name == "played" or read_typed(parts[name], name) != read_typed(given[name], name)
        ):
            raise CardError(f"the {_NAMES[name]} is given twice: with the hand, and on its own")
    for label in labels:
        if label.kind not in ("hand", *_NAMES):
            _apply_seat(label, parts)
        # Only a record, which names no seat, may speak of a throw that nobody saw.
        elif label.kind == "threw" and parts.get("threw") is None and given.keys() != {"threw"}:
            raise CardError(f"{shown(label.text)} has no cards: write them after it")
    return parts


def read_play(played: object) -> Sequence[Typed | Said]:
    """Cards and GO in order, with whatever was said of a card straight after it."""
    what, numbers = "the cards played", []
    if not isinstance(played, _Written):
        is_one = isinstance(played, str) or as_integer(played) is not None
        items = [played] if is_one else items_of(played, what)
        if all(is_clean(item) for item in items if isinstance(item, str)):
            return read_typed(items, what)
        numbers = read_typed([item for item in items if not isinstance(item, str)], what)
        names = map(name_of, numbers)
        text = " ".join(item if isinstance(item, str) else next(names) for item in items)
        played = _Written(tokenise(check_length(text)))
    # The numbers went in as text, and must be known for numbers again.
    known = {"go": GO} | {name_of(number): number for number in numbers}
    return [
        known.get(item) or read_typed(item, what)[0] if isinstance(item, str) else item
        for item in play_of(played)
    ]


class _Written(list[Token]):
    """A play that is already in tokens."""


def _apply_seat(label: Token, parts: dict[str, object]) -> None:
    """For `crib`, `my crib`, `to their crib`, `dealer` and their like."""
    word, is_crib = shown(label.text), label.kind in ("crib", "to_crib")
    if is_crib and "crib" in parts:
        parts["crib"] = True
    elif label.dealer is not None and "dealer" in parts:
        if parts["dealer"] not in (None, label.dealer):
            seats = ("pone", "the dealer")
            raise CardError(
                f"{word} makes you {seats[label.dealer]}, not {seats[not label.dealer]}"
            )
        parts["dealer"] = label.dealer
    elif not is_crib:
        raise CardError(f"{word} does not belong with this hand: leave it out")
    elif label.dealer is None and (label.kind == "crib" or parts.get("threw") is None):
        raise CardError(f"{word} names no seat and no throw: write `my crib`, or `threw` two cards")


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
