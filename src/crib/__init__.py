"""A cribbage engine. The names in `__all__` are the whole public interface."""

__version__ = "1.0.0"

from crib._cards import Card
from crib._discard import advise_discard
from crib._errors import CardError, CribError, IllegalMoveError
from crib._hard import odds
from crib._pegging import advise_play
from crib._results import Advice, Call, Count, Option
from crib._scoring import count, score

TYPE_CHECKING = False
if TYPE_CHECKING:
    from crib import events
    from crib._batch import advise_discard_many, score_many
    from crib._game import Deal, Game
    from crib._match import match
    from crib._match_results import MatchResult
    from crib._players import Player, View, player
    from crib._review import Review, review

# Loaded on first use, to keep `import crib` quick.
_LAZY = {
    "Deal": "_game",
    "Game": "_game",
    "MatchResult": "_match_results",
    "Player": "_players",
    "Review": "_review",
    "View": "_players",
    "advise_discard_many": "_batch",
    "events": "events",
    "match": "_match",
    "player": "_players",
    "review": "_review",
    "score_many": "_batch",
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
    "review",
    "score",
    "score_many",
]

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
