"""The public questions. Each reads its cards into a view, and its options into a query."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from crib._cards import CardLike, CardsLike
from crib._checks import check_dealer, check_scores, check_target
from crib._game.view import View, read_lay, read_throw, view_to_move
from crib._oracle.advising import consult
from crib._oracle.query import EFFORT, GOAL, OPPONENT, read_query
from crib._oracle.results import Advice


def advise(view: View | Mapping[str, Any], **options: Any) -> Advice:
    """Ranks the throws or the legal cards, whichever are due, at the view's scores.

    The view may be its `as_dict()`. The options are those of `advise_discard` and `advise_play`;
    `scores=None` ranks by points.
    """
    seen = view_to_move(view)
    scores, target = options.pop("scores", seen.scores), options.pop("target", seen.target)
    if scores is not seen.scores or target is not seen.target:
        mine, theirs, target = _standing(scores, target)
        seen = replace(seen, scores=(mine, theirs), target=target)
    return consult(seen, read_query(scores is not None, **options))


def advise_discard(
    hand: CardsLike,
    dealer: bool,
    *,
    samples: int | None = None,
    exact: bool = False,
    seed: int | None = None,
    opponent: str = OPPONENT,
    scores: tuple[int, int] | None = None,
    target: int = 121,
    goal: str = GOAL,
    explain: bool = False,
    effort: str = EFFORT,
    seconds: float | None = None,
) -> Advice:
    """Ranks the 15 throws by hand, crib and pegging together.

    With `scores=(mine, theirs)` it ranks them by the chance of winning, or with
    `goal="game_points"` by those. `effort` and `seconds` bound the search for the chances.
    `explain=True` adds the parts of each figure, and a reason. `opponent="medium"` is the classic
    oracle: hand and crib alone, over 50,000 deals.
    """
    view, notes = read_throw(hand, check_dealer(dealer), _standing(scores, target))
    asked = samples, exact, seed, opponent, goal, explain, effort, seconds
    return consult(view, read_query(scores is not None, *asked), notes)


def advise_play(
    hand: CardsLike,
    *,
    threw: CardsLike | None = None,
    starter: CardLike | None = None,
    played: CardsLike = (),
    dealer: bool,
    samples: int | None = None,
    exact: bool = False,
    seed: int | None = None,
    opponent: str = OPPONENT,
    scores: tuple[int, int] | None = None,
    target: int = 121,
    goal: str = GOAL,
    explain: bool = False,
    effort: str = EFFORT,
    seconds: float | None = None,
) -> Advice:
    """Ranks the legal cards by the mean of my pegging minus the opponent's, to the end of the play.

    `hand` is the four kept, laid or not, and `played` every card laid this deal, in order.
    A throw or a starter that is left out counts as unseen. `scores` are those that stand now.
    The options are those of `advise_discard`.
    """
    seat, standing = check_dealer(dealer), _standing(scores, target)
    view, notes, variants = read_lay(hand, threw, starter, played, seat, standing)
    asked = samples, exact, seed, opponent, goal, explain, effort, seconds
    return consult(view, read_query(scores is not None, *asked), notes, variants)


def _standing(scores: object, target: object) -> tuple[int, int, int]:
    end = check_target(target)
    return (0, 0, end) if scores is None else (*check_scores(scores, end), end)
