"""A game between a person and an opponent, and its text. docs/records.md gives the format."""

from __future__ import annotations

import datetime
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from crib._cards import LONGEST_TEXT, Card, text_of
from crib._errors import CribError, shown
from crib._game import Game
from crib._replay import deals_of, events_of
from crib.events import Claimed, Dealt, Event, Laid, Muggins, Scored, Threw, Turned

FORMAT = 1
LONGEST_NAME = 60
# The person always has seat 0.
ME, THEM = 0, 1
SEATS = ("me", "them")


@dataclass(frozen=True)
class Unseen:
    """Cards that stand in for those of the opponent's that nobody saw, and must never be shown.

    `crib` is the crib's total where the record gives one, and the stand-ins then make it.
    """

    cards: frozenset[Card] = frozenset()
    crib: int | None = None


@dataclass
class Record:
    """A game, finished or not, and who played it.

    `version` is the built-in opponent's, or None if no one version made all its moves.
    `unseen` and `comments` are by the number of the deal, with 0 for the heading.
    """

    game: Game
    player: str
    opponent: str
    version: int | None = None
    daily: datetime.date | None = None
    helped: bool = False
    unseen: dict[int, Unseen] = field(default_factory=dict)
    comments: dict[int, tuple[str, ...]] = field(default_factory=dict)


def game_score(scores: Sequence[int], target: int) -> int:
    """The person's points, plus what the opponent is short of the target, plus 100 for a win."""
    return scores[ME] + target - scores[THEM] + 100 * (scores[ME] == target)


def clean_text(text: str) -> str:
    """The text on one line, with nothing in it that a terminal would act on."""
    is_short = len(text) <= LONGEST_TEXT  # composing a long row of accents takes quadratic time
    spaced = " ".join((unicodedata.normalize("NFC", text) if is_short else text).split())
    visible = (c for c in spaced if unicodedata.category(c) != "Cf")
    return "".join(c if c.isprintable() else "?" for c in visible).strip()


def clean_name(text: str) -> str:
    name = clean_text(text)
    if not 0 < len(name) <= LONGEST_NAME:
        raise CribError(f"a name must have 1 to {LONGEST_NAME} characters, not {len(name):,}")
    if "#" in name:
        raise CribError(f"the # in {shown(name)} would start a comment in a record")
    return name


def write_record(record: Record) -> str:
    game = record.game
    heading = {
        "player": record.player,
        "opponent": record.opponent,
        "version": record.version,
        "daily": record.daily,
        "seed": None if record.daily else game.seed,
        "to": game.target,
        "count": game.counting,
        "helped": "yes" if record.helped else "no",
    }
    lines = [f"crib record {FORMAT}"]
    lines += [f"{key}: {value}" for key, value in heading.items() if value is not None]
    for number, deal in enumerate(deals_of(game), 1):
        lines += ["", *_deal_lines(deal, record.unseen.get(number, Unseen()))]
    return "\n".join([*lines, "", "end", ""])


def _deal_lines(events: list[Event], unseen: Unseen) -> Iterator[str]:
    (dealt,) = events_of(Dealt, events)
    yield f"deal {dealt.number}"
    yield f"dealer: {SEATS[dealt.dealer]}"
    throws = {event.seat: event.cards for event in events_of(Threw, events)}
    for seat, hand in enumerate(dealt.hands):
        thrown = {*throws.get(seat, ())} - unseen.cards
        kept = text_of(sorted({*hand} - thrown - unseen.cards)) or "?"
        threw = f" threw {text_of(sorted(thrown))}" if thrown else ""
        yield f"{SEATS[seat]}: {kept}{threw}"
    for turned in events_of(Turned, events):
        yield f"starter: {turned.starter}"
    if laid := events_of(Laid, events):
        yield f"play: {text_of(event.card for event in laid)}"
    if unseen.crib is not None:
        yield f"crib: {unseen.crib}"
    if claims := events_of(Claimed, events):
        yield f"claims: {' '.join(str(event.points) for event in claims)}"
    if calls := events_of(Muggins, events):
        yield f"muggins: {' '.join(str(event.points) for event in calls)}"
    if scored := events_of(Scored, events):
        yield "score: {}-{}".format(*scored[-1].scores)
