"""The pegging oracle."""

from __future__ import annotations

from crib._checks import check_flag
from crib._errors import CardError
from crib._hard_model import hard_model
from crib._oracle.position import read_position
from crib._oracle.query import FAR_OFF, SAMPLES, Query
from crib._oracle.ranking import chance_fields
from crib._oracle.results import Advice, Option, all_fields

TYPE_CHECKING = False
if TYPE_CHECKING:
    from crib._cards import CardLike, CardsLike
    from crib._core import Position
    from crib._oracle.results import Fields


def advise_play(
    hand: CardsLike,
    *,
    threw: CardsLike | None = None,
    starter: CardLike | None = None,
    played: CardsLike = (),
    dealer: bool,
    samples: int | None = SAMPLES,
    exact: bool = False,
    seed: int | None = None,
    opponent: str = "medium",
    scores: tuple[int, int] | None = None,
    target: int = 121,
    goal: str = "win",
    explain: bool = False,
) -> Advice:
    """Ranks the legal cards by the mean of my pegging minus the opponent's, to the end of the play.

    `hand` is the four kept, laid or not, and `played` every card laid this deal, in order.
    A throw or a starter that is left out counts as unseen.
    With `scores=(mine, theirs)`, as they stand now, it ranks them by the chance of winning, or with
    `goal="game_points"` by those. `explain=True` adds the parts of each figure, and a reason.
    """
    query = Query(samples, exact, seed, opponent, scores, target, goal, explain)
    positions, query.notes = read_position(
        hand, threw, starter, played, check_flag("dealer", dealer), may_lack=True
    )
    position, searched, holdings = positions[0], None, None
    if query.scores is not None and not position.has_starter:
        raise CardError(
            "the chance of winning depends on the starter: give it, or leave out the scores"
        )
    fitted = position.fitted(query.opponent)
    if not fitted:
        query.notes.append("No hand fits medium's play so far, so the opponent is unknown.")
        query.opponent = "unknown"
        fitted = position.fitted(query.opponent)
    if query.opponent == "hard":
        query.samples = 0  # its search weighs every deal
        prospects = hard_model().prospects(position, "for points", *FAR_OFF)
        searched = [(mine, theirs) for mine, theirs, _ in prospects]
        figures = position.exact_figures([mine - theirs for mine, theirs in searched])
    else:
        figures = position.lay_figures(query.opponent, query.seed, query.samples)
    if not (query.asks_hard or query.explain):
        return query.advice(figures.options_as(Option), fitted)
    options = all_fields(figures)
    if query.asks_hard:
        _ask_hard(query, positions, options)
    if query.explain:
        from crib._oracle.explaining import explain_lays

        holdings = explain_lays(options, position, query, searched)
    return query.advice(query.ranked(figures, options, "play"), fitted, holdings)


def _ask_hard(query: Query, positions: list[Position], options: list[Fields]) -> None:
    """Where a suit that was left out matters, the figures are the mean over the positions."""
    model, ranks = hard_model(), [option["cards"][0].rank for option in options]
    shares = [model.lay_shares(position, *query.standing) for position in positions]
    for place, option in enumerate(options):
        alike = ranks.count(ranks[place])
        option["share"] = round(sum(row[place] for row in shares) / len(shares) / alike, 5)
    if query.scores is not None:
        kinds = set(positions)
        found = {one: model.prospects(one, "as hard", *query.standing, len(kinds)) for one in kinds}
        prospects = [found[one] for one in positions]
        for place, option in enumerate(options):
            parts = zip(*(row[place][2] for row in prospects), strict=True)
            option.update(chance_fields(*(sum(part) / len(prospects) for part in parts)))
