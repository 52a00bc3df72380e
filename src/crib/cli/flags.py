"""Flags that several commands share."""

from __future__ import annotations

import argparse
import re

from crib._errors import CribError, shown
from crib._oracle.query import MODELS, SAMPLES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def whole_number(text: str) -> int:
    """Reads 50000, 50,000 or 50_000. The library checks the range."""
    if not re.fullmatch(r"-?(\d{1,30}|\d{1,3}([,_]\d{3}){1,9})", text.strip()):
        raise argparse.ArgumentTypeError(f"{shown(text)} is not a whole number")
    return int(text.replace(",", ""))


def score_pair(text: str) -> tuple[int, int]:
    found = re.fullmatch(r"\s*(\d{1,9})\s*[-–—−,:/ ]\s*(\d{1,9})\s*", text)
    if not found:
        raise argparse.ArgumentTypeError(f"write yours first, as in 95-102, not {shown(text)}")
    return int(found[1]), int(found[2])


def add_json(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print JSON")


def add_seat(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--dealer", action="store_true", help="it is your crib")
    parser.add_argument("--pone", action="store_true", help="it is the opponent's crib")


def is_dealer(arguments: argparse.Namespace) -> bool:
    # argparse's required groups do not mix with cards given between the flags.
    if arguments.dealer == arguments.pone:
        raise CribError("say whose crib it is, with one of --dealer (yours) and --pone (theirs)")
    return bool(arguments.dealer)


def add_target(parser: argparse.ArgumentParser, default: int | None = 121) -> None:
    parser.add_argument(
        "--to", type=whole_number, default=default, metavar="61|121", help="the winning score"
    )


def add_level(parser: argparse.ArgumentParser, meaning: str) -> None:
    from crib._players.computer import LEVELS  # too slow an import for the quick commands

    parser.add_argument("--level", type=str.lower, choices=LEVELS, help=meaning)


def add_oracle_flags(parser: argparse.ArgumentParser) -> None:
    add_seat(parser)
    effort = parser.add_mutually_exclusive_group()
    effort.add_argument(
        "--samples", type=whole_number, metavar="N", help=f"deals to sample (default {SAMPLES:,})"
    )
    effort.add_argument("--exact", action="store_true", help="weigh every deal")
    parser.add_argument("--seed", type=whole_number, metavar="N", help="repeat a sampled answer")
    parser.add_argument(
        "--opponent",
        default="medium",
        metavar="|".join(MODELS),
        help="how the opponent plays (default medium)",
    )
    parser.add_argument(
        "--scores", type=score_pair, metavar="MINE-THEIRS", help="rank by the chance of winning"
    )
    add_target(parser)
    add_json(parser)


def oracle_options(arguments: argparse.Namespace) -> dict[str, Any]:
    """The keyword arguments that both oracles take."""
    return {
        "dealer": is_dealer(arguments),
        "samples": SAMPLES if arguments.samples is None else arguments.samples,
        "exact": arguments.exact,
        "seed": arguments.seed,
        "opponent": arguments.opponent,
        "scores": arguments.scores,
        "target": arguments.to,
    }
