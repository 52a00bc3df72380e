"""One hand of a counting drill: the question, and then the count call by call."""

from collections import Counter

from crib._drills.counting import Hand, overlooked
from crib._notation.counts import read_calls
from crib._notation.tokens import NUMBERS
from crib.cli.calls import phrases
from crib.cli.game.questions import Claim, Move
from crib.cli.game.screen import Screen
from crib.cli.text import columns, glued, spaced

HOW_TO_COUNT = "Type the total, or call it: fifteen two, fifteen four and a pair is six."
# By topic. Each is told when its topic begins, and after a miss.
LESSONS = {
    "plain hands": "Use all five cards. Each set that adds up to 15 is 2, each pair is 2, and "
    "a run of three or more is 1 a card. An ace is 1, and a picture is 10.",
    "double runs": "A pair within a run makes the run twice: count both runs, and the pair.",
    "flushes": "All four cards of the hand in one suit are 4, or 5 if the starter matches. "
    "Three and the starter are nothing.",
    "nobs": "The jack of the starter's suit is 1, for his nobs. It must be in the hand.",
    "cribs": "A crib counts as a hand does, except that its flush needs all five cards.",
}
_ONE = {"flush": "the flush", "nobs": "his nobs"}


class CountQuestion(Claim):
    """A claim with no game around it. `said` is then the points called for each kind."""

    def __init__(self, hand: Hand) -> None:
        self._counted = hand.counted
        self.help = f"{Claim.help} {LESSONS[hand.topic]}"
        self.said: dict[str, int] = {}

    def situation(self) -> list[str]:
        counted = self._counted
        cards = f"{'Crib' if counted.crib else 'Hand'}: {spaced(counted.hand, gap=2)}"
        return [f"{cards}    {glued(f'Starter: {counted.starter}')}"]

    def read(self, line: str) -> Move | None:
        if (points := super().read(line)) is not None:
            self.said = read_calls(line)
        return points

    def tell(self, screen: Screen) -> None:
        screen.say()
        screen.say(self._verdict(), "bold")
        if calls := phrases(self._counted.calls):
            for line in columns(calls, "<<"):
                screen.say(f"  {line}")

    def _verdict(self) -> str:
        total, claimed = self._counted.total, sum(self.said.values())
        truth = str(total) if total else 'nothing, which players call "nineteen"'
        if claimed == total:
            return f"Right: {truth}."
        if claimed > total:
            return f"You said {claimed}, which is {claimed - total} too many. It is {truth}."
        ways = " or ".join(map(_named, overlooked(self._counted, self.said)))
        # A bare total does not tell which calls were seen.
        guess = f": {'perhaps ' * ('' in self.said)}{ways}" if ways and claimed else ""
        return f"It is {total}. You said {claimed}, and missed {total - claimed}{guess}."


def _named(calls: Counter[str]) -> str:
    return " and ".join(
        _ONE.get(kind, f"a {kind}") if number == 1 else f"{NUMBERS[number]} {kind}s"
        for kind, number in calls.items()
    )
