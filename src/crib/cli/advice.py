"""The oracle's advice as lines of plain text, for the commands and for the game's panel."""

from collections.abc import Callable

from crib import Advice, Option
from crib._oracle.query import BELIEVED
from crib.cli.alike import alike_options, kept_with
from crib.cli.text import columns, fine_percent, glued, spaced, wrap

_SHORTEST_BAR, _LONGEST_BAR = 5, 20
# A smaller lead in points does not show in the table.
_VISIBLE_LEAD = 0.01
_VISIBLE_SKUNK = 0.01


def advice_lines(
    advice: Advice,
    *,
    dealer: bool,
    width: int,
    symbols: bool,
    most: int | None = None,
    dress: Callable[[str], str] = str,
) -> list[str]:
    """The table, best first, then what it means. `dress` restyles the cards in a piece of text."""
    every = alike_options(advice)
    richest = max(every, key=lambda alike: _points(advice, alike[0]))
    groups = every[:most]
    if richest not in groups:
        groups.append(richest)
    notes = [*_disagreement(advice, richest[0]), _legend(advice, dealer), *advice.notes]
    return [
        *(line for said in _standing(advice) for line in wrap(said, width)),
        *_table(advice, groups, width, symbols, dress),
        "",
        *(line for note in notes for line in wrap(dress(note), width)),
    ]


def _table(
    advice: Advice,
    groups: list[list[Option]],
    width: int,
    symbols: bool,
    dress: Callable[[str], str],
) -> list[str]:
    rows = [_cells(advice, alike, symbols) for alike in groups]
    headings = list(rows[0])
    # Where the columns assume different opponents, a row above them says which.
    models = {"Win": "person", "Points": advice.opponent}
    above = [{name: f"vs {models[name]}" for name in models}] * _mixes_models(advice)

    def lay_out(gap: int) -> list[str]:
        aligns = "".join("<" if name in ("Throw", "Keep", "Lay") else ">" for name in headings)
        cells = [[dress(row[name]) for name in headings] for row in rows]
        labels = [[row.get(name, "") for name in headings] for row in above]
        return columns([headings, *labels, *cells], aligns, gap)

    # A narrow terminal loses the kept cards, the spacing, the bar, then the parts of the points.
    if "Keep" in headings and len(lay_out(2)[0]) + 2 + _SHORTEST_BAR > width:
        headings.remove("Keep")
    for part in ("Peg", "Crib", "Hand"):
        if part in headings and len(lay_out(1)[0]) > width:
            headings.remove(part)
    if len(lay_out(1)[0]) > width:
        above.clear()
    gap = 2 if len(lay_out(2)[0]) + 2 + _SHORTEST_BAR <= width else 1
    heading, *lines = lay_out(gap)
    top, lines = [*lines[: len(above)], heading], lines[len(above) :]
    room = min(width - len(heading) - gap, _LONGEST_BAR)
    if room < _SHORTEST_BAR:
        return [*top, *lines]
    bars = [("█" if symbols else "#") * _bar_length(advice, alike[0], room) for alike in groups]
    return [
        *top,
        *(line.ljust(len(heading) + gap) + bar for line, bar in zip(lines, bars, strict=True)),
    ]


def _cells(advice: Advice, alike: list[Option], symbols: bool) -> dict[str, str]:
    option = alike[0]
    cells = {"": "*" if option.tied else ""}
    if option.hand is None:
        cells["Lay"] = "/".join(spaced(one.cards) for one in alike)
    else:
        cells["Throw"] = spaced(option.cards) + f" x{len(alike)}" * (len(alike) > 1)
        cells["Keep"] = spaced(kept_with(advice, option))
    if option.win is not None:
        cells["Win"] = fine_percent(option.win)
    if skunk := _skunk_column(advice):
        cells[skunk] = f"{getattr(option, skunk.lower()):.1%}"
    if advice.goal == "game_points":
        cells["Game"] = f"{option.game_points:+z.2f}"
    cells["Points"] = f"{option.mean:z.2f}"
    if advice.method == "sampled":
        cells["Points"] += f" {'±' if symbols else '+-'}{option.margin:.2f}"
    for name, figure in (("Hand", option.hand), ("Crib", option.crib)):
        if figure is not None:
            cells[name] = f"{figure:.2f}"
    if option.hand is not None and option.pegging is not None:
        cells["Peg"] = f"{option.pegging:+z.2f}"
    if option.hand is not None and advice.goal == "points":
        cells["Total"] = f"{_points(advice, option):z.2f}"
    if _is_mixed(advice):
        share = sum(one.share or 0 for one in alike)
        cells["Mix"] = f"{share:.0%}" if share else ""
    return cells


