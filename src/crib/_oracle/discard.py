"""The discard oracle."""

from __future__ import annotations

from crib import _core
from crib._cards import PACK, give_suits, lacks_suits, mask_of, read_typed, text_of
from crib._cards.parts import separate
from crib._checks import check_flag
from crib._hard_model import hard_model
from crib._oracle.query import SAMPLES, Query, thrower
from crib._oracle.ranking import ranked
from crib._oracle.results import Advice, Option, all_fields

TYPE_CHECKING = False
if TYPE_CHECKING:
    from crib._cards import CardsLike
    from crib._oracle.results import Fields


def advise_discard(
    hand: CardsLike,
    dealer: bool,
    *,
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
    """Ranks the 15 throws by the mean of hand plus crib, or of hand minus crib as pone.

    With `scores=(mine, theirs)` it ranks them by the chance of winning, or with
    `goal="game_points"` by those. `goal="points"` ranks by hand, crib and pegging together.
    `effort` and `seconds` bound the search for the chances. `explain=True` adds the parts of each
    figure, and a reason.
    """
    deals = check_flag("dealer", dealer)
    mask, notes = _read_six(hand, deals)
    query = Query(samples, exact, seed, opponent, scores, target, goal, explain, effort, seconds)
    query.notes = notes
    asked = mask, deals, thrower(query.opponent), query.seed, query.samples
    figures = _core.throw_figures(PACK, *asked)
    if query.is_plain:
        return query.advice(figures.options_as(Option))
    options, values = all_fields(figures), []
    if query.is_evaluated or query.goal == "points":
        add_throw_policy(options, mask, deals, query)
    if query.explain:
        from crib._oracle import explaining

        weights, cribs = _core.cribs_by_starter(*asked)  # before the search, which has the deadline
    if query.scores is not None:
        from crib._oracle.chances import throw_values

        values = throw_values(query, mask, deals)
    for place, option in enumerate(options) if query.explain else ():
        explaining.add_starters(option, mask, weights, cribs[place])
        explaining.add_throw_reason(option, values[place] if values else None, mask, deals, query)
    return query.advice(ranked(query, options, values))


def add_throw_policy(options: list[Fields], mask: int, dealer: bool, query: Query) -> None:
    known = _core.throw_shares(hard_model(), mask, dealer, query.standing)
    for option, (share, pegging) in zip(options, known, strict=True):
        option.update(share=round(share, 5), pegging=pegging)


def _read_six(hand: object, dealer: bool) -> tuple[int, list[str]]:
    """The mask of the cards, and notes on what was assumed."""
    if mask := _core.plain_six(hand):
        return mask, []
    typed = read_typed(separate(hand, {"dealer": dealer}, None)["hand"], "a hand to throw from", 6)
    if not lacks_suits(typed):
        return mask_of(give_suits(typed)), []
    # Sorted, so that the order of typing does not change the suits assumed.
    cards = give_suits(sorted(typed, key=lambda card: card[0]))
    return mask_of(cards), [f"Suits were left out, so this assumes {text_of(sorted(cards))}."]
