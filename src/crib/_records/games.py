"""Saves and loads a bare `Game`."""

from __future__ import annotations

from crib._errors import CribError, shown
from crib._game.game import Game
from crib._records import reader, writer
from crib._records.record import Record


def write_record(game: Game) -> str:
    """Any game, finished or not, as text. Seat 0 is `me`. It shows every card, hidden ones too."""
    if not isinstance(game, Game):
        raise CribError(f"a record is written from a crib.Game, not {shown(game)}")
    return writer.write_record(Record(game, "Player", "Opponent"))


def read_record(text: str | bytes) -> Game:
    """The game that a record describes, ready to go on. An error gives the line and the cause."""
    if not isinstance(text, str | bytes):
        raise CribError(f"a record is read from text or bytes, not {shown(text)}")
    return reader.read_record(text).game
