"""The grammar of cards as people write them. docs/notation.md describes it.

It turns text into plain names: `5H`, or `5` where the suit is left out. Clean text never comes
here, so a program that sends only that does not pay for importing `re`.
"""

from __future__ import annotations

import re

from crib._errors import CardError, CribError, shown

_SUITS = {"C": "♣♧", "D": "♦♢", "H": "♥♡❤", "S": "♠♤"}
_SUIT_OF = {mark: suit for suit, marks in _SUITS.items() for mark in suit + marks}
_RANK_WORDS = {
    **{"ACE": "A", "TWO": "2", "DEUCE": "2", "THREE": "3", "TREY": "3", "FOUR": "4", "FIVE": "5"},
    **{"SIX": "6", "SEVEN": "7", "EIGHT": "8", "NINE": "9", "TEN": "T"},
    **{"JACK": "J", "KNAVE": "J", "QUEEN": "Q", "KING": "K"},
}
_NAMES = _RANK_WORDS | {
    rank + mark: rank + suit
    for rank in "A23456789TJQK"
    for mark, suit in (*_SUIT_OF.items(), ("", ""))
}
# Unicode's playing cards have a knight between the jack and the queen.
_GLYPHS = {
    0x1F0A1 + 16 * row + column: f" {rank}{suit} "
    for row, suit in enumerate("SHDC")
    for column, rank in enumerate("A23456789TJ-QK")
    if rank != "-"
}
_TIDY = (
    dict.fromkeys(map(ord, "\ufe0e\ufe0f\ufeff\u200b\u200c\u200d\u200e\u200f\u2060\u20e3\xad"), "")
    | dict.fromkeys(map(ord, "‐‑‒–—―−"), "-")
    | dict.fromkeys(map(ord, "\"'`“”„‘’«»"), " ")
    | {wide: chr(wide - 0xFEE0) for wide in range(0xFF01, 0xFF5F)}
    | {ord("、"): ",", ord("。"): ".", ord("…"): "..."}
    | _GLYPHS
)

_FLAGS = re.IGNORECASE | re.ASCII
_RANK = "(?:10|[02-9ATJQK])"
_SUIT = f"[{''.join(_SUIT_OF)}]"
SUIT_ALONE = rf"(?:{_SUIT}|(?:club|diamond|heart|spade)s?)"
_WORD = re.compile(r"[^-\s,;:./\\|+&·•→>()\[\]{}<]+")
_FILLERS = ("AND", "THE", "THEN", "AN", "WITH", "OF")
# Up to three syllables, from the letters of ranks and suits.
_SAYABLE = "(?:(?:[cst]h|s[ckt]|[cdhjkst])?a(?:c[kt]|s[hkt]|tc?h|[cdhst])?s?){1,3}"
# `two 5s` and `a jack`, where the first word may be a card or say how many.
_COUNTED = (
    r"\b(?:(?i:two|three|four) (?:10|[2-9AJQK]) ?s"
    rf"|(?<!with )a (?i:{'|'.join(_RANK_WORDS)}))\b"
)
_BRACKETED = r"[(\[{]([^()\[\]{}]*)[)\]}]"
_LABEL = (
    r"(?:(?<![a-z])(?:(?:my|your|the|i) )?(?:"
    r"(?P<hand>hand|kept|keep|holding|dealt|cards)|(?P<crib>crib|box)"
    r"|(?P<starter>starter|cut|turn(?:ed)?(?:[- ]?up)?|up[- ]?card)"
    r"|(?P<threw>threw|thrown?|discard(?:ed|s)?|toss(?:ed)?)"
    r"|(?P<played>play(?:ed)?|pegging|laid|lay)"
    r")(?: card)?(?: is| was| of| away)?(?![a-z])|threw) ?[:=]?"
)


def tidy(text: str) -> str:
    """One spelling of each mark, single spaces, and nothing invisible or at the end."""
    return " ".join(text.translate(_TIDY).split()).rstrip("?!. ")


def card_names(text: str) -> list[str]:
    """A list of cards, which one label may lead."""
    text = unlabelled(tidy(text))
    if found := re.search(_COUNTED, text):
        raise CardError(f"{shown(found[0])} is ambiguous: write each card, like A, 5 or 5S")
    names: list[str] = []
    for word in _WORD.findall(text.replace("with a ", " ")):
        capitals = word.upper() if word.isascii() else word
        if capitals in _NAMES:
            names.append(_NAMES[capitals])
        elif re.fullmatch(SUIT_ALONE, word, _FLAGS):
            _add_suit(names, word)
        elif capitals not in _FILLERS:
            names += _run_of_cards(word)
    return names


def unlabelled(text: str) -> str:
    label = re.match(_LABEL, text, _FLAGS)
    return text[label.end() :] if label else text


