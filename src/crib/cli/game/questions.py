"""What the game and its tutor ask a person, and how a typed line answers each."""

import re
from abc import ABC, abstractmethod

from crib import Card, CribError, View
from crib._cards import cards_like, name_of, read_typed
from crib._checks import check_integer
from crib._game.game import BEST_HAND
from crib._game.view import check_lay
from crib._notation.counts import read_calls
from crib._review.choices import Choice
from crib.cli import ME, THEM
from crib.cli.text import glued, listed, spaced

# Cards to throw or lay, or points to claim or call.
Move = tuple[Card, ...] | int
NO_MOVE: Move = ()


class Question(ABC):
    help: str
    has_oracle = False
    why_no_oracle = "The oracle does not help with counting."
    cards: tuple[Card, ...] = ()  # those already chosen, for `why` to speak of
    after_advice: Move | None = None  # the answer that seeing the oracle amounts to

    def __init__(self, view: View, opponent: str) -> None:
        self.view, self.opponent = view, opponent
        self.crib = "your crib" if view.dealer else f"{opponent}'s crib"

    def situation(self) -> list[str]:
        """What to have in view while deciding."""
        return []

    @abstractmethod
    def prompt(self) -> str: ...

    @abstractmethod
    def read(self, line: str) -> Move | None:
        """The move, or None if there is more to ask. A slip raises an error that explains it."""


class Throw(Question):
    help = "Type two cards for the crib, together or one at a time: 5h kd, or just 5 k."
    has_oracle = True
    _first: Card | None = None

    def situation(self) -> list[str]:
        return [f"Your cards: {spaced(self.view.hand, gap=2)}"]

    def prompt(self) -> str:
        if self._first is None:
            return f"Throw two to {self.crib}"
        return f"Throw {self._first} and one more to {self.crib}"

    def read(self, line: str) -> Move | None:
        if line == "undo" and self._first is not None:
            self._first = None
            return None
        typed = read_typed(line, "a throw")
        if len(typed) > 2:
            raise CribError(f"that is {len(typed)} cards, and the crib takes two")
        if self._first is not None and len(typed) == 2:
            # Two more cards are a slip, unless they repeat the one already chosen.
            again = [card for card in typed if cards_like(card, [self._first])]
            if not again:
                raise CribError(f"just one more: {self._first} is chosen (undo takes it back)")
            typed.remove(again[-1] if again[0][1] is None else again[0])
        if len(typed) == 2 and typed[0] == typed[1]:
            both = cards_like(typed[0], self.view.hand)
            if len(both) == 2:
                return tuple(both)
        # The plainer card goes first, so that it stays chosen if the other is a slip.
        for card in sorted(typed, key=lambda card: len(cards_like(card, self.view.hand)) != 1):
            chosen = self._pick(card)
            if self._first is not None:
                return self._first, chosen
            self._first = chosen
        return None

    def _pick(self, typed: tuple[int, int | None]) -> Card:
        free = [card for card in _held(typed, self.view) if card != self._first]
        if not free:
            raise CribError(f"{self._first} is already chosen")
        if len(free) > 1:
            raise CribError(f"give the suit too: {listed(free, 'or')}")
        return free[0]


class Lay(Question):
    help = "Type a card to lay: 5h, or just 5. Enter lays the only one that fits."
    has_oracle = True

    def situation(self) -> list[str]:
        view, them, held = self.view, self.opponent, self.view.opponent_cards
        state = (
            f"You {view.scores[ME]}, {them} {view.scores[THEM]}.",
            f"{them} holds {held or 'no'} card{'s' * (held != 1)}.",
            f"Starter {view.starter}, {self.crib}.",
        )
        pile = f" ({spaced(view.pile)})" if view.pile else ""
        cards = f"Count {view.count}{pile}.", f"Your cards: {spaced(view.hand, gap=2)}"
        return [spaced(map(glued, facts)) for facts in (state, cards)]

    def prompt(self) -> str:
        if len(self.view.hand) == 1:
            return "Lay your last card (Enter)"
        return "Lay the one that fits (Enter)" if len(self.view.legal) == 1 else "Lay a card"

    def read(self, line: str) -> Move | None:
        typed = read_typed(line, "a lay")
        if not typed:
            return self.view.legal if len(self.view.legal) == 1 else None
        if len(typed) > 1:
            raise CribError("lay one card at a time")
        # Suits do not matter in the play, so any card of the rank will do.
        return (check_lay(_held(typed[0], self.view)[0], self.view),)


