"""Options that differ only in suits that cannot matter."""

from crib import Advice, Card, Option
from crib.cli.text import RANKS

_JACK = RANKS.index("J")


def alike_options(advice: Advice) -> list[list[Option]]:
    """In groups, best first."""
    groups: dict[object, list[Option]] = {}
    for option in advice.options:
        groups.setdefault(_what_matters(advice, option), []).append(option)
    return list(groups.values())


def kept_with(advice: Advice, throw: Option) -> list[Card]:
    return sorted({card for other in advice.options for card in other.cards} - {*throw.cards})


def _what_matters(advice: Advice, option: Option) -> object:
    """The ranks, and for a throw the chances of a flush and of nobs, in the hand and the crib."""
    ranks = tuple(card.rank for card in option.cards)
    if option.hand is None:
        return ranks
    kept, (low, high) = kept_with(advice, option), option.cards

    def beside(card: Card) -> frozenset[int]:
        return frozenset(one.rank for one in (*kept, low, high) if one.suit == card.suit)

    return (
        ranks,
        len({card.suit for card in kept}) == 1,
        low.suit == high.suit and beside(low),
        tuple(sorted(len(beside(card)) for card in option.cards if card.rank == _JACK)),
    )
