"""A hand's count as it is spoken: `fifteen two, fifteen four and a pair is six`."""

import re

from crib._errors import CribError, shown
from crib._notation.tokens import RANK_WORDS, tokenise

_HINT = "type the points as a number, or call them, as in fifteen two and a pair is four"
# No hand makes nineteen, so it is what players call a hand with nothing in it.
_NOTHING = "19|none|nothing|no|n|pass|nil|zip|zilch|no (?:score|points)"
# The kind of each call, and what it adds when it is said without a number.
_CALLS = {
    "double pair royal|4 of a kind": ("pair", 12),
    "pair royal|3 of a kind|trips": ("pair", 6),
    "pairs?": ("pair", 2),
    "15s|fifteens": ("fifteen", 2),
    "(?:double double|quadruple) run": ("", 16),
    "triple run": ("", 15),
    "double run of 4": ("", 10),
    "double run(?: of 3)?": ("", 8),
    "runs?": ("run", 3),
    "flush": ("flush", 4),
    "k?nobs?|right jack|jack": ("nobs", 1),
}
# These patterns are of words in lower case and numbers in figures, each with a space after it.
_IS = "(?:is|are|makes?|equals|gives|=|that's|that is|(?:for a )?total(?: is| of)?|for)"
_RANKS = "(?:(?:\\d+|[ajqk])'?s|(?:{})e?s)".format("|".join(RANK_WORDS))
# A number before one of these begins the next call.
_NOT_NEXT = r"(?!for \D|of |card |pairs |runs |fifteens |15s |(?<=15 )(?:for )?\d)"
# After `run`, these are its cards, which would pass for its length and a total.
_IN_A_ROW = "|".join(f"{n} (?:, )?{n + 1} (?:, )?{n + 2} " for n in range(2, 9))
_CALL = (
    r"(?:(?P<worth>\d+) for )?(?:(?:a|his|her) )?"
    r"(?:(?P<size>[3-5]) (?:card (?=run|flush)|(?=run |flush ))|(?P<times>[1-8]) )??"
    rf"(?P<name>{'|'.join(_CALLS)})(?:'s)? (?!(?<=run )(?:of )?(?:{_IN_A_ROW}))"
    rf"(?:of (?:(?P<length>\d+)|{_RANKS}) )?"
    rf"(?:(?:(?P<link>{_IS}) )?(?P<said>\d+) {_NOT_NEXT})?"
)
_IDLE = (
    "(?:,|and|points?|pts?|i have|i've got|that's (?:all|it)|in all|in (?:my )?(?:hand|crib)"
    "|(?:there ain't |there's |there is )?no more|rest (?:won't do|don't score)) "
)
# Each is one step of a count: a fifteen, another call, more points, nothing, or a total.
_STEP = (
    rf"15 (?:for )?(?P<fifteen>[2468]|1[0246]) (?!for \D)|{_CALL}|(?P<lone>a 15 )"
    rf"|and (?P<more>\d+) {_NOT_NEXT}(?!pair |run |flush )"
    rf"|(?P<idle>{_IDLE})|(?P<stated>{_IS} )?(?:a )?(?P<total>\d+) "
)
_SPELT = {"+": "and", "&": "and", "plus": "and", ";": ",", "dozen": "12"}


def read_calls(text: str) -> dict[str, int]:
    """The points said for each kind of call, which add up to the count. No one kind is `""`."""
    tokens = tokenise(text)
    words = "".join(
        f"{_SPELT.get(token.word, token.word).replace('-', ' ')} "
        for token in tokens
        if not token.is_mark or token.word in ("+", "&", ",", ";", "=", "a")
    )
    if re.fullmatch(rf"(?:{_IDLE})*(?:a )?(?:{_NOTHING}) (?:hand )?(?:{_IDLE})*", words):
        return {"": 0}
    said: dict[str, int] = {}
    is_bare = False
    while words:
        step = re.match(_STEP, words)
        # Two bare numbers, as in `1 2`, are a slip.
        if not step or (step["total"] and not step["stated"] and is_bare):
            raise CribError(f"cannot read {shown(words.split()[0])}: {_HINT}")
        if not step["idle"]:
            kind, points = _points_of(step, said)
            is_bare = bool(step["total"]) and not said
            said[kind] = said.get(kind, 0) + points
        words = words[step.end() :]
    if not said or tokens[0].text == "-":
        raise CribError(_HINT)
    return said


def _points_of(step: re.Match[str], said: dict[str, int]) -> tuple[str, int]:
    """The kind of a step, and what it adds to the points so far."""
    total = sum(said.values())
    if step["fifteen"] or step["lone"]:
        # After another call, `fifteen four` may be the total of the fifteens alone.
        number = int(step["fifteen"] or 2)
        is_total = number > total and total % 2 == 0
        return "fifteen", _added(number, total if is_total else said.get("fifteen", 0))
    if not step["name"]:
        return "", int(step["more"] or int(step["total"]) - total)
    kind, usual = next(call for names, call in _CALLS.items() if re.fullmatch(names, step["name"]))
    length = (step["size"] or step["length"]) if kind != "pair" else None
    worth = int(step["worth"] or int(length or usual) * int(step["times"] or 1))
    number = int(step["said"] or worth)
    # `A pair for two` and `a pair is two` give the call's own points.
    is_own = number == worth or (step["link"] == "for" and number != total + worth)
    return kind, number if is_own else _added(number, total)


def _added(number: int, total: int) -> int:
    """A number is the total so far, unless it is too small to be."""
    return number - total if number > total else number
