"""Judges a throw or a lay, from the view of the seat that makes it."""

from __future__ import annotations

from collections.abc import Iterator

from crib._cards import Card
from crib._checks import check_workers
from crib._game.game import Game, make_move
from crib._game.view import View
from crib._oracle.ranking import GAME_POINTS_PER_WIN, MARGINS, margin_at
from crib._oracle.reasons import points_of
from crib._oracle.results import Option
from crib._oracle.views import advise_view
from crib._records.record import ME, Record
from crib._review.commands import advice_command
from crib._review.played import PlayedDeal, played_deals
from crib._review.reasons import choice_reason, grade_of, skunk_reason
from crib._review.results import Decision

# Nobody is blamed for failing to read hard's mind.
JUDGED_AGAINST = "person"


def judge(view: View, *, with_points: bool = True, **options: object) -> tuple[Option, ...]:
    """The options as the review, the tutor, the drills and a match's errors rank them.

    Points against a person are slow to find. Without them, the chances are the same.
    """
    opponent = JUDGED_AGAINST if with_points else "unknown"
    return advise_view(view, opponent=opponent, exact=True, **options).options


class Choice:
    """The cards that the seat on turn has picked, beside the oracle's."""

    def __init__(
        self, game: Game, cards: tuple[Card, ...], effort: str = "normal", with_points: bool = True
    ) -> None:
        self._kind, self._seat = game.phase, game.turn or 0
        self._view, self._effort = game.view(self._seat), effort
        options = judge(self._view, with_points=with_points, effort=effort)
        self._best = options[0]
        self._chosen = next(option for option in options if {*option.cards} == {*cards})
        self.before = self._best.win or 0.0
        most = max(option.win or 0.0 for option in options)  # game points may pass it over
        self.margin = margin_at(self._kind, game.target - max(game.scores), most)
        lost = 0.0 if self._chosen.tied else self.before - (self._chosen.win or 0)
        self.cost = round(max(0.0, lost), 6)
        # Where the chance of winning ties, a choice can still give a skunk away.
        self.skunk_cost = 0.0
        if not self._chosen.tied and self.cost <= max(self.margin, *MARGINS.values()):
            self.skunk_cost = round(max(0.0, _skunks(self._best) - _skunks(self._chosen)), 6)

    @property
    def grade(self) -> str:
        return grade_of(max(self.cost, self.skunk_cost / GAME_POINTS_PER_WIN))

    @property
    def best(self) -> tuple[Card, ...]:
        return self._best.cards

    @property
    def command(self) -> str:
        return advice_command(self._view, JUDGED_AGAINST, self._effort)

    def decision(self, deal: int) -> Decision:
        is_mistake = not self._chosen.tied
        return Decision(
            deal=deal,
            seat=self._seat,
            kind=self._kind,
            scores=self._view.scores,
            chosen=self._chosen.cards,
            best=self.best,
            mistake=is_mistake,
            cost=self.cost,
            points=round(points_of(self._best) - points_of(self._chosen), 6) if is_mistake else 0.0,
            reason=self.reason() if is_mistake else None,
            command=self.command,
            grade=self.grade if is_mistake else None,
        )

    def reason(self, *, names_best: bool = True) -> str:
        """Only an error is worth the time that an explanation takes."""
        if self.skunk_cost > GAME_POINTS_PER_WIN * self.cost:
            return skunk_reason(self._chosen, self._best)
        best, *others = judge(self._view, effort=self._effort, explain=True)
        chosen = next(one for one in (best, *others) if one.cards == self._chosen.cards)
        return choice_reason(self._view, chosen, best, self.cost, names_best)


def _skunks(option: Option) -> float:
    return (option.skunk or 0) - (option.skunked or 0)


def judging_threads() -> int:
    return min(check_workers(None), 4)  # few of a game's deals are dear to judge


def is_real_choice(game: Game) -> bool:
    """Whether the seat on turn is to throw, or has cards of more than one rank to lay."""
    if game.phase == "play":
        return len({card.rank for card in game.view(game.turn or 0).legal}) > 1
    return game.phase == "discard"


def own_choices(record: Record, phase: str) -> Iterator[tuple[PlayedDeal, int, tuple[Card, ...]]]:
    """The person's real choices of that phase, each with its deal and its place among the moves."""
    for deal in played_deals(record):
        game = deal.game()
        for place, move in enumerate(deal.moves):
            if isinstance(move, int):
                break
            if (game.turn, game.phase) == (ME, phase) and is_real_choice(game):
                yield deal, place, move
            make_move(game, move)
