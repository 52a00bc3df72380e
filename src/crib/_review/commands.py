"""Spells a decision's `command`, which Python callers get too.

No other part of the library knows the command line.
"""

from crib._cards import text_of
from crib.events import Shown


def score_command(shown: Shown) -> str:
    return f"crib score {text_of(shown.cards)} --starter {shown.starter}{' --crib' * shown.crib}"
