"""Reads a record's heading: who played, by what rules, and from where."""

from collections.abc import Callable
from typing import TypeVar

from crib._checks import check_choice, check_scores, check_seed, check_target
from crib._errors import CribError
from crib._game.game import COUNTING, Game
from crib._notation.scores import read_scores
from crib._players.computer import LEVELS
from crib._records.daily import daily_seed, read_date
from crib._records.lines import Section, check_star, noting, read_number, read_seat
from crib._records.record import ME, Record, clean_name

_Value = TypeVar("_Value")
# A fault in one of these does not put the deals in doubt.
_NOT_RULES = ("player", "opponent", "version", "helped")


def read_heading(heading: Section, first: Section) -> Record:
    """A line with a fault is added to its section's faults, and takes its default."""

    def value(key: str, read: Callable[[str], _Value], default: _Value) -> _Value:
        with noting(heading.faults), heading.reading(key, "") as text:
            if text or (key in heading and default is not None):
                return read(text)
        return default

    player, opponent = (
        value("player", clean_name, "Player"),
        value("opponent", clean_name, "Opponent"),
    )
    version = value("version", read_number, None)
    helped = value("helped", lambda text: _is_yes("helped", text), False)
    target = value("to", lambda text: check_target(read_number(text)), 121)
    counting = value("count", lambda text: check_choice("count", text, COUNTING), "auto")
    strict = value("strict", lambda text: _is_strict(text, counting), False)
    seed = value("seed", lambda text: check_seed(read_number(text)), None)
    named = value("dealer", read_seat, None)
    scores, dealer = value("start", lambda text: _start(text, target, named), ((0, 0), named))
    daily = value("daily", read_date, None)
    with noting(heading.faults), heading.reading("daily", ""):
        if daily and (seed, target, counting) != (None, 121, "auto"):
            raise CribError("a daily game is to 121, counts automatically and has no seed")
        if daily and (dealer, scores) != (None, (0, 0)):
            raise CribError("a daily game starts from 0-0, and cuts for the deal")
    seed = daily_seed(daily) if daily else seed
    if seed is not None:
        opponent = opponent.lower() if opponent.lower() in LEVELS else opponent
    elif dealer is None:
        dealer = ME
        if not {"seed", "daily", "dealer", "start"} & _faulty_keys(heading):
            with noting(first.faults), first.reading("dealer") as text:
                dealer = read_seat(text)
    game = Game(
        seed,
        deals=() if seed is None else None,
        dealer=dealer,
        target=target,
        scores=scores,
        counting=counting,
        strict=strict,
    )
    return Record(game, player, opponent, version, daily, helped)


def are_rules_known(heading: Section) -> bool:
    harmless = {heading.line_of(key) for key in _NOT_RULES}
    return all(fault.line in harmless for fault in heading.faults)


def _faulty_keys(heading: Section) -> set[str]:
    lines = {fault.line for fault in heading.faults}
    return {key for key in heading.fields if heading.line_of(key) in lines}


def _start(text: str, target: int, dealer: int | None) -> tuple[tuple[int, int], int | None]:
    *pair, star = read_scores(text)
    dealer = star if dealer is None else dealer
    check_star(star, dealer)
    return check_scores(pair, target), dealer


def _is_strict(text: str, counting: str) -> bool:
    strict = _is_yes("strict", text)
    if strict and counting == "auto":
        raise CribError("a strict game needs `count: manual` or `count: muggins`")
    return strict


def _is_yes(key: str, text: str) -> bool:
    return check_choice(key, text, ("yes", "no")) == "yes"
