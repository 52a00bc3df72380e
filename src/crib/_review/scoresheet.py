"""A deal as it was pegged, for the web page."""

from dataclasses import dataclass

from crib._records.reader import read_record
from crib._review.played import PlayedDeal, played_deals
from crib.events import Go, Laid, Scored, Shown

_SOURCES = {"heels": "his heels", "muggins": "muggins", "overclaim": "penalty"}


@dataclass
class Row:
    """A card, a go or a count. `scores` are by seat, and given where they change."""

    seat: int
    what: str
    count: int | None = None
    points: int = 0
    calls: tuple[str, ...] = ()
    scores: tuple[int, int] | None = None


def scoresheets(record: str | bytes) -> list[list[Row]]:
    """One for each deal of the record's review."""
    return [*map(_scoresheet, played_deals(read_record(record, gaps=True)))]


def _scoresheet(deal: PlayedDeal) -> list[Row]:
    """It names no card but those laid, so it shows none that a record leaves unknown."""
    rows: list[Row] = []
    for event in () if deal.unseen.starter else deal.game(len(deal.moves)).events:
        if isinstance(event, Laid):
            rows.append(Row(event.seat, str(event.card), event.count))
        elif isinstance(event, Go):
            rows.append(Row(event.seat, "go"))
        elif isinstance(event, Shown):
            rows.append(Row(event.seat, "crib" if event.crib else "hand"))
        elif isinstance(event, Scored):
            if event.source in _SOURCES or rows[-1].seat != event.seat:
                rows.append(Row(event.seat, _SOURCES.get(event.source, "pegs")))
            if event.source == "play":
                rows[-1].calls += tuple(call.kind for call in event.calls)
            rows[-1].points += event.points
            rows[-1].scores = event.scores
    return rows[:-1] if deal.unseen.ending else rows  # nothing tells what that crib made
