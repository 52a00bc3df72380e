"""Tells the game's events and draws its board, without what the person should not see."""

from collections.abc import Callable, Mapping, Sequence
from itertools import pairwise

from rich.text import Text

from crib import events
from crib._core import skunks
from crib._records.record import Record, game_score
from crib.cli import ME, THEM
from crib.cli.commands.score import sentence
from crib.cli.game.screen import COLOURS, Screen
from crib.cli.text import glued, spaced

# The seconds before each kind of event, to take in the last one.
_PAUSES = {events.Turned: 0.6, events.Laid: 0.6, events.Go: 0.6, events.Shown: 1.2, events.Won: 0.6}
_GROUP = 5
# A hole, the back peg, the front peg and the skunk line.
_SYMBOLS, _ASCII = ("·", "○", "●", "│"), (".", "o", "@", "|")
_LABEL = len("Medium ")


class Narrator:
    def __init__(self, screen: Screen, record: Record) -> None:
        self._screen, self.record, self._game = screen, record, record.game
        self.opponent = record.opponent.capitalize()
        self._told = 0  # how many of the game's events
        self._title = ""
        self._dealer, self._is_showing = ME, False
        self._claimed = 0
        # The computer's true count, held back while the person may still call muggins.
        self._withheld: events.Scored | None = None

    def recap(self, title: str = "") -> None:
        """Tells the deal in hand so far, without pauses. A title takes the place of its number."""
        kinds = [*map(type, self._game.events)]
        self._told = max(place for place, kind in enumerate(kinds) if kind is events.Dealt)
        self._title = title
        self.tell(None)

    def tell(self, wait: Callable[[], object] | None) -> None:
        """Tells what is new. With `wait`, which is called after a show, it takes its time."""
        for event, following in pairwise([*self._game.events[self._told :], None]):
            if isinstance(event, events.Muggins | events.Won) and self._withheld:
                self._screen.say(f"  {sentence(self._withheld.calls)}", COLOURS[THEM])
                self._withheld = None
            if wait and isinstance(event, events.Dealt | events.Won) and self._is_showing:
                wait()
            elif wait and not (isinstance(event, events.Laid) and event.seat == ME):
                self._screen.pause(_PAUSES.get(type(event), 0))
            self._told += 1
            self._tell(event, following)

    def rewind(self) -> None:
        """Forgets what has been taken back."""
        self._told, self._is_showing, self._withheld = len(self._game.events), False, None

    def show_board(self) -> None:
        scored = [one for one in self._game.events[: self._told] if isinstance(one, events.Scored)]
        mine, theirs = zip(self.record.start, *(one.scores for one in scored), strict=True)
        scores = {"You": mine, self.opponent: theirs}
        screen = self._screen
        for line in board_lines(scores, self._game.target, screen.width, screen.symbols):
            screen.show(line)

    def _tell(self, event: events.Event | None, following: events.Event | None) -> None:
        say = self._screen.say
        match event:
            case events.Cut(cards=cards, dealer=dealer):
                outcome = "Cut again" if dealer is None else self._does(dealer, "deal")
                say(f"You cut {cards[ME]} and {self._does(THEM, 'cut')} {cards[THEM]}. {outcome}.")
            case events.Dealt(number=number, dealer=dealer):
                self._dealer, self._is_showing = dealer, False
                title = self._title or f"Deal {number}"
                self._screen.heading(f"{title}: {self._whose(dealer)} crib")
                self.show_board()
            case events.Threw(seat=seat, cards=cards) if seat == ME:
                say(f"You throw {spaced(cards)} to {self._whose(self._dealer)} crib.")
            case events.Turned(starter=starter):
                say(f"The starter is {starter}.")
            case events.Laid(seat=seat, card=card, count=count, pile=pile):
                say(f"{self._does(seat, 'lead' if len(pile) == 1 else 'lay')} {card}: {count}.")
            case events.Go(seat=seat):
                say(f"{self._does(seat, 'say')} go.")
            case events.Shown(seat=seat, cards=cards, starter=starter, crib=is_crib):
                if not self._is_showing:
                    say()
                self._is_showing = True
                whose = f"{self._whose(seat).capitalize()} {'crib' if is_crib else 'hand'}"
                say(f"{whose}: {spaced(cards)}, {glued(f'starter {starter}')}")
            case events.Claimed(points=points):
                self._claimed = points
            case events.Muggins():
                is_false = isinstance(following, events.Scored) and following.seat != event.seat
                self._tell_muggins(event, is_false)
            case events.Scored():
                self._tell_scored(event)
            case events.Won():
                self._tell_won(event)

    def _tell_scored(self, scored: events.Scored) -> None:
        seat = scored.seat
        pegs = glued(f"{self._does(seat, 'peg')} {scored.points}, to {scored.scores[seat]}.")
        is_claimed = scored.source in ("hand", "crib") and self._game.counting != "auto"
        if scored.source == "muggins":
            words = [pegs]
        elif scored.source == "overclaim":
            words = ["An overclaim gives away the excess.", pegs]
        elif is_claimed and seat == THEM and self._game.counting == "muggins":
            self._withheld = scored
            words = [f"{self._does(seat, 'claim')} {self._claimed}.", pegs * bool(scored.points)]
        else:
            verdict = self._verdict(scored) if is_claimed and seat == ME else ""
            words = [verdict, sentence(scored.calls), pegs * bool(scored.points)]
        self._screen.say("  " + " ".join(filter(None, words)), COLOURS[seat])

    def _verdict(self, scored: events.Scored) -> str:
        truth = sum(call.points for call in scored.calls)
        if self._claimed == truth:
            return "Right."
        if self._claimed < truth:
            return f"You missed {truth - self._claimed}."
        return f"That is {self._claimed - truth} too many."

    def _tell_muggins(self, call: events.Muggins, is_false: bool) -> None:
        if call.seat == THEM:
            verdict = f"{self._does(THEM, 'call')} muggins!" if call.points else ""
        elif is_false:
            verdict = f"A false call: {self.opponent} missed {call.missed or 'nothing'}."
        elif call.points > call.missed:
            verdict = f"Muggins, but {self.opponent} missed only {call.missed}."
        elif call.points < call.missed:
            verdict = f"{self.opponent} missed {call.missed}, and you called "
            verdict += f"only {call.points}." if call.points else "nothing."
        else:
            verdict = "Muggins!" if call.points else ""
        if verdict:
            self._screen.say(f"  {verdict}", "bold")

    def _tell_won(self, won: events.Won) -> None:
        self._screen.heading("Game over")
        self.show_board()
        skunk = ("", ": a skunk", ": a double skunk")[won.skunk]
        result = f"{self._does(won.seat, 'win')} {max(won.scores)} to {min(won.scores)}{skunk}."
        self._screen.say()
        self._screen.say(result, f"bold {COLOURS[won.seat]}")
        mine, short = won.scores[ME], self._game.target - won.scores[THEM]
        total = game_score(won.scores, self._game.target)
        parts = f" + {short} that {self.opponent} is short + {total - mine - short} for the win"
        rest = parts if won.seat == ME else "; a win would add its margin and a bonus"
        self._screen.say(f"Game score: {total} (your {mine} points{rest})")

    def _does(self, seat: int, verb: str) -> str:
        return f"You {verb}" if seat == ME else f"{self.opponent} {verb}s"

    def _whose(self, seat: int) -> str:
        return "your" if seat == ME else f"{self.opponent}'s"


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
