"""A review as plain text."""

import os
import shutil
import sys
from collections.abc import Callable, Iterator

from crib import DealReview, Decision, Review
from crib.cli import ME, THEM
from crib.cli.review import wording
from crib.cli.text import columns, terminal_width, with_symbols, wrap

_ROWS = 8
_LABELS = {_ROWS - 1: "100%", _ROWS // 2: "50%", 0: "0%"}
_MARGIN = len("100% ")
# From an empty cell to a full one.
_BLOCKS, _ASCII = " ▁▂▃▄▅▆▇█", " .:#"
_Spell = Callable[[str], str]


def print_review(
    review: Review, *, symbols: bool, every_deal: bool = False, pages: bool = True
) -> None:
    """The chart and the account come first, and fit a screen. What follows may need a pager."""
    spell = with_symbols if symbols else str
    lines = wrap(f"{wording.headline(review)}.") + _comments(review.comments)
    lines += ["", "Your chance of winning", *chart_lines(review, terminal_width(), symbols), ""]
    lines += [*columns(wording.account_rows(review), "<>"), ""]
    for paragraph in (wording.verdict(review), *review.notes):
        lines += wrap(paragraph)
    lines += _errors(review, spell)
    for deal in review.deals if every_deal else ():
        lines += ["", *_deal(review, deal, spell)]
    if pages and _overflows(lines):
        from pydoc import pager

        # Leaves the text on the screen, and says how to go on.
        os.environ.setdefault("LESS", "-FX -PsSpace for more, q to stop")
        pager("\n".join([*lines, ""]))
    else:
        print(*lines, sep="\n")


def _overflows(lines: list[str]) -> bool:
    """Whether a person at a terminal would see the top scroll away."""
    if not (sys.stdin and sys.stdin.isatty() and sys.stdout.isatty()):
        return False
    width, height = shutil.get_terminal_size()
    return sum(max(1, -(-len(line) // width)) for line in lines) >= height


def _errors(review: Review, spell: _Spell) -> Iterator[str]:
    yield ""
    for tally in filter(None, (wording.tally(review, seat) for seat in (ME, THEM))):
        yield from wrap(tally, hang=2)
    for error in wording.chief_errors(review):
        yield from ["", *error_lines(review, error, spell)]
    if wording.own_errors(review):
        yield from ["", *wrap("Add --error 1 to crib review for the oracle's table of error 1.")]


def error_lines(
    review: Review, error: Decision, spell: _Spell = str, indent: str = ""
) -> Iterator[str]:
    deal, inner = review.deals[error.deal - 1], f"{indent}   "
    yield from wrap(indent + wording.title(review, error), hang=3)
    yield from wrap(inner + spell(wording.situation(error, deal)))
    rows = [[*map(spell, row)] for row in wording.compared(error, deal)]
    yield from (line for row in columns(rows, "<<>") for line in wrap(inner + row))
    yield from wrap(inner + spell(error.reason or ""))


def _deal(review: Review, deal: DealReview, spell: _Spell) -> Iterator[str]:
    yield spell(wording.deal_title(deal))
    yield from _comments(deal.comments)
    facts = [wording.hand(deal, seat) for seat in (ME, THEM)]
    for fact in facts + [f"Play: {wording.cards(deal.played, deal)}."] * bool(deal.played):
        yield from wrap(f"  {spell(fact)}", hang=2)
    for one in deal.decisions:
        if one.mistake:
            yield from error_lines(review, one, spell, "  ")
        else:
            yield from wrap(f"  {spell(wording.sound_choice(one, deal))}", hang=2)
    yield from wrap(f"  {wording.swing(deal)}", hang=2)


def _comments(comments: tuple[str, ...]) -> list[str]:
    return [line for comment in comments for line in wrap(f"  # {comment}", hang=2)]


def chart_lines(review: Review, width: int, symbols: bool) -> list[str]:
    """Each deal gets an equal share of the width, and runs to the chance that it ends on."""
    span, deals = width - _MARGIN, review.deals
    places = [divmod(column * len(deals), span) for column in range(span)]
    courses = [(*deal.chances, deal.account.end) for deal in deals]
    chances = [courses[deal][part * len(courses[deal]) // span] for deal, part in places]
    chances[-1] = review.account.end
    lines = [
        f"{_LABELS.get(row, ''):>4} " + "".join(_cell(chance, row, symbols) for chance in chances)
        for row in reversed(range(_ROWS))
    ]
    return [*map(str.rstrip, lines), f"deal {_axis([deal + 1 for deal, _ in places])}"]


def _cell(chance: float, row: int, symbols: bool) -> str:
    fills = _BLOCKS if symbols else _ASCII
    fill = fills[round(min(1, max(0, chance * _ROWS - row)) * (len(fills) - 1))]
    # The feet of these rows are no chance and the even chance.
    return "_" if fill == " " and row in (0, _ROWS // 2) else fill


def _axis(numbers: list[int]) -> str:
    """Each deal's number under its first column, where there is room."""
    axis = ""
    for column, number in enumerate(numbers):
        is_first = column == numbers.index(number)
        is_clear = not axis or len(axis) < column
        if is_first and is_clear and column + len(str(number)) <= len(numbers):
            axis = axis.ljust(column) + str(number)
    return axis
