"""The cards laid, with the goes, counts and calls said among them."""

import re
from dataclasses import dataclass

from crib import _core
from crib._errors import CardError, IllegalMoveError
from crib._notation.cards import names_of
from crib._notation.tokens import RANK_WORDS, Token, enclosed

_LONGEST_CALL = 24  # in tokens
# These patterns are of tokens' words, each with a space after it.
_NUMBER = r"\d{1,3} "
_PEGS = "(?:pegs?|pegged|pegging|scores?|scored|scoring|takes?) "
_POINTS = "(?:points?|pts?|holes?|pegs?) "
_NO_FIGURE = "(?:nothing|none|nil|zip|n[ao]ught|no (?:score|points?|pegs?)|a (?:point|hole)) "
_RUN = rf"(?:\d (?:- )?card )?run (?:of {_NUMBER})?"
_KIND = rf"(?:(?:double )?pairs? (?:royal )?|{_RUN}|last (?:card )?)"
_IN_BRACKETS = (
    rf"(?>{_KIND}|{_NUMBER}|{_NO_FIGURE}|{_PEGS}|{_POINTS}"
    r"|(?:go|for|and|an?|the|is|makes|count|[-+,;:/=!]+) )+"
)
_SOMETHING_SAID = rf"\d|{_KIND}|{_NO_FIGURE}"
# With no brackets, a number is a card unless a word or a mark ties it to the call.
_FOR_TWO = "(?:15|31) (?:-+ |and )?2 "
_WITH_POINTS = rf"{_FOR_TWO}|(?:1[1-9]|2\d|3[01]) [-:/=] \d\d? (?![-:/=])"
_UNBRACKETED = (
    rf"(?:(?:, )?(?:(?:for |and |makes |making |{_PEGS})?(?:a |the )?{_KIND}"
    rf"|for (?:a |the )?go |go for {_NUMBER}"
    rf"|(?:for|is|makes|count(?: is)?) (?:a )?(?:{_WITH_POINTS}|{_NUMBER}(?:{_POINTS}(?!\d))?)"
    rf"|(?:for |and |{_PEGS})?{_NO_FIGURE}|\+ {_NUMBER}"
    rf"|(?:and )?{_PEGS}{_NUMBER}(?:{_POINTS})?|{_NUMBER}(?!pegs? \d){_POINTS}|1 (?=for )))*"
)


@dataclass(frozen=True, kw_only=True)
class Said:
    """What was said on laying a card.

    `either` holds numbers that could be the count or points, and `named` the calls: a pair,
    a pair royal, a run, a run of some length or the last card.
    """

    count: int | None
    points: tuple[int, ...]
    either: tuple[int, ...]
    named: tuple[str, ...]


def play_of(tokens: list[Token]) -> list[str | Said]:
    """Cards and `go` in order, with whatever was said of a card straight after it."""
    first = next((token for token in tokens if not token.is_mark), None)
    tokens = [token for token in tokens if token is not first or token.kind != "played"]
    play: list[str | Said] = []
    laid: list[Token] = []
    start = place = 0
    while place < len(tokens):
        token, rest = tokens[place], tokens[place + 1 :]
        if token.text == "?" and not all(other.is_mark for other in rest):
            raise CardError("the ? in the play could be any card: write the one that was laid")
        if token.text == "at" and laid:
            raise CardError("'at' could be an ace and a ten: write A T, or leave it out")
        has_counts = any(isinstance(item, Said) for item in play)
        if length := _call_length(tokens, place, laid, has_counts) or int(token.word == "go"):
            play += [*names_of(tokens[start:place]), *_read_call(tokens[place : place + length])]
            start = place + length
        elif token.cards:
            laid.append(token)
        place = max(start, place + 1)
    play += names_of(tokens[start:])
    if isinstance(next((item for item in play if item != "go"), None), Said):
        raise IllegalMoveError("the play must begin with a card, not with a count")
    return play


def _words(tokens: list[Token]) -> str:
    return "".join(f"{token.word} " for token in tokens)


