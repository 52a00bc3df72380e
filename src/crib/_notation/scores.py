"""Two scores, with whatever says who deals and whose each is."""

import re

from crib._errors import CribError, shown
from crib._notation.tokens import Token, tokenise

_LONGEST = 100
_PLAIN = re.compile("([0-9]{1,3})-([0-9]{1,3})")
_OWNERS = {"me": 0, "mine": 0, "you": 0, "them": 1, "theirs": 1, "opp": 1, "opponent": 1}
_LINKS = ("is", "am", "are", "has", "have", "at", "on")  # as in `dealer is on 71`
_BETWEEN = ("-", "--", ",", ";", ":", "/", "|", "to", "v", "vs", "versus", "and")
# Of the letters that `_letter` gives. With no mark between, tags all lead or all follow.
_FORMS = (
    "([t*]*n[t*]*)-([t*]*n[t*]*(?:-t)?)",
    "([t*]+n[*]?)(t[t*]*n[*]?)",
    "([*]?n[t*]*)(n[t*]*)",
    "([t*]+n)(n)",
)


def read_scores(text: str) -> tuple[int, int, int | None]:
    """Mine, theirs, and which of the two (0 or 1) is marked as the dealer's."""
    if plain := _PLAIN.fullmatch(text):
        return int(plain[1]), int(plain[2]), None
    tokens = tokenise(
        re.sub(r"(?i)(?<=\d) ?to ?(?=[\d*])|(?<=\*)to|vs\.|(?<=\d) (?=\*\d)", "-", text[:_LONGEST])
    )
    tokens = [token for token in tokens if token.kind not in ("open", "close")]
    letters = "".join(map(_letter, tokens, [None, *tokens]))
    tokens = [token for token, letter in zip(tokens, letters, strict=True) if letter != " "]
    letters = letters.replace(" ", "")
    found = next(filter(None, (re.fullmatch(form, letters) for form in _FORMS)), None)
    if not found or len(text) > _LONGEST:
        strange = (
            f"cannot read {shown(tokens[letters.index('?')].text)}: " if "?" in letters else ""
        )
        raise CribError(f"{strange}write scores with yours first, as in 95-102, not {shown(text)}")
    is_loose = tokens[-1].word in ("dealer", "pone") and text.strip()[-1] not in ")]"
    if is_loose and letters in ("n-nt", "n-n-t"):
        word = shown(tokens[-1].text)
        raise CribError(f"{word} could be you or the second score: put a star on the dealer's")
    sides = [tokens[found.start(group) : found.end(group)] for group in (1, 2)]
    mine = {
        place ^ _OWNERS[tag.word] for place in (0, 1) for tag in sides[place] if tag.word in _OWNERS
    }
    if len(mine) > 1:
        raise CribError(f"{shown(text)} gives both scores to one player")
    if mine == {1}:
        sides.reverse()
    dealers = {_dealer(tag, place) for place in (0, 1) for tag in sides[place]} - {None}
    if len(dealers) > 1:
        raise CribError(f"a star or a word marks the dealer, so {shown(text)} can have only one")
    first, second = (token.number for side in sides for token in side if token.number is not None)
    return first, second, dealers.pop() if dealers else None


def _letter(token: Token, before: Token | None) -> str:
    """n is a number, t a tag, * a star, - what parts the two, a space nothing and ? all else."""
    if token.number is not None:
        return "n"
    if token.word in _OWNERS or token.dealer is not None:
        return "t"
    if token.word in _LINKS or (token.word == ":" and before and before.word in _OWNERS):
        return " "
    return "-" if token.word in _BETWEEN else "*" if token.word == "*" else "?"


def _dealer(tag: Token, place: int) -> int | None:
    """`dealer` and `pone` speak of the score beside them, and `my crib` of the writer."""
    if tag.dealer is None:
        return place if tag.text == "*" else None
    is_of_the_score = re.match("(?:the )?(?:dealer|dealing|pone|non)", tag.text.lower())
    return (place if is_of_the_score else 0) ^ (not tag.dealer)
