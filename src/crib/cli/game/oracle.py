"""The oracle at the table."""

from __future__ import annotations

import crib
from crib import _core
from crib._oracle.views import advise_view
from crib._records.record import ME, Record
from crib.cli.advice import advice_lines
from crib.cli.game.screen import PANEL_MARGIN, Screen

# Easy is too erratic to model.
_MODELS = {"medium": "medium", "hard": "hard"}


def consult(record: Record) -> crib.Advice:
    """Advice from the person's view. Asking twice gives the same, so `auto` follows the panel."""
    view = record.game.view(ME)
    seed = _core.random_number(sum(view.hand), len(record.game.events)) % 10_000
    return advise_view(view, opponent=_MODELS.get(record.opponent, "unknown"), seed=seed)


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
