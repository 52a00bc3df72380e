"""The parser of a command's words, with the flags that several commands share."""

import argparse
import re
from collections.abc import Sequence
from typing import Any, NoReturn

from crib import CribError
from crib._cards import check_length
from crib._checks import EFFORT, EFFORTS
from crib._errors import shown
from crib._notation.scores import read_scores
from crib._notation.tokens import SUIT_OF, tidy, tokenise


class Parser(argparse.ArgumentParser):
    """A command adds its flags, and then reads its `words` by them."""

    def __init__(self, words: Sequence[str] = (), **options: Any) -> None:
        # No abbreviated flags: a flag added later must not break a script that used one.
        super().__init__(allow_abbrev=False, **options)
        self.register("action", None, _StoreOnce)
        self._words = words

    def read(self) -> argparse.Namespace:
        return self.parse_intermixed_args(self._words)

    def error(self, message: str) -> NoReturn:
        raise CribError(message)

    def add_switch(self, flag: str, help: str) -> None:
        self.add_argument(flag, action="store_true", help=help)

    def add_number(self, flag: str, help: str, default: int | None = None) -> None:
        self.add_argument(flag, type=whole_number, default=default, metavar="N", help=help)

    def add_seconds(self, flag: str, help: str, default: float | None = None) -> None:
        self.add_argument(flag, type=float, default=default, metavar="S", help=help)

    def add_choice(self, flag: str, choices: Sequence[str], help: str, default: Any = None) -> None:
        self.add_argument(flag, type=str.lower, choices=choices, default=default, help=help)

    def add_scores(self, help: str, flag: str = "--scores", **options: Any) -> None:
        options.setdefault("metavar", "MINE-THEIRS")
        self.add_argument(flag, type=_starred_scores, help=help, **options)

    def add_cards(self, help: str) -> None:
        self.add_argument("cards", nargs="+", metavar="CARDS", help=help)
        self._words = _join_suits(self._words)

    def add_starter(self) -> None:
        self.add_argument("--starter", "--cut", metavar="CARD", help="the card turned up")

    def add_seat(self) -> None:
        self.add_switch("--dealer", "it is your crib")
        self.add_switch("--pone", "it is the opponent's crib")

    def add_target(self, default: int | None = 121) -> None:
        self.add_number("--to", "the winning score, 61 or 121", default)

    def add_effort(self) -> None:
        help = "how hard to search for the chances of winning"
        self.add_argument("--effort", default=EFFORT, metavar="|".join(EFFORTS), help=help)

    def add_json(self) -> None:
        self.add_switch("--json", "print JSON")


class _StoreOnce(argparse.Action):
    """Refuses a second, different value, where argparse would silently keep the last."""

    is_given = False

    def __call__(
        self, parser: object, namespace: object, values: object, option_string: str | None = None
    ) -> None:
        if option_string and self.is_given and getattr(namespace, self.dest) != values:
            raise CribError(f"{self.option_strings[0]} is given twice, with different values")
        self.is_given = True
        setattr(namespace, self.dest, values)


def whole_number(text: str) -> int:
    """Reads 50000, 50,000 or 50_000. The library checks the range."""
    if not re.fullmatch(r"-?(\d{1,30}|\d{1,3}([,_]\d{3}){1,9})", text.strip()):
        raise argparse.ArgumentTypeError(f"{shown(text)} is not a whole number")
    return int(text.replace(",", ""))


class Scores(tuple[int, int]):
    """Two scores. `dealer` is 0 or 1 if one of them is marked as the dealer's."""

    dealer: int | None = None


def _starred_scores(text: str) -> Scores:
    try:
        mine, theirs, dealer = read_scores(text)
    except CribError as error:
        raise argparse.ArgumentTypeError(str(error)) from None
    scores = Scores((mine, theirs))
    scores.dealer = dealer
    return scores


def _join_suits(words: Sequence[str]) -> list[str]:
    """Keeps `--starter 5 of hearts` together, or the suit would go to a card of the hand."""
    joined: list[str] = []
    for word in words:
        is_rest = tidy(word).lower().strip(",;'\"") in ("of", *SUIT_OF)
        if is_rest and joined and not joined[-1].startswith("-"):
            joined[-1] += f" {word}"
        else:
            joined.append(word)
    return joined


def is_dealer(arguments: argparse.Namespace) -> bool:
    """The flags, the scores and words among the cards may each say, and must agree."""
    # argparse's required groups do not mix with cards given between the flags.
    text = check_length(" ".join(getattr(arguments, "cards", ())))
    tokens = tokenise(text)
    says = {token.dealer: shown(token.text) for token in tokens if token.dealer is not None}
    if arguments.scores is not None and arguments.scores.dealer is not None:
        says[arguments.scores.dealer == 0] = "the mark on the scores"
    if arguments.dealer == arguments.pone and (arguments.dealer or not says):
        raise CribError("say whose crib it is, with one of --dealer (yours) and --pone (theirs)")
    if arguments.dealer or arguments.pone:
        says[arguments.dealer] = "--dealer" if arguments.dealer else "--pone"
    if len(says) > 1:
        (deals, first), (_, second) = says.items()
        who = "you" if deals else "they"
        raise CribError(f"{first} says that {who} deal, but {second} says otherwise")
    return True in says
