"""Game review: what each decision cost, and how much of the result was the cards."""

from crib._checks import check_choice, check_integer, check_workers
from crib._errors import CribError, shown
from crib._game.game import Game
from crib._oracle.query import EFFORTS
from crib._records.reader import read_record
from crib._records.record import Record
from crib._review.choices import judging_threads
from crib._review.deals import balanced, review_deal
from crib._review.played import PlayedDeal, played_deals
from crib._review.results import DealReview, Review
from crib._threads import on_threads

__all__ = ["Review", "review"]

_SUMMED = ("deals", "starters", "my_errors", "their_errors")


def review(
    game: Game | str | bytes, *, seat: int = 0, effort: str = "normal", workers: int | None = None
) -> Review:
    """Reviews a game as far as it has gone, or the text of its record, from the side of that seat.

    The review itself always calls that side seat 0. `effort` is the oracle's, for each decision.
    `workers` is the number of threads, which does not change the answer.
    """
    threads = judging_threads() if workers is None else check_workers(workers)
    seat, effort = check_integer("seat", seat, 0, 1), check_choice("effort", effort, EFFORTS)
    if isinstance(game, Game):
        names = ("Opponent", "Player") if seat else ("Player", "Opponent")
        record = Record(game, names[0], names[1])
    elif isinstance(game, str | bytes):
        record = read_record(game, gaps=True)
    else:
        raise CribError(f"a review needs a crib.Game or a record's text, not {shown(game)}")
    played = [*played_deals(record, seat)]
    if not played:
        raise CribError("there is nothing to review yet: the player has not thrown")

    def reviewed(deal: PlayedDeal) -> DealReview:
        return review_deal(deal, record.comments.get(deal.number, ()), effort)

    # The last deals take longest, so they start first.
    deals = tuple(on_threads(reviewed, played[::-1], threads))[::-1]
    mistakes = [decision for deal in deals for decision in deal.decisions if decision.mistake]
    totals = {name: sum(getattr(deal.account, name) for deal in deals) for name in _SUMMED}
    return Review(
        names=(record.opponent, record.player) if seat else (record.player, record.opponent),
        target=record.game.target,
        scores=deals[-1].scores,
        account=balanced(start=deals[0].account.start, end=deals[-1].account.end, **totals),
        mistakes=tuple(sorted(mistakes, key=lambda one: (-one.cost, -one.points))),
        deals=deals,
        comments=record.comments.get(0, ()),
        notes=_notes(played, record.helped and not seat),  # any help was seat 0's
    )


def _notes(deals: list[PlayedDeal], is_helped: bool) -> tuple[str, ...]:
    notes = []
    if unplayed := [deal for deal in deals if deal.unseen.scores]:
        notes.append(
            f"Only the throw is judged in {_named(unplayed)}, where the play is left out. "
            "The starter and the pegging there count under the hidden cards."
        )
    if unjudged := [deal for deal in deals if deal.unseen.cards and (deal.laid or deal.played_out)]:
        notes.append(
            f"The opponent's throws and pegging are not judged in {_named(unjudged)}, where some "
            "of their cards are unknown. Any errors of theirs there count under the hidden cards."
        )
    if not (deals[-1].played_out or deals[-1].unseen.scores):
        notes.append(
            f"Deal {deals[-1].number} is not finished, so the account stops at the player's last "
            "throw or lay."
        )
    if is_helped:
        notes.append("This game was played with help from the oracle or the tutor.")
    return tuple(notes)


def _named(deals: list[PlayedDeal]) -> str:
    return f"deal{'s' * (len(deals) > 1)} {', '.join(str(deal.number) for deal in deals)}"
