"""A list of cards, with marks and joining words between them."""

import re
from itertools import pairwise

from crib._errors import CardError, shown
from crib._notation.tokens import FLAGS, LABELS, RANK, SUIT, SUIT_OF, Token, tokenise

JOINING = ("and", "then", "with", "plus")


def card_names(text: str, what: str, size: int | None) -> list[str]:
    """A label may lead, if it agrees with `what` the cards are, such as `the starter`."""
    tokens = tokenise(text)
    first = next((token for token in tokens if not token.is_mark), None)
    if first and first.kind in LABELS and first.kind in _labels_for(what):
        tokens.remove(first)
    return names_of(tokens, size)


def names_of(tokens: list[Token], size: int | None = None) -> list[str]:
    """`size` is how many there should be, which can tell the word `a` from an ace."""
    articles = _articles(tokens, size)
    while tokens and (tokens[-1].is_mark or tokens[-1].text == "?"):
        tokens = tokens[:-1]
    names: list[str] = []
    for token in tokens:
        if token.is_mark or token.word in JOINING or token in articles:
            continue
        if token.kind != "card":
            raise unreadable(token)
        suit = token.text.partition(" ")[2]
        if len(suit) > 1 and any(len(name) == 1 for name in [*names, *token.cards][-2:]):
            raise CardError(
                f"{shown(suit)} could be the suit of one card or more: give each its suit"
            )
        names += token.cards
    return names


def unreadable(token: Token) -> CardError:
    word = shown(token.text)
    if token.kind in LABELS:
        return CardError(f"{word} does not belong with these cards: leave it out")
    if token.word in SUIT_OF:
        return CardError(f"cannot read {word} as cards: a suit needs a rank, as in 5H")
    if " " in token.text and token.number is None:  # `two 5s`, `a jack`
        return CardError(f"{word} is ambiguous: write each card and nothing else, like A, 5 or 5S")
    if re.fullmatch(rf"(?:[1X]|{RANK}|{SUIT})+", token.text, FLAGS):
        if "x" in token.word:
            return CardError(f"the x in {word} could be any ten-card: write T, J, Q or K")
        if re.search("1(?!0)", token.text):
            return CardError(f"the 1 in {word} is ambiguous: write A for an ace, or 10")
    return CardError(f"cannot read {word} as cards: write them like 5H, 10d or J")


def _labels_for(what: str) -> list[str]:
    labels = [token.kind for token in tokenise(what) if token.kind in LABELS]
    if labels[:1] == ["threw"]:
        return ["threw", "crib", "to_crib"]
    return labels[:1] or ["hand", "starter", "threw", "played"]


def _articles(tokens: list[Token], size: int | None) -> list[Token]:
    """Each `a` before a card, if the starter or the throw is complete without them."""
    pairs = [(first, second) for first, second in pairwise(tokens) if first.cards and second.cards]
    before = [first for first, _ in pairs if first.text.split()[0] == "a"]
    others = sum(len(token.cards) for token in tokens) - len(before)
    has_and = any(token.word == "and" for token in tokens)
    return before if others == size in (1, 2) and (len(before) == size or has_and) else []
