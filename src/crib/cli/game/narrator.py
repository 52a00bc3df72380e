"""Tells the game's events, and keeps to itself those that the person should not see."""

from collections.abc import Sequence
from itertools import pairwise

from crib import events
from crib._records.record import Record, game_score
from crib.cli import ME, THEM
from crib.cli.calls import sentence
from crib.cli.game.board import Board
from crib.cli.game.screen import COLOURS, Screen
from crib.cli.text import glued, spaced

# Seconds to take in a card, and a whole hand.
_GLANCE, _READ = 0.6, 1.5


class Narrator:
    def __init__(self, screen: Screen, record: Record) -> None:
        self._screen = screen
        self._game = record.game
        self._names = ("You", record.opponent.capitalize())
        self._board = Board(self._names, record.game.target)
        for seat, score in enumerate(record.start):
            self._board.move(seat, score)
        self._title = ""
        self._dealer = ME
        self._claimed = 0
        # The computer's true count, held back while the person may still call muggins.
        self._withheld: events.Scored | None = None

    def recap(self, title: str = "") -> None:
        """Tells the deal in hand so far, without pauses. A title takes the place of its number."""
        told, self._title = self._game.events, title
        start = max(place for place, event in enumerate(told) if isinstance(event, events.Dealt))
        for event in told[:start]:
            if isinstance(event, events.Scored):
                self._board.move(event.seat, event.scores[event.seat])
        pauses, self._screen.pauses = self._screen.pauses, False
        self.tell(told[start:])
        self._screen.pauses = pauses

    def tell(self, news: Sequence[events.Event]) -> None:
        for event, following in pairwise([*news, None]):
            self._tell(event, following)

    def show_board(self) -> None:
        for line in self._board.lines(self._screen.width, self._screen.symbols):
            self._screen.show(line)

    def whose(self, seat: int) -> str:
        return "your" if seat == ME else f"{self._names[THEM]}'s"

    def _tell(self, event: events.Event | None, following: events.Event | None) -> None:
        say, pause = self._screen.say, self._screen.pause
        match event:
            case events.Cut(cards=cards, dealer=dealer):
                outcome = "Cut again" if dealer is None else self._does(dealer, "deal")
                say(f"You cut {cards[ME]} and {self._does(THEM, 'cut')} {cards[THEM]}. {outcome}.")
            case events.Dealt(number=number, dealer=dealer):
                self._dealer = dealer
                pause(_READ if number > 1 else _GLANCE)
                title = self._title or f"Deal {number}"
                self._screen.heading(f"{title}: {self.whose(self._dealer)} crib")
                self.show_board()
            case events.Threw(seat=seat, cards=cards) if seat == ME:
                say(f"You throw {spaced(cards)} to {self.whose(self._dealer)} crib.")
            case events.Turned(starter=starter):
                pause(_GLANCE)
                say(f"The starter is {starter}.")
            case events.Laid(seat=seat, card=card, count=count):
                pause(_GLANCE * (seat == THEM))
                lays = "lead" if len(event.pile) == 1 else "lay"
                say(f"{self._does(seat, lays)} {card}: {count}.")
            case events.Go(seat=seat):
                pause(_GLANCE)
                say(f"{self._does(seat, 'say')} go.")
            case events.Shown():
                self._tell_shown(event)
            case events.Claimed(points=points):
                self._claimed = points
            case events.Muggins():
                is_false = isinstance(following, events.Scored) and following.seat != event.seat
                self._tell_muggins(event, is_false)
            case events.Scored():
                self._tell_scored(event)
            case events.Won():
                self._tell_won(event)

    def _tell_shown(self, shown: events.Shown) -> None:
        self._screen.pause(_READ)
        if shown.seat != self._dealer:
            self._screen.say()
        whose = self.whose(shown.seat).capitalize()
        self._screen.say(
            f"{whose} {'crib' if shown.crib else 'hand'}: {spaced(shown.cards)}, "
            + glued(f"starter {shown.starter}")
        )

    def _tell_scored(self, scored: events.Scored) -> None:
        seat = scored.seat
        self._board.move(seat, scored.scores[seat])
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
        self._reveal()
        if call.seat == THEM:
            verdict = f"{self._does(THEM, 'call')} muggins!" if call.points else ""
        elif is_false:
            verdict = f"A false call: {self._names[THEM]} missed {call.missed or 'nothing'}."
        elif call.points > call.missed:
            verdict = f"Muggins, but {self._names[THEM]} missed only {call.missed}."
        elif call.points < call.missed:
            verdict = f"{self._names[THEM]} missed {call.missed}, and you called "
            verdict += f"only {call.points}." if call.points else "nothing."
        else:
            verdict = "Muggins!" if call.points else ""
        if verdict:
            self._screen.say(f"  {verdict}", "bold")

    def _reveal(self) -> None:
        if self._withheld:
            self._screen.say(f"  {sentence(self._withheld.calls)}", COLOURS[THEM])
        self._withheld = None

    def _tell_won(self, won: events.Won) -> None:
        self._reveal()
        self._screen.pause(_READ)
        self._screen.heading("Game over")
        self.show_board()
        skunk = ("", ": a skunk", ": a double skunk")[won.skunk]
        result = f"{self._does(won.seat, 'win')} {max(won.scores)} to {min(won.scores)}{skunk}."
        self._screen.say()
        self._screen.say(result, f"bold {COLOURS[won.seat]}")
        self._screen.say(f"Game score: {game_score(won.scores, self._game.target)}")

    def _does(self, seat: int, verb: str) -> str:
        return f"{self._names[seat]} {verb}{'s' * (seat == THEM)}"
