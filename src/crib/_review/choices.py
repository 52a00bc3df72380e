"""Judges a throw or a lay, from the view of the seat that makes it."""

from collections.abc import Iterator

from crib._cards import Card
from crib._checks import check_workers
from crib._game.game import Game, make_move
from crib._game.view import View
from crib._oracle.endgame_reasons import ENDGAME_POINTS
from crib._oracle.ranking import GAME_POINTS_PER_WIN, MARGINS, margin_at
from crib._oracle.reasons import points_of
from crib._oracle.results import Option
from crib._oracle.weighing import OPPONENT, Weighing
from crib._records.record import ME, Record
from crib._review.commands import advice_command
from crib._review.played import PlayedDeal, played_deals
from crib._review.reasons import choice_reason, grade_of, skunk_reason
from crib._review.results import Decision

# A loss of so many of the oracle's margins is more than its own error can explain.
CLEAR = 3


class Choice:
    """The cards that a seat has picked, beside the oracle's."""

    def __init__(self, weighing: Weighing, cards: tuple[Card, ...]) -> None:
        self._weighing = weighing
        self.view = view = weighing.view
        self.kind = "discard" if view.starter is None else "play"
        self.best, self.chosen = weighing.options[0], weighing.option(cards)
        self.before = self.best.win or 0.0
        most = max(option.win or 0.0 for option in weighing.options)  # game points may pass it over
        self.margin = margin_at(self.kind, view.target - max(view.scores), most)
        lost = 0.0 if self.chosen.tied else self.before - (self.chosen.win or 0)
        self.cost = round(max(0.0, lost), 6)
        # Where the chance of winning ties, a choice can still give a skunk away.
        self.skunk_cost = 0.0
        if not self.chosen.tied and self.cost <= max(self.margin, *MARGINS.values()):
            self.skunk_cost = round(max(0.0, _skunks(self.best) - _skunks(self.chosen)), 6)

    @property
    def skunk_chance(self) -> float:
        """The chance of winning that is worth as many game points as the skunks lost."""
        return self.skunk_cost / GAME_POINTS_PER_WIN

    @property
    def is_clearly_wrong(self) -> bool:
        view = self.view
        # In an endgame a lay's lead is as uncertain as a throw's, which has the wider margin.
        phase = "discard" if drill_of(view) == "endgame" else self.kind
        return self.cost >= CLEAR * margin_at(phase, view.target - max(view.scores), self.before)

    @property
    def grade(self) -> str:
        return grade_of(max(self.cost, self.skunk_chance))

    @property
    def command(self) -> str:
        return advice_command(self.view, OPPONENT, self._weighing.effort)

    def decision(self, deal: int, seat: int) -> Decision:
        view, is_mistake, points = self.view, not self.chosen.tied, 0.0
        if is_mistake:
            self._weighing.add_points()
            points = points_of(self._weighing.options[0])
            points -= points_of(self._weighing.option(self.chosen.cards))
        return Decision(
            deal=deal,
            seat=seat,
            kind=self.kind,
            scores=view.scores,
            chosen=self.chosen.cards,
            best=self.best.cards,
            mistake=is_mistake,
            cost=self.cost,
            points=round(points, 6),
            reason=self.reason() if is_mistake else None,
            command=self.command,
            grade=self.grade if is_mistake else None,
            hand=view.hand,
            count=view.count if self.kind == "play" else None,
        )

    def reason(self, *, names_best: bool = True) -> str:
        """Why it is an error, or else why the best is."""
        explained = self._weighing.explained
        if self.chosen.tied:
            return explained(self.best.cards).reason or ""
        if self.skunk_chance > self.cost:
            return skunk_reason(self.chosen, self.best)
        chosen, best = explained(self.chosen.cards), explained(self.best.cards)
        return choice_reason(self.view, chosen, best, self.cost, names_best)


def judge(game: Game, cards: tuple[Card, ...], effort: str = "normal") -> Choice:
    """The throw or the lay that the seat on turn is about to make."""
    return Choice(Weighing(game.view(game.turn or 0), effort), cards)


def _skunks(option: Option) -> float:
    return (option.skunk or 0) - (option.skunked or 0)


def drill_of(view: View) -> str:
    """The kind of drill that would ask this."""
    if view.target - max(view.scores) <= ENDGAME_POINTS:
        return "endgame"
    return "throw" if view.starter is None else "lay"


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
