"""The pegging oracle."""

from __future__ import annotations

from crib._checks import check_flag
from crib._hard_model import hard_model
from crib._oracle.position import read_position
from crib._oracle.query import SAMPLES, Query, tidy_chance
from crib._oracle.results import Advice

TYPE_CHECKING = False
if TYPE_CHECKING:
    from crib._cards import CardLike, CardsLike


def advise_play(
    hand: CardsLike,
    *,
    threw: CardsLike,
    starter: CardLike,
    played: CardsLike = (),
    dealer: bool,
    samples: int | None = SAMPLES,
    exact: bool = False,
    seed: int | None = None,
    opponent: str = "medium",
    scores: tuple[int, int] | None = None,
    target: int = 121,
) -> Advice:
    """Ranks the legal cards by the mean of my pegging minus the opponent's, to the end of the play.

    `hand` is the four kept, laid or not, and `played` every card laid this deal, in order.
    With `scores=(mine, theirs)`, as they stand now, it ranks them by the chance of winning.
    """
    query = Query(samples, exact, seed, opponent, scores, target)
    positions, query.notes = read_position(
        hand, threw, starter, played, check_flag("dealer", dealer)
    )
    position = positions[0]
    fitted = position.fitted(query.opponent)
    if not fitted:
        query.notes.append("No hand fits medium's play so far, so the opponent is unknown.")
        query.opponent = "unknown"
        fitted = position.fitted(query.opponent)
    if query.opponent == "hard":
        query.samples = 0  # its search weighs every deal
        rows = [(mean, 0.0) for mean in hard_model().searched(position, False, 0, 0, query.target)]
    else:
        rows = position.lay_figures(query.opponent, query.seed, query.samples)
    wins: list[float | None] = [None] * len(rows)
    if query.scores is not None:
        each = [hard_model().searched(one, True, *query.scores, query.target) for one in positions]
        wins[:] = [tidy_chance(sum(card) / len(each)) for card in zip(*each, strict=True)]
    return query.advice(
        [
            ((card,), mean, margin, None, None, None, win)
            for card, (mean, margin), win in zip(position.legal, rows, wins, strict=True)
        ],
        fitted,
    )
