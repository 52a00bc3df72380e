"""The board: a lane of holes in fives for each player, and two pegs that leapfrog along it."""

from collections.abc import Sequence

from rich.text import Text

from crib._charts import skunk_line
from crib.cli.game.screen import COLOURS

_GROUP = 5
# A hole, the back peg, the front peg and the skunk line.
_SYMBOLS, _ASCII = ("·", "○", "●", "│"), (".", "o", "@", "|")
_LABEL = len("Medium ")


class Board:
    def __init__(self, names: Sequence[str], target: int) -> None:
        self._names = names
        self._target = target
        self._pegs = [(0, 0), (0, 0)]  # each seat's back and front peg

    def move(self, seat: int, score: int) -> None:
        front = self._pegs[seat][1]
        if score != front:
            self._pegs[seat] = front, score

    def lines(self, width: int, symbols: bool) -> list[Text]:
        """The score in figures, then each street under a line that numbers its holes."""
        length = next((n for n in (60, 30) if _column(n + 1) < width), 15)
        marks = _SYMBOLS if symbols else _ASCII
        figures = [
            Text(f"{name} {front}", f"bold {colour}")
            for name, (_, front), colour in zip(self._names, self._pegs, COLOURS, strict=True)
        ]
        lines = [Text("   ").join(figures)]
        for before in range(0, self._target - 1, length):
            # The game hole ends the last street.
            last = self._target if before + length + 1 == self._target else before + length
            holes = range(before + 1, last + 1)
            ruler = self._ruler(holes)
            if before == 0 and len(ruler) - len(ruler.lstrip()) > len(lines[0]):
                lines[0].append(ruler[len(lines[0]) :], "dim")
            elif ruler:
                lines.append(Text(ruler, "dim"))
            lines += [self._lane(seat, holes, marks) for seat in range(2)]
        return lines

    def _ruler(self, holes: range) -> str:
        ruler = ""
        for place, hole in enumerate(holes, 1):
            if hole % 30 == 0:
                label = f"{('', 'skunk ', 'double skunk ')[skunk_line(hole, self._target)]}{hole}"
                ruler += label.rjust(_column(place) + 1 - len(ruler))
        return ruler

    def _lane(self, seat: int, holes: range, marks: Sequence[str]) -> Text:
        empty, back, front, line = marks
        pegs = dict(zip(self._pegs[seat], (back, front), strict=True))
        lane = Text().append(self._names[seat].ljust(_LABEL), COLOURS[seat])
        for hole in holes:
            if hole in pegs:
                lane.append(pegs[hole], f"bold {COLOURS[seat]}")
            else:
                lane.append(empty)
            if hole % _GROUP == 0:
                lane.append(line if skunk_line(hole, self._target) else " ")
        lane.rstrip()
        return lane


def _column(place: int) -> int:
    """Where a street's hole is drawn, counting holes from 1 and columns from 0."""
    return _LABEL + place - 1 + (place - 1) // _GROUP
