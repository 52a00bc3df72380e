"""The oracle at the table."""

from collections.abc import Sequence

import crib
from crib._records.record import Record
from crib.cli import ME
from crib.cli.advice import advice_lines, why_lines
from crib.cli.game.screen import PANEL_MARGIN, Screen


def consult(record: Record, *, explain: bool = False) -> crib.Advice:
    """Advice from the person's view. Asking twice gives the same, so `auto` follows the panel."""
    view = record.game.view(ME)
    seed = (100 * sum(view.hand) + len(record.game.events)) % 10_000
    # Against medium the points are medium's. The order is always that of the tutor and the review.
    model = "medium" if record.opponent == "medium" else "person"
    return crib.advise(view, opponent=model, seed=seed, explain=explain)


def why(screen: Screen, record: Record, chosen: Sequence[crib.Card] = ()) -> None:
    """Explains the oracle's choice, beside the cards chosen or else the next best."""
    advice, width = consult(record, explain=True), screen.width - PANEL_MARGIN
    screen.panel("Why", why_lines(advice, width=width, chosen=chosen, dress=screen.dress))


def show_panel(screen: Screen, record: Record, most: int | None) -> None:
    lines = advice_lines(
        consult(record),
        dealer=record.game.dealer == ME,
        width=screen.width - PANEL_MARGIN,
        symbols=screen.symbols,
        most=most,
        dress=screen.dress,
    )
    screen.panel("Oracle", lines)
