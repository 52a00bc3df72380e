"""The pegging oracle."""

from __future__ import annotations

from crib import _core
from crib._checks import check_flag
from crib._errors import CardError
from crib._hard_model import hard_model
from crib._oracle.position import read_position
from crib._oracle.query import BELIEVED, SAMPLES, Query
from crib._oracle.ranking import ranked
from crib._oracle.results import Advice, Option, all_fields

TYPE_CHECKING = False
if TYPE_CHECKING:
    from crib._cards import CardLike, CardsLike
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
    effort: str = "normal",
    seconds: float | None = None,
) -> Advice:
    """Ranks the legal cards by the mean of my pegging minus the opponent's, to the end of the play.

    `hand` is the four kept, laid or not, and `played` every card laid this deal, in order.
    A throw or a starter that is left out counts as unseen.
    With `scores=(mine, theirs)`, as they stand now, it ranks them by the chance of winning, or with
    `goal="game_points"` by those. `effort` and `seconds` bound the search for the chances.
    `explain=True` adds the parts of each figure, and a reason.
    """
    query = Query(samples, exact, seed, opponent, scores, target, goal, explain, effort, seconds)
    positions, query.notes = read_position(
        hand, threw, starter, played, check_flag("dealer", dealer), may_lack=True
    )
    position, pegging, holdings = positions[0], None, None
    if query.scores is not None and not position.has_starter:
        raise CardError(
            "the chance of winning depends on the starter: give it, or leave out the scores"
        )
    fitted = position.fitted(query.opponent)
    if not fitted:
        query.notes.append("No hand fits medium's play so far, so the opponent is unknown.")
        query.opponent = "unknown"
        fitted = position.fitted(query.opponent)
    if query.opponent in BELIEVED:
        query.samples = 0  # the search weighs every deal
        pegging = _core.lay_pegging(hard_model(), query.opponent, position)
        figures = position.exact_figures([mine - theirs for mine, theirs in pegging])
    else:
        figures = position.lay_figures(query.opponent, query.seed, query.samples)
    if query.is_plain:
        return query.advice(figures.options_as(Option), fitted, position.count)
    options, values = all_fields(figures), []
    if query.is_evaluated:
        add_lay_policy(options, positions, query)
    if query.scores is not None:
        from crib._oracle.chances import lay_values

        values = lay_values(query, positions)
    if query.explain:
        from crib._oracle.explaining import explain_lays

        holdings = explain_lays(options, values, positions, pegging, query)
    is_solved = values and query.effort == "deep"
    unsolved = round(values[0].exploitability, 5) if is_solved else None
    return query.advice(ranked(query, options, values), fitted, position.count, holdings, unsolved)


def add_lay_policy(options: list[Fields], positions: list[_core.Position], query: Query) -> None:
    ranks = [option["cards"][0].rank for option in options]
    found = {one: _core.lay_shares(hard_model(), one, query.standing) for one in set(positions)}
    for place, option in enumerate(options):
        alike = ranks.count(ranks[place])
        share = sum(found[one][place] for one in positions) / len(positions)
        option["share"] = round(share / alike, 5)