def _skunk_column(advice: Advice) -> str | None:
    """The kind of skunk that the choice bears on most, if it matters more than the win does."""
    if advice.needs is None or advice.goal == "points":
        return None

    def spread(field: str) -> float:
        figures: list[float] = [getattr(option, field) for option in advice.options]
        return max(figures) - min(figures)

    heading = max(("Skunk", "Skunked"), key=lambda name: spread(name.lower()))
    least = _VISIBLE_SKUNK if advice.goal == "game_points" else 2 * spread("win")
    return heading if spread(heading.lower()) > max(least, _VISIBLE_SKUNK) else None


def _mixes_models(advice: Advice) -> bool:
    return advice.needs is not None and advice.opponent not in BELIEVED


def _is_mixed(advice: Advice) -> bool:
    made = {tuple(card.rank for card in one.cards) for one in advice.options if one.share}
    return advice.opponent == "hard" and len(made) > 1


def _bar_length(advice: Advice, option: Option, room: int) -> int:
    """From one mark for the worst option to the whole room for the best."""
    values = [_value(advice, one) for one in advice.options]
    best, worst = max(values), min(values)
    if advice.options[-1].tied or best == worst:
        return room
    return 1 + round((room - 1) * (_value(advice, option) - worst) / (best - worst))


def _value(advice: Advice, option: Option) -> float:
    value = option.game_points if _is_by_game_points(advice) else option.win
    return _points(advice, option) if value is None or advice.goal == "points" else value


def _points(advice: Advice, option: Option) -> float:
    return option.mean + (option.pegging or 0) * (advice.goal == "points")


def _is_by_game_points(advice: Advice) -> bool:
    return advice.goal == "game_points" or _skunk_column(advice) is not None


def _disagreement(advice: Advice, richest: Option) -> list[str]:
    best = advice.options[0]
    noise = max(best.margin + richest.margin, _VISIBLE_LEAD)
    if richest.tied or _points(advice, richest) - _points(advice, best) <= noise:
        return []
    scores, wins = glued(spaced(richest.cards)), glued(spaced(best.cards))
    aim = "earns most game points" if _is_by_game_points(advice) else "wins most"
    return [f"The figures disagree: {scores} scores most, but {wins} {aim}."]


def _standing(advice: Advice) -> list[str]:
    """Echoes the question, so that a slip in typing it shows."""
    said = ["You need {}, and they need {}.".format(*advice.needs)] if advice.needs else []
    said += [f"The count is {advice.count}."] * bool(advice.count)
    return [" ".join(said)] if said else []


def _legend(advice: Advice, dealer: bool) -> str:
    """One line, at the usual width. The manual explains the columns."""
    points = "hand + crib" if dealer else "hand - crib"
    if advice.options[0].hand is None:
        points = "net pegging"
    basis = [f"Points: {points}"]
    if not _mixes_models(advice):
        basis[0] += f", vs {advice.opponent}"
    if advice.method == "sampled":
        deals = "one deal" if advice.samples == 1 else f"{advice.samples:,} deals"
        basis += glued(deals), glued(f"seed {advice.seed}")
    else:
        basis.append("exact")
    if advice.needs and advice.effort != "normal":
        basis.append(f"{advice.effort} effort")
    if advice.exploitability:
        basis.append(f"solved to within {advice.exploitability:.2%}")
    return f"* best. {', '.join(basis)}."
