"""A hand, with whatever is written beside it: the starter, the throw, the play and the seat."""

from collections import Counter
from itertools import pairwise

from crib._errors import CardError, shown
from crib._notation.cards import JOINING, names_of, unreadable
from crib._notation.tokens import LABELS, Token, enclosed, tokenise

SIZES = {"starter": 1, "threw": 2}
_SEATED = ("crib", "dealer", "pone")
# Those that set cards apart from the hand, the plainest first.
_LONE_MARKS = ("|", "+", "/", ";", ":", "--", "with", ",")


def split_hand(text: str, apart: str | None) -> tuple[dict[str, list[Token]], list[Token]]:
    """The tokens of the `hand` and of any `starter`, `threw` and `played`, and all the labels.

    Cards in brackets or after a lone mark are the part named `apart`, unless a label names it.
    """
    tokens = tokenise(text)
    sections = [(Token("hand", ""), list[Token]())]
    for token in tokens:
        if token.kind == "word" and sections[-1][0].kind != "played" and _has_words([token]):
            raise unreadable(token)
        if token.kind not in LABELS:
            sections[-1][1].append(token)
        elif token.kind != "to_crib":
            sections.append((token, []))
    parts: dict[str, list[Token]] = {}
    later: list[Token] = []
    while sections:
        label, under = sections.pop()
        name = "hand" if label.kind in _SEATED else label.kind
        if not _has_words(under):
            is_doubled = bool(later) and later[-1].kind == label.kind  # as in `turned starter`
            under = [] if is_doubled or not sections else _take_from_before(label, *sections[-1])
        if name == "hand" and "threw" not in parts and (two := _left_out(under, parts.get(name))):
            parts["threw"], under = two, max(under, parts.pop(name), key=_size)
        if under:
            if name in parts:
                twice = next(one for one in (label, *later[::-1]) if one.text)
                raise CardError(f"with {shown(twice.text)}, the text labels `{name}` twice")
            parts[name] = under
        later.append(label)
    hand = parts.setdefault("hand", [])
    for name in () if hand else [name for name in SIZES if name in parts]:  # as in `cut 5, 4 5 6 7`
        if others := _set_apart(parts[name], SIZES[name]):
            parts["hand"], parts[name] = parts[name], others
            break
    if _size(hand) == 1 and _size(parts.get("starter", [])) > 1:  # as in `a 5 cut with 4 5 6 7`
        parts["hand"], parts["starter"] = parts["starter"], hand
    if apart and apart not in parts and (others := _set_apart(hand, SIZES[apart])):
        parts[apart] = others
    return parts, [token for token in tokens if token.kind in LABELS]


def _has_words(tokens: list[Token]) -> bool:
    return any(not token.is_mark and token.word not in (*JOINING, "?") for token in tokens)


def _size(tokens: list[Token]) -> int:
    return sum(len(token.cards) for token in tokens)


def _left_out(one: list[Token], other: list[Token] | None) -> list[Token]:
    """The throw, if these are the four kept and all six, as in `kept A46J from A468JK`."""
    if not other or {_size(one), _size(other)} != {4, 6}:
        return []
    kept, six = (Counter(names_of(hand)) for hand in sorted((one, other), key=_size))
    return [Token("card", name, (name,)) for name in (six - kept).elements()] * (kept < six)


def _take_from_before(label: Token, earlier: Token, before: list[Token]) -> list[Token]:
    """The card of a label that follows it, as in `with a 5 cut`. It leaves `before`."""
    if label.kind in (*_SEATED, "threw") or (label.kind == "played" and label.text.endswith(":")):
        return []
    if label.kind == "hand" and earlier.kind in ("hand", *_SEATED):
        return []
    if label.kind == "starter":
        if earlier.kind != "threw" and (card := _set_apart(before, 1)):
            return card
        before[:] = [single for token in before for single in _one_by_one(token)]
        places = [place for place, token in enumerate(before) if token.cards]
        if len(places) == 1 or len(places) > SIZES.get(earlier.kind, 4):
            start = places[-1]
            start -= start > 0 and before[start - 1].kind == "doubtful"
            card, before[start:] = before[start:], []
            return card
    raise CardError(f"{shown(label.text)} has no cards: write them after it, or leave it out")


def _one_by_one(token: Token) -> list[Token]:
    if len(token.cards) < 2:
        return [token]
    return [Token("card", name, (name,)) for name in token.cards]


def _set_apart(hand: list[Token], size: int) -> list[Token]:
    """That many cards, if brackets or a lone mark part them from the rest. They leave `hand`."""
    unquoted = [token for token in hand if token.text not in "\"'"]
    brackets = [
        (token.text, inside)
        for place, token in enumerate(unquoted)
        if (inside := enclosed(unquoted, place)) and len(names_of(inside, size)) == size
    ]
    rounded = [found for found in brackets if found[0] == "("]
    others = (rounded or brackets)[0][1] if 1 in (len(brackets), len(rounded)) else []
    for mark in () if others else _LONE_MARKS:
        cuts = [-1, *(place for place, token in enumerate(hand) if token.word == mark), len(hand)]
        runs = [hand[start + 1 : end] for start, end in pairwise(cuts)]
        groups = [run for run in runs if _has_words(run)]
        if len(groups) == 2:
            sizes = [len(names_of(group, size)) for group in groups]
            if sorted(sizes) == [size, 4]:
                others = groups[sizes.index(size)]
                break
    hand[:] = [token for token in hand if token not in others]
    return others
