"""The oracle's advice as lines of plain text, for the commands and for the game's panel."""

from __future__ import annotations

from crib._cards import text_of
from crib.cli.text import columns, glued, print_json, shows_symbols, terminal_width, wrap

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from crib import Advice, Option

_SHORTEST_BAR, _LONGEST_BAR = 5, 20
# A smaller lead in points does not show in the table.
_VISIBLE_LEAD = 0.01
_OPPONENTS = {
    "medium": "the opponent plays like medium",
    "hard": "the opponent plays like hard",
    "unknown": "an unknown opponent",
}


def print_advice(advice: Advice, *, dealer: bool, as_json: bool) -> None:
    if as_json:
        print_json(advice.as_dict())
        return
    lines = advice_lines(advice, dealer=dealer, width=terminal_width(), symbols=shows_symbols())
    print(*lines, sep="\n")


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
    richest = max(advice.options, key=lambda option: option.mean)
    options = [*advice.options[:most]]
    if richest not in options:
        options.append(richest)
    notes = [*_disagreement(advice.options[0], richest), *_legend(advice, dealer), *advice.notes]
    return [
        *_table(advice, options, width, symbols, dress),
        "",
        *(line for note in notes for line in wrap(dress(note), width)),
    ]


def _table(
    advice: Advice, options: list[Option], width: int, symbols: bool, dress: Callable[[str], str]
) -> list[str]:
    rows = [_cells(advice, option, symbols) for option in options]
    headings = list(rows[0])

    def lay_out(gap: int) -> list[str]:
        aligns = "".join("<" if name in ("Throw", "Keep", "Lay") else ">" for name in headings)
        cells = [[dress(row[name]) for name in headings] for row in rows]
        return columns([headings, *cells], aligns, gap)

    # A narrow terminal loses the kept cards, then the spacing, then the bar.
    if "Keep" in headings and len(lay_out(2)[0]) + 2 + _SHORTEST_BAR > width:
        headings.remove("Keep")
    gap = 2 if len(lay_out(2)[0]) + 2 + _SHORTEST_BAR <= width else 1
    heading, *lines = lay_out(gap)
    room = min(width - len(heading) - gap, _LONGEST_BAR)
    if room < _SHORTEST_BAR:
        return [heading, *lines]
    bars = [("█" if symbols else "#") * _bar_length(advice, option, room) for option in options]
    return [heading, *(line + " " * gap + bar for line, bar in zip(lines, bars, strict=True))]


def _cells(advice: Advice, option: Option, symbols: bool) -> dict[str, str]:
    cells = {"": "*" if option.tied else ""}
    if option.hand is None:
        cells["Lay"] = text_of(option.cards)
    else:
        dealt = {card for other in advice.options for card in other.cards}
        cells["Throw"] = text_of(option.cards)
        cells["Keep"] = text_of(sorted(dealt - set(option.cards)))
    if option.win is not None:
        cells["Win"] = f"{option.win:.1%}"
    cells["Points"] = f"{option.mean:z.2f}"
    if advice.method == "sampled":
        cells["Points"] += f" {'±' if symbols else '+-'}{option.margin:.2f}"
    for name, figure in (("Hand", option.hand), ("Crib", option.crib)):
        if figure is not None:
            cells[name] = f"{figure:.2f}"
    if option.hand is not None and option.pegging is not None:
        cells["Peg"] = f"{option.pegging:+z.2f}"
    return cells


def _bar_length(advice: Advice, option: Option, room: int) -> int:
    """From one mark for the worst option to the whole room for the best."""
    best, worst = _merit(advice.options[0]), _merit(advice.options[-1])
    if advice.options[-1].tied:
        return room
    return 1 + round((room - 1) * (_merit(option) - worst) / (best - worst))


def _merit(option: Option) -> float:
    return option.mean if option.win is None else option.win


def _disagreement(best: Option, richest: Option) -> list[str]:
    noise = max(best.margin + richest.margin, _VISIBLE_LEAD)
    if richest.tied or richest.mean - best.mean <= noise:
        return []
    scores, wins = glued(text_of(richest.cards)), glued(text_of(best.cards))
    return [f"The figures disagree: {scores} scores most, but {wins} wins most."]


def _legend(advice: Advice, dealer: bool) -> list[str]:
    best = advice.options[0]
    meanings = ["* best, or tied with it."]
    if best.win is not None:
        meanings.append("Win: your chance of winning the game.")
    if best.hand is None:
        meanings.append("Points: your pegging minus theirs, on average, to the end of the play.")
    else:
        crib = "plus your" if dealer else "minus their"
        meanings.append(f"Points: your hand {crib} crib, on average.")
        if best.pegging is not None:
            meanings.append("Peg: your pegging minus theirs.")
    lead = "Assumes" if best.win is None else "Win assumes strong play on both sides. Points assume"
    basis = [f"{lead} {_OPPONENTS[advice.opponent]}."]
    if advice.fitted is not None and advice.fitted < 1:
        share = f"{advice.fitted:.1%}" if advice.fitted >= 0.001 else "Under 0.1%"
        basis.append(f"{share} of deals fit the play so far.")
    if advice.method == "sampled":
        deals = "one deal" if advice.samples == 1 else f"{advice.samples:,} deals"
        basis.append(f"95% margins from {deals}, {glued(f'seed {advice.seed}')}.")
    else:
        basis.append("Exact: every deal is weighed.")
    return [" ".join(meanings), " ".join(basis)]
