"""The chance of winning through a game, drawn in characters."""

from crib import Review

_ROWS = 8
_LABELS = {_ROWS - 1: "100%", _ROWS // 2: "50%", 0: "0%"}
_MARGIN = len("100% ")
# From an empty cell to a full one.
_BLOCKS, _ASCII = " ▁▂▃▄▅▆▇█", " .:#"


def chart_lines(review: Review, width: int, symbols: bool) -> list[str]:
    """Each deal gets an equal share of the width, and the last column is the result."""
    span = width - _MARGIN - 1
    places = [divmod(column * len(review.deals), span) for column in range(span)]
    courses = [deal.chances for deal in review.deals]
    chances = [courses[deal][part * len(courses[deal]) // span] for deal, part in places]
    lines = [
        f"{_LABELS.get(row, ''):>4} "
        + "".join(_cell(chance, row, symbols) for chance in [*chances, review.account.end])
        for row in reversed(range(_ROWS))
    ]
    return [*map(str.rstrip, lines), f"deal {_axis([deal + 1 for deal, _ in places])}"]


def _cell(chance: float, row: int, symbols: bool) -> str:
    fills = _BLOCKS if symbols else _ASCII
    fill = fills[round(min(1, max(0, chance * _ROWS - row)) * (len(fills) - 1))]
    # The foot of this row is the even chance.
    return "_" if fill == " " and row == _ROWS // 2 else fill


def _axis(numbers: list[int]) -> str:
    """Each deal's number under its first column, where there is room."""
    axis = ""
    for column, number in enumerate(numbers):
        is_first = column == numbers.index(number)
        is_clear = not axis or len(axis) < column
        if is_first and is_clear and column + len(str(number)) <= len(numbers):
            axis = axis.ljust(column) + str(number)
    return axis
