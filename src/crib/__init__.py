"""A cribbage engine. The names in `__all__` are the whole public interface."""

__version__ = "1.0.0"

from crib import _old_names
from crib._cards import Card
from crib._errors import CardError, CribError, IllegalMoveError
from crib._oracle.discard import advise_discard
from crib._oracle.pegging import advise_play
from crib._oracle.results import Advice, Option
from crib._scoring import Call, Count, count, score

TYPE_CHECKING = False
if TYPE_CHECKING:
    from crib import events
    from crib._game.deal import Deal
    from crib._game.game import Game
    from crib._game.view import View
    from crib._match.results import MatchResult
    from crib._match.runner import match
    from crib._oracle.batch import advise_discard_many, score_many
    from crib._oracle.odds import odds
    from crib._players.builtin import player
    from crib._players.protocol import Player
    from crib._records.games import read_record, write_record
    from crib._review import Review, review

# Loaded on first use, to keep `import crib` quick.
_LAZY = {
    "Deal": "_game.deal",
    "Game": "_game.game",
    "MatchResult": "_match.results",
    "Player": "_players.protocol",
    "Review": "_review",
    "View": "_game.view",
    "advise_discard_many": "_oracle.batch",
    "events": "events",
    "match": "_match.runner",
    "odds": "_oracle.odds",
    "player": "_players.builtin",
    "read_record": "_records.games",
    "review": "_review",
    "score_many": "_oracle.batch",
    "write_record": "_records.games",
}

__all__ = [
    "Advice",
    "Call",
    "Card",
    "CardError",
    "Count",
    "CribError",
    "Deal",
    "Game",
    "IllegalMoveError",
    "MatchResult",
    "Option",
    "Player",
    "Review",
    "View",
    "advise_discard",
    "advise_discard_many",
    "advise_play",
    "count",
    "events",
    "match",
    "odds",
    "player",
    "read_record",
    "review",
    "score",
    "score_many",
    "write_record",
]

_old_names.stand_in_for_old_modules()

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name not in _LAZY:
            raise AttributeError(f"module 'crib' has no attribute {name!r}")
        from importlib import import_module

        module = import_module(f"crib.{_LAZY[name]}")
        found = globals()[name] = module if _LAZY[name] == name else getattr(module, name)
        return found

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
