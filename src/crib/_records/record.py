"""A game between a person and an opponent, and how it is written as text."""

import datetime
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, field

from crib._cards import LONGEST_TEXT, text_of
from crib._errors import CribError, replace_unprintable, shown
from crib._game.deal import DealRecord
from crib._game.game import Game, deal_records, options_of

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


def write_record(game: Game, *, names: tuple[str, str] = ("Player", "Opponent")) -> str:
    """Any game, finished or not, as text. Seat 0 is `me`. It shows every card, hidden ones too."""
    if not isinstance(game, Game):
        raise CribError(f"a record is written from a crib.Game, not {shown(game)}")
    is_pair = isinstance(names, tuple | list) and len(names) == 2
    if not is_pair or not all(isinstance(name, str) for name in names):
        raise CribError("names must be a pair of strings, such as ('Ann', 'Bo')")
    return as_text(Record(game, clean_name(names[0]), clean_name(names[1])))


def as_text(record: Record) -> str:
    game = record.game
    played = deal_records(game)
    deals = [_deal(deal, is_seeded=game.seed is not None) for deal in played]
    given = options_of(game)["deals"] if game.winner is None else ()
    deals += [
        {"me": text_of(deal.hands[0]), "them": text_of(deal.hands[1]), "starter": deal.starter}
        for deal in (given or ())[len(played) :]
    ]
    lines = [f"crib record {FORMAT}", *_lines(_heading(record, played))]
    for number, deal in enumerate(deals, 1):
        lines += ["", f"deal {number}", *_lines(deal)]
    return "\n".join([*lines, "", "end", ""])


def _lines(fields: dict[str, object]) -> list[str]:
    return [f"{key}: {value}" for key, value in fields.items() if value not in (None, "")]


def _heading(record: Record, played: list[DealRecord]) -> dict[str, object]:
    game = record.game
    # The cut tells who deals first, and without a seed so does the first deal.
    is_dealer_told = played if game.seed is None else not record.is_dealer_chosen
    return {
        "player": record.player,
        "opponent": record.opponent,
        "version": record.version,
        "daily": record.daily,
        "seed": None if record.daily else game.seed,
        "dealer": None if is_dealer_told else SEATS[(played[0] if played else game).dealer],
        "start": "{}-{}".format(*record.start) if any(record.start) else None,
        "to": game.target,
        "count": game.counting,
        "strict": "yes" if game.strict else None,
        "helped": "yes" if record.helped else "no",
    }


def _deal(deal: DealRecord, *, is_seeded: bool) -> dict[str, object]:
    fields: dict[str, object] = {"dealer": SEATS[deal.dealer]}
    for key, kept, threw in zip(SEATS, deal.kept, deal.threw, strict=True):
        fields[key] = f"{text_of(kept)} threw {text_of(threw)}" if threw else text_of(kept)
    if deal.turns and deal.turns[0].seat == deal.dealer:
        fields["first"] = SEATS[deal.dealer]
    if all(deal.threw) or not is_seeded:
        fields["starter"] = deal.starter
    fields["play"] = text_of(deal.laid)
    for key, kind in (("claims", "claim"), ("muggins", "muggins")):
        fields[key] = " ".join(str(one.points) for one in deal.claims if one.kind == kind)
    if deal.after != deal.before:
        fields["score"] = "{}-{}".format(*deal.after)
    return fields
