"""Saves and loads a bare `Game`."""

from crib._errors import CribError, shown
from crib._game.game import Game
from crib._records import reader, writer
from crib._records.record import Record, clean_name


def write_record(game: Game, *, names: tuple[str, str] = ("Player", "Opponent")) -> str:
    """Any game, finished or not, as text. Seat 0 is `me`. It shows every card, hidden ones too."""
    if not isinstance(game, Game):
        raise CribError(f"a record is written from a crib.Game, not {shown(game)}")
    is_pair = isinstance(names, tuple | list) and len(names) == 2
    if not is_pair or not all(isinstance(name, str) for name in names):
        raise CribError("names must be a pair of strings, such as ('Ann', 'Bo')")
    return writer.write_record(Record(game, clean_name(names[0]), clean_name(names[1])))


def read_record(text: str | bytes) -> Game:
    """The game that a record describes, ready to go on. An error gives the line and the cause."""
    if not isinstance(text, str | bytes):
        raise CribError(f"a record is read from text or bytes, not {shown(text)}")
    return reader.read_record(text).game
