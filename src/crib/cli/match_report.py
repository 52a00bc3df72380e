"""A match's result as text."""

from collections.abc import Sequence
from itertools import combinations

from crib import Errors, MatchResult, Points, RoundRobin, Side
from crib._errors import printable
from crib.cli.text import columns, glued, print_wrapped, spaced

_LONGEST_NAME = 24


def print_result(result: MatchResult) -> None:
    first, second = _labels([result.first.name, result.second.name])
    stronger = {"first": first, "second": second, None: "Neither"}[result.stronger]
    verdict = f"{stronger} is clearly stronger."
    if result.equal and result.stronger is None:
        verdict = "The two are clearly as close as was asked."
    spread = f"{result.spread:+.2f}{_margin(result.spread_margin, '.2f')}"
    print_wrapped(
        f"{first} won {glued(f'{result.win_rate:.2%} +/- {result.margin:.2%}')} of "
        f"{result.games:,} games {_terms(result)} against {second}.",
        f"{verdict} The mean spread was {glued(spread)} points.",
        f"The first dealer won {result.first_dealer_win_rate:.2%}, "
        f"and {result.skunk_rate:.2%} were skunks.",
        "",
    )
    ones, others = _figures(result.first), _figures(result.second)
    rows = [("", first, second), *((label, ones[label], others[label]) for label in ones)]
    print(*columns(rows, "<>>"), sep="\n")
    for name, side in ((first, result.first), (second, result.second)):
        if side.errors and side.errors.costliest:
            print(f"\nThe costliest choices of {name}:")
            for one in side.errors.costliest:
                choice = f"{spaced(one.chosen)}, not {spaced(one.best)}"
                print(f"  {one.cost:.1%} for {choice}, in game {one.game}:\n    {one.command}")
    _print_origin(result, result.games_per_second)


def print_round_robin(result: RoundRobin) -> None:
    names = _labels([rating.name for rating in result.ratings])
    print_wrapped(
        f"Every two players played {result.games:,} games {_terms(result.matches[0])}.", ""
    )
    ranked = sorted(zip(names, result.ratings, strict=True), key=lambda row: -row[1].rating)
    ratings = [(name, f"{one.rating:+.1f}", f"{one.margin:.1f}") for name, one in ranked]
    print(*columns([("", "Elo", "+/-"), *ratings], "<>>"), "", sep="\n")
    rows = [["", "against", "won", "+/-"]]
    for (first, second), match in zip(combinations(names, 2), result.matches, strict=True):
        rows.append([first, second, f"{match.win_rate:.2%}", f"{match.margin:.2%}"])
    if result.matches[0].first.errors:
        rows[0] += ["its errors", "theirs"]
        for row, match in zip(rows[1:], result.matches, strict=True):
            row += [f"{one.errors.total:.1%}" for one in (match.first, match.second) if one.errors]
    print(*columns(rows, "<<>>>>"[: len(rows[0])]), sep="\n")
    _print_origin(result, sum(match.games_per_second for match in result.matches))


def _print_origin(result: MatchResult | RoundRobin, speed: float) -> None:
    print_wrapped(
        "",
        f"Seed {result.seed}; crib {result.version}; {speed:,.{int(speed < 10)}f} games a second.",
    )


def _labels(names: Sequence[str]) -> list[str]:
    """A letter for its place follows a name that is not the only one, and stands for a long one.

    It prints what those letters stand for.
    """
    whole, labels = [printable(name).rstrip() for name in names], []
    for place, name in enumerate(whole):
        letter = chr(ord("A") + place) if place < 26 else place + 1
        if len(name) > _LONGEST_NAME:
            labels.append(f"Player {letter}")
            print(f"{labels[-1]} is {name}")
        else:
            labels.append(f"{name} {letter}" if whole.count(name) > 1 else name)
    return labels


def _terms(result: MatchResult) -> str:
    start = "" if result.scores == (0, 0) else " from {}-{}".format(*result.scores)
    return f"to {result.target}{start}"


def _mean(points: Points, part: str) -> str:
    return f"{getattr(points, part):.2f}" + _margin(getattr(points, f"{part}_margin"), ".2f")


def _margin(margin: float | None, form: str) -> str:
    return f" +/- {margin:{form}}" if margin else ""  # 0 only says that no scatter was seen


def _duration(seconds: float | None) -> str:
    for unit, size in (("s", 1), ("ms", 1e-3), ("us", 1e-6), ("ns", 1e-9)):
        if seconds is not None and seconds >= size:
            return f"{seconds / size:.{int(seconds < 10 * size)}f} {unit}"
    return ""


def _losses(errors: Errors | None) -> dict[str, str]:
    if errors is None:
        return {}
    rows = {
        "Chance of winning lost a game": (errors, "total"),
        "  by throws": (errors, "throws"),
        "    endgame throws": (errors.endgame, "throws"),
        "  by lays": (errors, "lays"),
        "    endgame lays": (errors.endgame, "lays"),
    }
    return {
        label: f"{getattr(part, kind):.1%}" + _margin(getattr(part, f"{kind}_margin"), ".1%")
        for label, (part, kind) in rows.items()
    }


def _figures(side: Side) -> dict[str, str]:
    return {
        "Version": "" if side.version is None else printable(str(side.version)),
        "Wins": f"{side.wins:,}",
        "  by a skunk": f"{side.skunks:,}",
        "  by a double skunk": f"{side.double_skunks:,}",
        "Points a deal as dealer": _mean(side.dealer, "total"),
        "  dealer's pegging": _mean(side.dealer, "pegging"),
        "    of it, his heels": _mean(side.dealer, "heels"),
        "  dealer's hand": _mean(side.dealer, "hand"),
        "  crib": _mean(side.dealer, "crib"),
        "Points a deal as pone": _mean(side.pone, "total"),
        "  pone's pegging": _mean(side.pone, "pegging"),
        "  pone's hand": _mean(side.pone, "hand"),
        "Time a move": _duration(side.seconds_a_move),
        **_losses(side.errors),
    }
