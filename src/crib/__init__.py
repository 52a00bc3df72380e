"""A cribbage engine. The names in `__all__`, and `envs`, are the whole public interface."""

from importlib import import_module
from inspect import isfunction
from typing import TYPE_CHECKING

from crib import _moved, _result
from crib._cards import Card
from crib._errors import CardError, CribError, IllegalMoveError
from crib._version import __version__ as __version__

if TYPE_CHECKING:
    from crib import envs as envs
    from crib import events
    from crib._arrays import score_many
    from crib._game.deal import Deal
    from crib._game.game import Game, Phase
    from crib._game.view import Step, View
    from crib._match.errors import Errors, Losses, Mistake
    from crib._match.program import Program
    from crib._match.results import MatchResult, Points, Rating, RoundRobin, Side
    from crib._match.runner import match, replay, round_robin
    from crib._oracle.advising import advise, advise_discard, advise_play
    from crib._oracle.batch import advise_discard_many, advise_many, judge_many
    from crib._oracle.chances import odds
    from crib._oracle.results import Advice, Against, Option, Reply, Starter
    from crib._players.builtin import BuiltinPlayer, Player, player
    from crib._records.games import read_record, write_record
    from crib._review import Review, review
    from crib._review.results import Account, DealReview, Decision
    from crib._scoring import Call, Count, count, score
    from crib._stepping import Games

# The same names by module. Each is loaded on first use, to keep `import crib` quick.
_LAZY = {
    "_arrays": ["score_many"],
    "_game.deal": ["Deal"],
    "_game.game": ["Game", "Phase"],
    "_game.view": ["Step", "View"],
    "_match.errors": ["Errors", "Losses", "Mistake"],
    "_match.program": ["Program"],
    "_match.results": ["MatchResult", "Points", "Rating", "RoundRobin", "Side"],
    "_match.runner": ["match", "replay", "round_robin"],
    "_oracle.advising": ["advise", "advise_discard", "advise_play"],
    "_oracle.batch": ["advise_discard_many", "advise_many", "judge_many"],
    "_oracle.chances": ["odds"],
    "_oracle.results": ["Advice", "Against", "Option", "Reply", "Starter"],
    "_players.builtin": ["BuiltinPlayer", "Player", "player"],
    "_records.games": ["read_record", "write_record"],
    "_review": ["Review", "review"],
    "_review.results": ["Account", "DealReview", "Decision"],
    "_scoring": ["Call", "Count", "count", "score"],
    "_stepping": ["Games"],
}

__all__ = [
    "Account",
    "Advice",
    "Against",
    "BuiltinPlayer",
    "Call",
    "Card",
    "CardError",
    "Count",
    "CribError",
    "Deal",
    "DealReview",
    "Decision",
    "Errors",
    "Game",
    "Games",
    "IllegalMoveError",
    "Losses",
    "MatchResult",
    "Mistake",
    "Option",
    "Phase",
    "Player",
    "Points",
    "Program",
    "Rating",
    "Reply",
    "Review",
    "RoundRobin",
    "Side",
    "Starter",
    "Step",
    "View",
    "advise",
    "advise_discard",
    "advise_discard_many",
    "advise_many",
    "advise_play",
    "count",
    "events",
    "judge_many",
    "match",
    "odds",
    "player",
    "read_record",
    "replay",
    "review",
    "round_robin",
    "score",
    "score_many",
    "write_record",
]

_moved.stand_in_for_old_modules()

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name in ("envs", "events"):
            return import_module(f"crib.{name}")
        for module, names in _LAZY.items():
            if name in names:
                found = globals()[name] = getattr(import_module(f"crib.{module}"), name)
                return _result.public(found) if isfunction(found) else found
        raise AttributeError(f"module 'crib' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
