"""Game review: what each decision cost, and how much of the result was the cards."""

from __future__ import annotations

from crib._checks import check_choice, check_integer
from crib._errors import CribError, shown
from crib._game.game import Game
from crib._game.history import deals_of
from crib._oracle.query import EFFORTS
from crib._records.reader import read_record
from crib._records.record import Record
from crib._review.choices import judging_threads
from crib._review.deals import balanced, review_deal
from crib._review.played import PlayedDeal, played_deals
from crib._review.results import DealReview, Review
from crib._review.seats import with_seats_swapped
from crib._threads import on_threads

__all__ = ["Review", "review", "review_record"]

_SUMMED = ("deals", "starters", "my_errors", "their_errors")


def review(game: Game | str | bytes, *, seat: int = 0, effort: str = "normal") -> Review:
    """Reviews a finished game, or the text of its record, from the side of that seat.

    The review itself always calls that side seat 0. `effort` is the oracle's, for each decision.
    """
    seat = check_integer("seat", seat, 0, 1)
    if isinstance(game, Game):
        names = ("Opponent", "Player") if seat else ("Player", "Opponent")
        record = Record(game, names[0], names[1])
    elif isinstance(game, str | bytes):
        record = read_record(game)
    else:
        raise CribError(f"a review needs a crib.Game or a record's text, not {shown(game)}")
    _check_finished(record.game)
    return review_record(with_seats_swapped(record) if seat else record, effort)


def review_record(record: Record, effort: str = "normal") -> Review:
    game, effort = record.game, check_choice("effort", effort, EFFORTS)
    _check_finished(game)

    def reviewed(deal: PlayedDeal) -> DealReview:
        return review_deal(deal, record.comments.get(deal.number, ()), effort)

    # The last deals take longest, so they start first.
    latest_first = [*played_deals(record)][::-1]
    deals = tuple(on_threads(reviewed, latest_first, judging_threads()))[::-1]
    mistakes = [decision for deal in deals for decision in deal.decisions if decision.mistake]
    totals = {name: sum(getattr(deal.account, name) for deal in deals) for name in _SUMMED}
    return Review(
        names=(record.player, record.opponent),
        target=game.target,
        scores=game.scores,
        account=balanced(start=deals[0].account.start, end=deals[-1].account.end, **totals),
        mistakes=tuple(sorted(mistakes, key=lambda one: (-one.cost, -one.points))),
        deals=deals,
        comments=record.comments.get(0, ()),
        notes=_notes(record, deals),
    )


def _check_finished(game: Game) -> None:
    if game.winner is None:
        raise CribError(
            "the game is not finished: it stops in deal {} at {}-{} of {}, awaiting a {}".format(
                len(deals_of(game.events)) or 1, *game.scores, game.target, game.phase
            )
        )


def _notes(record: Record, deals: tuple[DealReview, ...]) -> tuple[str, ...]:
    notes = []
    if unjudged := [str(deal.number) for deal in deals if not deal.judged]:
        where = f"deal{'s' * (len(unjudged) > 1)} {', '.join(unjudged)}"
        notes.append(
            f"The opponent's throws and pegging are not judged in {where}, where some of their "
            "cards are unknown. Any errors of theirs there count under the hidden cards."
        )
    if record.helped:
        notes.append("This game was played with help from the oracle or the tutor.")
    return tuple(notes)
