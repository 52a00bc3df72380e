"""Cards, and the one way in for all that is given as cards."""

import re
from collections.abc import Collection, Iterable, Sequence
from itertools import islice
from typing import SupportsIndex, TypeAlias

from crib import _core
from crib._checks import as_integer
from crib._core import mask_of as mask_of
from crib._errors import CardError, shown
from crib._notation.cards import card_names
from crib._result import public

CardLike: TypeAlias = str | SupportsIndex
CardsLike: TypeAlias = str | Iterable[CardLike]
# A card as typed: its rank, and its suit if one was given.
Typed = tuple[int, int | None]
RANKS, SUITS = _core.RANKS, _core.SUITS
GO: Typed = (-1, None)
LONGEST_TEXT = 1000
MOST_CARDS = 52

_CLUBS = 0x1111111111111
_TYPED: dict[str, Typed] = {
    letter + mark: (rank, suit)
    for rank, letter in enumerate(RANKS)
    for suit, mark in (*enumerate(SUITS), (None, ""))
}
_NAMES = [rank + suit for rank in RANKS for suit in SUITS]
_CLEAN = frozenset(_TYPED)


class _RankLike(tuple[int, int]):
    """A card given as a number so small that it could have been meant as a rank."""

    __slots__ = ()


_NUMBERED = [_RankLike(divmod(n, 4)) if n <= 13 else divmod(n, 4) for n in range(52)]


@public
class Card(int):
    """A card: the integer `rank * 4 + suit`, which prints as `5H`. Made from either form."""

    __slots__ = ()

    def __new__(cls, card: CardLike) -> "Card":
        return read_exact(card, "a card", 1)[0]

    @property
    def rank(self) -> int:
        """0 for an ace to 12 for a king."""
        return self >> 2

    @property
    def suit(self) -> int:
        """0 to 3: clubs, diamonds, hearts, spades."""
        return self & 3

    @property
    def value(self) -> int:
        """What it adds to a count, 1 to 10."""
        return _core.card_value(self)

    def __bool__(self) -> bool:
        return True  # or `if view.starter` would miss the ace of clubs

    def __str__(self) -> str:
        return _NAMES[self]

    def __repr__(self) -> str:
        return f"Card('{self}')"

    def __format__(self, spec: str) -> str:
        is_numeric = spec.endswith(tuple("bdnoxX"))
        return format(int(self) if is_numeric else str(self), spec)


PACK = tuple(int.__new__(Card, number) for number in range(52))


def text_of(cards: Iterable[Card]) -> str:
    return " ".join([_NAMES[card] for card in cards])


def ranks_of(cards: Iterable[Card]) -> list[int]:
    return [card.rank for card in cards]


def name_of(typed: Typed) -> str:
    rank, suit = typed
    return RANKS[rank] + ("" if suit is None else SUITS[suit])


def is_clean(text: str) -> bool:
    """Whether it is only cards like `5H` or `5`, with spaces between."""
    return len(text) <= LONGEST_TEXT and _CLEAN.issuperset(text.split())


def read_typed(cards: object, what: str, size: int | None = None) -> list[Typed]:
    """Reads text, one card, or an iterable of either."""
    if isinstance(cards, str):
        typed = _read_text(cards, what, size)
    elif as_integer(cards) is not None:
        typed = [_read_number(cards)]
    else:
        typed = []
        for item in items_of(cards, what):
            typed += _read_text(item, what) if isinstance(item, str) else [_read_number(item)]
    if size is not None and len(typed) != size:
        wanted = "one card" if size == 1 else f"{size} cards"
        raise CardError(f"{what} must be {wanted}, not {len(typed)}")
    return typed


def read_exact(cards: object, what: str, size: int | None = None) -> tuple[Card, ...]:
    """Reads different cards, each with its suit."""
    plain = _core.plain_cards(PACK, cards)
    if plain is not None and size in (None, len(plain)):
        return plain
    typed = read_typed(cards, what, size)
    for card in typed:
        if card[1] is None:
            raise CardError(f"the {name_of(card)} in {what} needs a suit")
    return give_suits(typed)


def give_suits(typed: Sequence[Typed]) -> tuple[Card, ...]:
    """The cards, all different. Each without a suit gets the least used one that is free."""
    taken = 0
    unsuited = []
    numbers = []
    for place, (rank, suit) in enumerate(typed):
        if suit is None:
            unsuited.append(place)
        elif taken >> 4 * rank + suit & 1:
            raise CardError(f"{name_of((rank, suit))} is given twice")
        else:
            taken |= 1 << 4 * rank + suit
        numbers.append(4 * rank + (suit or 0))
    if unsuited:
        refuse_numbers_among_ranks(typed)
    for place in unsuited:
        free = [card for card in range(numbers[place], numbers[place] + 4) if not taken >> card & 1]
        if not free:
            raise CardError(f"a pack has only four of the rank {name_of(typed[place])}")
        numbers[place] = min(free, key=lambda card: (taken & _CLUBS << card % 4).bit_count())
        taken |= 1 << numbers[place]
    return tuple([PACK[number] for number in numbers])


def refuse_numbers_among_ranks(typed: Sequence[Typed]) -> None:
    for card in typed:
        if isinstance(card, _RankLike) and lacks_suits(typed):
            number = 4 * card[0] + card[1]
            raise CardError(
                f"the number {number} among bare ranks is ambiguous: "
                f"write {PACK[number]} for that card, or a rank as text"
            )


def lacks_suits(typed: Iterable[Typed]) -> bool:
    return any(suit is None for _, suit in typed)


def items_of(cards: object, what: str) -> list[object]:
    try:
        if isinstance(cards, bytes | bytearray | dict):
            raise TypeError
        items = iter(cards)  # type: ignore[call-overload]
    except TypeError:
        raise CardError(f"{what} must be text or a list of cards, not {shown(cards)}") from None
    listed = list(islice(items, MOST_CARDS + 1))
    if len(listed) > MOST_CARDS:
        raise CardError(f"{what} has more than {MOST_CARDS} cards")
    return listed


def check_length(text: str) -> str:
    if len(text) > LONGEST_TEXT:
        raise CardError(f"cards are at most {LONGEST_TEXT:,} characters of text")
    return text


def _read_number(card: object) -> Typed:
    number = as_integer(card)
    if number is None or not 0 <= number < 52:
        given = shown(card if number is None else number)
        raise CardError(f"{given} is not a card: use text such as '5H', or a number from 0 to 51")
    return divmod(number, 4) if type(card) is Card else _NUMBERED[number]


def _read_text(text: str, what: str, size: int | None = None) -> list[Typed]:
    names = text.split() if is_clean(text) else card_names(check_length(text), what, size)
    return [_TYPED[name] for name in names]


def without_suits(text: str, assumed: Collection[Card]) -> str:
    """Our own words, with those cards as bare ranks."""
    names = {str(card) for card in assumed}
    return re.sub(r"\b\w\w\b", lambda word: word[0][0] if word[0] in names else word[0], text)


def cards_like(typed: Typed, hand: Sequence[Card]) -> list[Card]:
    """The cards of the hand that a typed rank, with or without a suit, could mean."""
    rank, suit = typed
    return [card for card in hand if card.rank == rank and suit in (None, card.suit)]