def _call_length(tokens: list[Token], place: int, laid: list[Token], has_counts: bool) -> int:
    """How many tokens from that place on are said of the card before them."""
    if inside := enclosed(tokens, place):
        words = _words(inside)
        is_call = re.fullmatch(_IN_BRACKETS, words) and re.search(_SOMETHING_SAID, words)
        if not (laid and is_call):
            return 0
        # In `[7] [8]` the brackets hold cards, since the first card has them too.
        openers = [token.text for token in tokens[: tokens.index(laid[0])]]
        is_cards = tokens[place].text in openers or "a" in words.split()
        is_plain = re.search(rf"1[1-9]|[23]\d|for|\+|{_KIND}|{_PEGS}|{_POINTS}|{_NO_FIGURE}", words)
        return len(inside) + 2 if is_plain or not is_cards else 0
    words, count = _words(tokens[place : place + _LONGEST_CALL]), ""
    if not laid or tokens[tokens.index(laid[0]) + 1].text == "+":  # as in `7+8+2`
        words = words.replace("+", ",")
    is_listed = place > 0 and tokens[place - 1].text in "-/"  # as in `7-8-9-24-3`
    if re.match(_FOR_TWO if is_listed else _WITH_POINTS, words):
        count = _FOR_TWO if is_listed else _WITH_POINTS
    elif _is_count(tokens, place, laid, has_counts):
        count = _NUMBER
    found = re.match(f"(?:{count}){_UNBRACKETED}", words)
    return found[0].count(" ") if found else 0


def _is_count(tokens: list[Token], place: int, laid: list[Token], has_counts: bool) -> bool:
    """Whether a bare number is the count, since `ten` could be a card and `24` could be two."""
    token, rest = tokens[place], tokens[place + 1 :]
    has_points = [other.word for other in rest[:1]] == ["for"]
    number, cards = token.number or 0, [name for card in laid for name in card.cards]
    if not token.cards or number in (20, 30):
        return 10 < number <= 31
    values = [_core.card_value(4 * _core.RANKS.index(name[0])) for name in cards[-8:]]
    restarts = range(len(values) if sum(values) > 31 else 1)
    fits = bool(cards) and any(sum(values[start:]) == number for start in restarts)
    if 22 <= number <= 29:
        is_unlike = has_counts or all(len(name) == 2 for name in cards)
        return has_points or (len(cards) > 2 and (is_unlike or (fits and len(cards) == len(laid))))
    if has_points:  # `3 3 6 for 2`, but not `3 3 for 2` or `A 2 3 for 3`
        return fits and len(cards) > 1 and (len(cards) > 2 or cards[0][0] == cards[1][0])
    # `3 three 7 ten` has cards in figures and counts in words, but `K ten` is two cards.
    last = [other for other in tokens[:place] if not other.is_mark][-1:]
    if not (number and token.text.isalpha() and laid and last == laid[-1:]):
        return False
    goes_on = any(other.number and not other.text.isdigit() for other in rest)
    return laid[-1].text.lower() not in RANK_WORDS and (has_counts or (fits and goes_on))


def _read_call(tokens: list[Token]) -> list[str | Said]:
    words = _words([token for token in tokens if not token.is_mark or token.word in ("+", "a")])
    words = re.sub(_NO_FIGURE, lambda said: f"{int(said[0][0] == 'a')} points ", words)
    named = re.findall(r"pair(?: royal)?|run(?: of \d+)?|last", words)
    rest = re.sub(r"run of \d+", "run", words)
    count, points, either = None, list[int](), list[int]()
    for found in re.finditer(r"(\d+) ", rest):
        number, before, after = int(found[1]), rest[: found.start()], rest[found.end() :]
        if re.search(rf"(?:\+ |{_PEGS})$", before) or re.match(rf"{_POINTS}(?!\d)", after):
            points.append(number)
        elif count is None and (
            re.search("count (?:is )?$", before) or not (before or re.match(r"for \D", after))
        ):
            count = number
        else:
            (either if count is None else points).append(number)
    has_go = "go" in words.split()
    if has_go and (points or either):  # the point for it, and no turn passed
        named, has_go = [*named, "last"], False
    said = Said(count=count, points=tuple(points), either=tuple(either), named=tuple(named))
    return ["go"] if words == "go " else [said, "go"] if has_go else [said]
