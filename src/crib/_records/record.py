"""A game between a person and an opponent."""

import datetime
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, field

from crib._cards import LONGEST_TEXT
from crib._errors import CribError, replace_unprintable, shown
from crib._game.game import Game, options_of

FORMAT = 2
LONGEST_NAME = 60
# The person always has seat 0.
ME, THEM = 0, 1
SEATS = ("me", "them")


@dataclass
class Record:
    """A game, finished or not, and who played it.

    `version` is the built-in opponent's, or None if no one version made all its moves.
    `comments` are by the number of the deal, with 0 for the heading.
    """

    game: Game
    player: str
    opponent: str
    version: int | None = None
    daily: datetime.date | None = None
    helped: bool = False
    comments: dict[int, tuple[str, ...]] = field(default_factory=dict)

    @property
    def start(self) -> tuple[int, int]:
        mine, theirs = options_of(self.game)["scores"]
        return mine, theirs

    @property
    def is_dealer_chosen(self) -> bool:
        """Or else the players cut for the first deal."""
        return options_of(self.game)["dealer"] is not None


def game_score(scores: Sequence[int], target: int) -> int:
    """The person's points, plus what the opponent is short of the target, plus 100 for a win."""
    return scores[ME] + target - scores[THEM] + 100 * (scores[ME] == target)


def clean_text(text: str) -> str:
    """The text on one line, with nothing in it that a terminal would act on."""
    spaced = " ".join(text.split())
    visible = " ".join(replace_unprintable(spaced, _stand_in).split())
    is_short = len(text) <= LONGEST_TEXT  # composing a long row of accents takes quadratic time
    return unicodedata.normalize("NFC", visible) if is_short else visible


def _stand_in(character: str) -> str:
    return "" if unicodedata.category(character) == "Cf" else "?"


def clean_name(text: str) -> str:
    name = clean_text(text)
    if not 0 < len(name) <= LONGEST_NAME:
        raise CribError(f"a name must have 1 to {LONGEST_NAME} characters, not {len(name):,}")
    if "#" in name:
        raise CribError(f"the # in {shown(name)} would start a comment in a record")
    return name