def split_labels(text: str) -> dict[str, str]:
    """The text under each label that has any. What comes before the first is the hand."""
    text = re.sub(r"\b(?:in)?to (?:the |my |their )?crib\b", "", tidy(text), flags=_FLAGS)
    labels = list(re.finditer(_LABEL, text, _FLAGS))
    names = ["hand", *(label.lastgroup or "threw" for label in labels)]
    starts = [0, *(label.end() for label in labels)]
    ends = [*(label.start() for label in labels), len(text)]
    parts: dict[str, str] = {}
    for name, start, end in zip(names, starts, ends, strict=True):
        if _WORD.search(text[start:end]):
            if name in parts:
                raise CardError(f"{shown(text)} labels `{name}` twice")
            parts[name] = text[start:end]
    return parts


def set_apart(text: str, size: int) -> tuple[str, str | None]:
    """The hand, and that many cards if brackets or a lone mark part them from it."""
    brackets = [
        found for found in re.finditer(_BRACKETED, text) if len(card_names(found[1])) == size
    ]
    rounded = [found for found in brackets if found[0][0] == "("]
    if len(brackets) == 1 or len(rounded) == 1:
        found = (rounded or brackets)[0]
        return f"{text[: found.start()]} {text[found.end() :]}", found[1]
    for mark in r"\|", r"\+", "/", ";", ":", "--| - ", r"\bwith\b(?! a )", ",":
        groups = [group for group in re.split(mark, text) if _WORD.search(group)]
        if len(groups) == 2:
            few, many = sorted(groups, key=lambda group: len(card_names(group)))
            if (len(card_names(few)), len(card_names(many))) == (size, 4):
                return many, few
    return text, None


def read_scores(text: str) -> tuple[int, int, int | None]:
    """Mine, theirs, and which of the two (0 or 1) has the dealer's star."""
    score = r"(\*?) ?(\d{1,9})( ?\*|)"
    found = re.fullmatch(
        rf"[(\[]? ?{score} ?(?:-+|[,;:/ ]|to) ?{score} ?[)\]]?", tidy(text[:100]), re.IGNORECASE
    )
    if not found or len(text) > 100:
        raise CribError(f"write scores with yours first, as in 95-102, not {shown(text)}")
    stars = [bool(found[1] or found[3]), bool(found[4] or found[6])]
    if all(stars):
        raise CribError(f"a star marks the dealer, so {shown(text)} can have only one")
    return int(found[2]), int(found[5]), stars.index(True) if any(stars) else None


def _add_suit(names: list[str], word: str) -> None:
    if not names or len(names[-1]) != 1:
        raise CardError(f"cannot read {shown(word)} as cards: a suit needs a rank, as in 5H")
    if len(word) > 1 and len(names) > 1 and len(names[-2]) == 1:
        raise CardError(f"{shown(word)} could be the suit of one card or more: give each its suit")
    names[-1] += _SUIT_OF[word[0].upper()]


def _run_of_cards(word: str) -> list[str]:
    """Cards with nothing between them. Either each suit comes first, or each rank does."""
    is_suit_first = re.match(_SUIT, word, _FLAGS) is not None
    card = f"{_SUIT}{_RANK}" if is_suit_first else f"{_RANK}{_SUIT}?"
    cards = re.findall(card, word, _FLAGS)
    if "".join(cards) != word or _could_be_english(word, cards, is_suit_first):
        raise CardError(_why_unreadable(word))
    names = []
    for written in cards:
        marks = written.upper().replace("10", "T").replace("0", "T")
        marks = marks[::-1] if is_suit_first else marks
        names.append(marks[0] + _SUIT_OF.get(marks[1:], ""))
    return names


def _could_be_english(word: str, cards: list[str], is_suit_first: bool) -> bool:
    """`task` and `cast` would spell cards. Runs like `AT` and `asad` are too regular for words."""
    is_regular = len(cards) == 1 or (not is_suit_first and len(set(map(len, cards))) == 1)
    is_cased_as_cards = len(word) > 2 and not (word.isupper() or word[1:].islower())
    return not (is_regular or is_cased_as_cards) and bool(re.fullmatch(_SAYABLE, word, _FLAGS))


def _why_unreadable(word: str) -> str:
    if re.fullmatch(rf"(?:[1X]|{_RANK}|{_SUIT})+", word, _FLAGS):
        if "X" in word.upper():
            return f"the x in {shown(word)} could be any ten-card: write T, J, Q or K"
        if re.search("1(?!0)", word):
            return f"the 1 in {shown(word)} is ambiguous: write A for an ace, or 10"
    return f"cannot read {shown(word)} as cards: write them like 5H, 10d or J"
