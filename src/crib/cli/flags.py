"""Flags that several commands share."""

import argparse
import re
from typing import Any

from crib import CribError
from crib._cards import check_length
from crib._errors import shown
from crib._notation.scores import read_scores
from crib._notation.tokens import SUIT_OF, tidy, tokenise
from crib._oracle.query import EFFORT, EFFORTS, GOAL, MODELS, OPPONENT, SAMPLES
from crib._players.builtin import LEVELS
from crib.cli.data_folder import stored_setting


def whole_number(text: str) -> int:
    """Reads 50000, 50,000 or 50_000. The library checks the range."""
    if not re.fullmatch(r"-?(\d{1,30}|\d{1,3}([,_]\d{3}){1,9})", text.strip()):
        raise argparse.ArgumentTypeError(f"{shown(text)} is not a whole number")
    return int(text.replace(",", ""))


class Scores(tuple[int, int]):
    """Two scores. `dealer` is 0 or 1 if one of them is marked as the dealer's."""

    dealer: int | None = None


def starred_scores(text: str) -> Scores:
    try:
        mine, theirs, dealer = read_scores(text)
    except CribError as error:
        raise argparse.ArgumentTypeError(str(error)) from None
    scores = Scores((mine, theirs))
    scores.dealer = dealer
    return scores


def score_pair(text: str) -> tuple[int, int]:
    """The dealer's score, then pone's: in the order written, unless a star says otherwise."""
    first, second = scores = starred_scores(text)
    return (second, first) if scores.dealer == 1 else (first, second)


def join_suits(words: list[str]) -> list[str]:
    """Keeps `--starter 5 of hearts` together, or the suit would go to a card of the hand."""
    joined: list[str] = []
    for word in words:
        is_rest = tidy(word).lower().strip(",;'\"") in ("of", *SUIT_OF)
        if is_rest and joined and not joined[-1].startswith("-"):
            joined[-1] += f" {word}"
        else:
            joined.append(word)
    return joined


def add_starter(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--starter", "--cut", metavar="CARD", help="the card turned up")


def add_json(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print JSON")


def add_seat(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--dealer", action="store_true", help="it is your crib")
    parser.add_argument("--pone", action="store_true", help="it is the opponent's crib")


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


def add_target(parser: argparse.ArgumentParser, default: int | None = 121) -> None:
    parser.add_argument(
        "--to", type=whole_number, default=default, metavar="61|121", help="the winning score"
    )


def add_level(parser: argparse.ArgumentParser, meaning: str) -> None:
    parser.add_argument("--level", type=str.lower, choices=LEVELS, help=meaning)


def add_effort(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--effort",
        default=EFFORT,
        metavar="|".join(EFFORTS),
        help="how hard to search for the chances of winning",
    )


def add_oracle_flags(parser: argparse.ArgumentParser) -> None:
    add_seat(parser)
    deals = parser.add_mutually_exclusive_group()
    deals.add_argument(
        "--samples",
        type=whole_number,
        metavar="N",
        help=f"deals to sample (default {SAMPLES:,} against medium and unknown, or else all)",
    )
    deals.add_argument("--exact", action="store_true", help="weigh every deal")
    parser.add_argument("--seed", type=whole_number, metavar="N", help="repeat a sampled answer")
    parser.add_argument(
        "--opponent",
        metavar="|".join(MODELS),
        help=f"how the opponent plays (default {OPPONENT}, or the setting)",
    )
    parser.add_argument(
        "--scores",
        type=starred_scores,
        metavar="MINE-THEIRS",
        help="rank by the chance of winning; a star marks the dealer",
    )
    parser.add_argument(
        "--goal", default=GOAL, metavar="win|game-points|points", help="what to rank by"
    )
    add_effort(parser)
    parser.add_argument("--seconds", type=float, metavar="S", help="the most time to search")
    parser.add_argument("--why", action="store_true", help="explain the figures")
    add_target(parser)
    add_json(parser)


def oracle_options(arguments: argparse.Namespace) -> dict[str, Any]:
    """The keyword arguments that both oracles take."""
    return {
        "dealer": is_dealer(arguments),
        "samples": arguments.samples,
        "exact": arguments.exact,
        "seed": arguments.seed,
        "opponent": _usual_opponent() if arguments.opponent is None else arguments.opponent,
        "scores": arguments.scores,
        "target": arguments.to,
        "goal": arguments.goal,
        "explain": arguments.why,
        "effort": arguments.effort,
        "seconds": arguments.seconds,
    }


def _usual_opponent() -> object:
    stored = stored_setting("opponent")
    return stored if stored in MODELS else OPPONENT
