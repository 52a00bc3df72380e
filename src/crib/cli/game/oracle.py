"""The oracle at the table."""

from collections.abc import Sequence

import crib
from crib._records.record import Record
from crib.cli import ME
from crib.cli.advice import advice_lines
from crib.cli.game.screen import PANEL_MARGIN, Screen
from crib.cli.why import why_lines


def consult(record: Record, *, explain: bool = False) -> crib.Advice:
    """Advice from the person's view. Asking twice gives the same, so `auto` follows the panel."""
    view = record.game.view(ME)
    seed = (100 * sum(view.hand) + len(record.game.events)) % 10_000
    # The chances are then those that the tutor and the review judge by.
    model = "medium" if record.opponent == "medium" else "person"
    return crib.advise(view, opponent=model, seed=seed, explain=explain)


def why(screen: Screen, record: Record, chosen: Sequence[crib.Card] = ()) -> None:
    """Explains the oracle's choice, beside the cards chosen or else the next best."""
    lines = why_lines(
        consult(record, explain=True),
        dealer=record.game.dealer == ME,
        width=screen.width - PANEL_MARGIN,
        chosen=chosen,
        dress=screen.dress,
    )
    screen.panel("Why", lines)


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
