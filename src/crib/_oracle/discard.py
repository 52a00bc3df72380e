"""The discard oracle."""

from __future__ import annotations

from crib import _core
from crib._cards import PACK, give_suits, lacks_suits, mask_of, read_typed, text_of
from crib._checks import check_flag
from crib._hard_model import hard_model, name_or_model
from crib._oracle.query import SAMPLES, Query
from crib._oracle.ranking import THROW_MARGIN, chance_fields, new_option
from crib._oracle.results import Advice

TYPE_CHECKING = False
if TYPE_CHECKING:
    from crib._cards import CardsLike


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
) -> Advice:
    """Ranks the 15 throws by the mean of hand plus crib, or of hand minus crib as pone.

    With `scores=(mine, theirs)` it ranks them by the chance of winning, or with
    `goal="game_points"` by those. `explain=True` adds the parts of each figure, and a reason.
    """
    typed = read_typed(hand, "a hand to throw from", 6)
    deals = check_flag("dealer", dealer)
    query = Query(samples, exact, seed, opponent, scores, target, goal, explain)
    if lacks_suits(typed):
        # Sorted, so that the order of typing does not change the suits assumed.
        cards = give_suits(sorted(typed, key=lambda card: card[0]))
        query.notes.append(f"Suits were left out, so this assumes {text_of(sorted(cards))}.")
    else:
        cards = give_suits(typed)
    mask = mask_of(cards)
    model = name_or_model(query.opponent)
    rows = _core.throw_figures(PACK, mask, deals, model, query.seed, query.samples)
    options = [new_option(*row) for row in rows]
    if query.asks_hard:
        judged = hard_model().throw_chances(mask, deals, *query.standing)
        for option, (share, pegging, outcome) in zip(options, judged, strict=True):
            option["share"] = share
            if query.scores is not None:
                option.update(chance_fields(*outcome), pegging=pegging)
    if query.explain:
        from crib._oracle.explaining import explain_throws

        explain_throws(options, cards, deals, query)
    return query.advice(options, THROW_MARGIN)
