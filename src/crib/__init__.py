"""A cribbage engine. The names in `__all__`, and `envs`, are the whole public interface."""

from importlib import import_module
from types import FunctionType
from typing import TYPE_CHECKING

from crib import _moved, _result
from crib._version import __version__ as __version__

# The public names by module. Each is loaded on first use, to keep start-up quick.
_PUBLIC = {
    "_arrays": ["score_many"],
    "_cards": ["Card"],
    "_errors": ["CardError", "CribError", "IllegalMoveError"],
    "_game.deal": ["Deal"],
    "_game.game": ["Game", "Phase"],
    "_game.view": ["Step", "View"],
    "_match.program": ["Program"],
    "_match.results": [
        "Errors",
        "Losses",
        "MatchResult",
        "Mistake",
        "Points",
        "Rating",
        "RoundRobin",
        "Side",
    ],
    "_match.runner": ["match", "replay", "round_robin"],
    "_oracle.advising": ["advise", "advise_discard", "advise_play"],
    "_oracle.batch": ["advise_discard_many", "advise_many", "judge_many"],
    "_oracle.chances": ["odds"],
    "_oracle.results": ["Advice", "Against", "Option", "Reply", "Starter"],
    "_players": ["BuiltinPlayer", "Player", "player"],
    "_records.reader": ["read_record"],
    "_records.record": ["write_record"],
    "_review": ["review"],
    "_review.results": ["Account", "DealReview", "Decision", "Review"],
    "_scoring": ["Call", "Count", "count", "score"],
    "_stepping": ["Games"],
}

_moved.stand_in_for_old_modules()

if TYPE_CHECKING:
    from crib import envs as envs
    from crib import events as events
    from crib._arrays import score_many as score_many
    from crib._cards import Card as Card
    from crib._errors import CardError as CardError
    from crib._errors import CribError as CribError
    from crib._errors import IllegalMoveError as IllegalMoveError
    from crib._game.deal import Deal as Deal
    from crib._game.game import Game as Game
    from crib._game.game import Phase as Phase
    from crib._game.view import Step as Step
    from crib._game.view import View as View
    from crib._match.program import Program as Program
    from crib._match.results import Errors as Errors
    from crib._match.results import Losses as Losses
    from crib._match.results import MatchResult as MatchResult
    from crib._match.results import Mistake as Mistake
    from crib._match.results import Points as Points
    from crib._match.results import Rating as Rating
    from crib._match.results import RoundRobin as RoundRobin
    from crib._match.results import Side as Side
    from crib._match.runner import match as match
    from crib._match.runner import replay as replay
    from crib._match.runner import round_robin as round_robin
    from crib._oracle.advising import advise as advise
    from crib._oracle.advising import advise_discard as advise_discard
    from crib._oracle.advising import advise_play as advise_play
    from crib._oracle.batch import advise_discard_many as advise_discard_many
    from crib._oracle.batch import advise_many as advise_many
    from crib._oracle.batch import judge_many as judge_many
    from crib._oracle.chances import odds as odds
    from crib._oracle.results import Advice as Advice
    from crib._oracle.results import Against as Against
    from crib._oracle.results import Option as Option
    from crib._oracle.results import Reply as Reply
    from crib._oracle.results import Starter as Starter
    from crib._players import BuiltinPlayer as BuiltinPlayer
    from crib._players import Player as Player
    from crib._players import player as player
    from crib._records.reader import read_record as read_record
    from crib._records.record import write_record as write_record
    from crib._review import review as review
    from crib._review.results import Account as Account
    from crib._review.results import DealReview as DealReview
    from crib._review.results import Decision as Decision
    from crib._review.results import Review as Review
    from crib._scoring import Call as Call
    from crib._scoring import Count as Count
    from crib._scoring import count as count
    from crib._scoring import score as score
    from crib._stepping import Games as Games
else:
    __all__ = sorted(["events", *(name for names in _PUBLIC.values() for name in names)])

    def __getattr__(name: str) -> object:
        if name in ("envs", "events"):
            return import_module(f"crib.{name}")
        for module, names in _PUBLIC.items():
            if name in names:
                found = globals()[name] = getattr(import_module(f"crib.{module}"), name)
                return _result.public(found) if isinstance(found, FunctionType) else found
        raise AttributeError(f"module 'crib' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
