"""The board: a lane of holes in fives for each player, and two pegs that leapfrog along it."""

from collections.abc import Mapping, Sequence

from rich.text import Text

from crib._core import skunks
from crib.cli.game.screen import COLOURS

_GROUP = 5
# A hole, the back peg, the front peg and the skunk line.
_SYMBOLS, _ASCII = ("·", "○", "●", "│"), (".", "o", "@", "|")
_LABEL = len("Medium ")


def board_lines(
    scores: Mapping[str, Sequence[int]], target: int, width: int, symbols: bool
) -> list[Text]:
    """The score in figures, then each street under a line that numbers its holes.

    `scores` has, by name, each score that the player has had.
    """
    length = next((n for n in (60, 30) if _column(n + 1) < width), 15)
    sides = [*zip(scores, COLOURS, strict=True)]
    figures = (Text(f"{name} {max(scores[name])}", f"bold {colour}") for name, colour in sides)
    lines = [Text("   ").join(figures)]
    for before in range(0, target - 1, length):
        # The game hole ends the last street.
        holes = range(before + 1, before + length + 1 + (before + length + 1 == target))
        ruler = _ruler(holes, target)
        if before == 0 and len(ruler) - len(ruler.lstrip()) > len(lines[0]):
            lines[0].append(ruler[len(lines[0]) :], "dim")
        elif ruler:
            lines.append(Text(ruler, "dim"))
        for name, colour in sides:
            lane = _lane(scores[name], holes, target, symbols)
            lane.highlight_regex("[○●o@]", f"bold {colour}")
            lines.append(Text.assemble((name.ljust(_LABEL), colour), lane))
    return lines


def _ruler(holes: range, target: int) -> str:
    ruler = ""
    for place, hole in enumerate(holes, 1):
        if hole % 30 == 0:
            label = f"{('', 'skunk ', 'double skunk ')[_skunk_line(hole, target)]}{hole}"
            ruler += label.rjust(_column(place) + 1 - len(ruler))
    return ruler


def _lane(scores: Sequence[int], holes: range, target: int, symbols: bool) -> Text:
    empty, back, front, line = _SYMBOLS if symbols else _ASCII
    pegs = dict(zip(sorted(set(scores), reverse=True), (front, back), strict=False))
    lane = ""
    for hole in holes:
        lane += pegs.get(hole, empty)
        if hole % _GROUP == 0:
            lane += line if _skunk_line(hole, target) else " "
    return Text(lane.rstrip())


def _skunk_line(hole: int, target: int) -> int:
    """The skunk that a player escapes by passing this hole, or 0."""
    here, beyond = (skunks(target - score) for score in (hole, hole + 1))
    return here if here != beyond else 0


def _column(place: int) -> int:
    """Where a street's hole is drawn, counting holes from 1 and columns from 0."""
    return _LABEL + place - 1 + (place - 1) // _GROUP