class Claim(Question):
    help = (
        "Count these four cards with the starter. Type the total, or call it: "
        "fifteen two, fifteen four and a pair is six. Nineteen means nothing."
    )

    def prompt(self) -> str:
        return "Your count"

    def read(self, line: str) -> Move | None:
        return _points(line) if line else None


class MugginsCall(Question):
    help = (
        "Type the points that the computer missed, or press Enter if it counted right. "
        "A false call gives it the points called."
    )

    def prompt(self) -> str:
        return "Muggins? Points missed, or Enter"

    def read(self, line: str) -> Move | None:
        points = re.sub(r"^(muggins|yes|y|m)\b!?( for)? ?", "", line)
        if line and not points:
            raise CribError("say how many points were missed")
        return _points(points or "0")


class Onward(Question):
    help = "Press Enter when you have read this."
    why_no_oracle = "There is no choice to advise on until you press Enter."

    def prompt(self) -> str:
        return "Enter to go on" + ", or why, or hint" * self.has_oracle

    def read(self, line: str) -> Move | None:
        if line not in ("", "n", "next", "y", "yes", "ok", "go", "go on", "enter"):
            raise CribError("press Enter to go on, or type quit to stop")
        return NO_MOVE


# By the game's phase.
QUESTIONS: dict[str, type[Question]] = {
    "discard": Throw,
    "play": Lay,
    "claim": Claim,
    "muggins": MugginsCall,
}


def _held(typed: tuple[int, int | None], view: View) -> list[Card]:
    if cards := cards_like(typed, view.hand):
        return cards
    name = "10" if name_of(typed) == "T" else name_of(typed)
    raise CribError(f"you hold no {name}: your cards are {glued(spaced(view.hand))}")


def _points(line: str) -> int:
    return check_integer("a count", sum(read_calls(line).values()), 0, BEST_HAND)


class Tutor:
    """`threshold` is in percent of the chance of winning, or its worth in game points."""

    def __init__(self, threshold: float) -> None:
        self._threshold = threshold
        self._queried: set[tuple[View, frozenset[Card]]] = set()

    def query(self, question: Question, move: Move) -> Question | None:
        """It never speaks of a count, nor twice of the same choice."""
        if isinstance(move, int) or (question.view, frozenset(move)) in self._queried:
            return None
        choice = Choice.of(question.view, move)
        if choice.cost > self._threshold / 100 + choice.margin:
            harm = f"takes {choice.cost:.1%} off your chance of winning"
        elif choice.skunk_chance > self._threshold / 100:
            harm = f"wins as often, but costs {choice.skunk_cost:.2f} game points in skunks"
        else:
            return None
        self._queried.add((question.view, frozenset(move)))
        reason = choice.reason(names_best=False)
        return SecondThoughts(question, move, f"{harm}: a {choice.grade}", reason)


class SecondThoughts(Question):
    help = "Type p to play it anyway, or t or Enter to think again."
    has_oracle = True
    after_advice = NO_MOVE

    def __init__(self, question: Question, cards: tuple[Card, ...], harm: str, reason: str) -> None:
        super().__init__(question.view, question.opponent)
        self.cards, self._harm, self._reason = cards, harm, reason

    def situation(self) -> list[str]:
        cards = glued(spaced(sorted(self.cards)))
        return [f"Tutor: {cards} {self._harm}.", self._reason]

    def prompt(self) -> str:
        return "(p)lay it anyway, (t)hink again, (o)racle"

    def read(self, line: str) -> Move | None:
        if line in ("p", "play", "play it", "play anyway", "play it anyway", "anyway"):
            return self.cards
        if line in ("", "t", "think", "think again", "again", "undo"):
            return NO_MOVE
        raise CribError("type p to play it anyway, t to think again, or o to see the oracle")
