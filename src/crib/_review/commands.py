"""Spells a decision's `command`, which Python callers get too.

No other part of the library knows the command line.
"""

from crib._cards import text_of
from crib._game.view import View
from crib.events import Shown


def advice_command(view: View, opponent: str, effort: str) -> str:
    """Asks for exact advice at the view's scores."""
    if view.starter is None:
        words = [f"discard {text_of(view.hand)} --exact"]
    else:
        words = [f"peg {text_of(view.kept)} --threw {text_of(view.threw)} --starter {view.starter}"]
        words += [f"--played {text_of(view.played)}"] * bool(view.played)
    words += ["--dealer" if view.dealer else "--pone", "--scores {}-{}".format(*view.scores)]
    words += [f"--to {view.target}"] * (view.target != 121)
    words += [f"--effort {effort}"] * (effort != "normal")
    return f"crib {' '.join(words)} --opponent {opponent}"


def score_command(shown: Shown) -> str:
    return f"crib score {text_of(shown.cards)} --starter {shown.starter}{' --crib' * shown.crib}"
