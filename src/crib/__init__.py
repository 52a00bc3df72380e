"""A cribbage engine. The names in `__all__`, and `envs`, are the whole public interface."""

from importlib import import_module
from typing import TYPE_CHECKING

from crib import _moved
from crib._cards import Card
from crib._errors import CardError, CribError, IllegalMoveError
from crib._game.view import Step, View
from crib._oracle.asking import advise, advise_discard, advise_play
from crib._oracle.chances import odds
from crib._oracle.results import Advice, Against, Option, Reply, Starter
from crib._scoring import Call, Count, count, score
from crib._version import __version__ as __version__

if TYPE_CHECKING:
    from crib import envs as envs
    from crib import events
    from crib._game.deal import Deal
    from crib._game.game import Game, Phase
    from crib._match.errors import Errors, Losses, Mistake
    from crib._match.program import Program
    from crib._match.results import MatchResult, Points, Rating, RoundRobin, Side
    from crib._match.runner import match, replay, round_robin
    from crib._oracle.batch import advise_discard_many, advise_many, judge_many
    from crib._players.builtin import BuiltinPlayer, player
    from crib._players.protocol import Player
    from crib._records.games import read_record, write_record
    from crib._review import Review, review
    from crib._review.results import Account, DealReview, Decision
    from crib._scoring_many import score_many
    from crib._stepping import Games

# Loaded on first use, to keep `import crib` quick.
_LAZY = {
    "Account": "_review.results",
    "BuiltinPlayer": "_players.builtin",
    "Deal": "_game.deal",
    "DealReview": "_review.results",
    "Decision": "_review.results",
    "Errors": "_match.errors",
    "Game": "_game.game",
    "Games": "_stepping",
    "Losses": "_match.errors",
    "MatchResult": "_match.results",
    "Mistake": "_match.errors",
    "Phase": "_game.game",
    "Player": "_players.protocol",
    "Points": "_match.results",
    "Program": "_match.program",
    "Rating": "_match.results",
    "Review": "_review",
    "RoundRobin": "_match.results",
    "Side": "_match.results",
    "advise_discard_many": "_oracle.batch",
    "advise_many": "_oracle.batch",
    "envs": "envs",
    "events": "events",
    "judge_many": "_oracle.batch",
    "match": "_match.runner",
    "player": "_players.builtin",
    "read_record": "_records.games",
    "replay": "_match.runner",
    "review": "_review",
    "round_robin": "_match.runner",
    "score_many": "_scoring_many",
    "write_record": "_records.games",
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
        if name not in _LAZY:
            raise AttributeError(f"module 'crib' has no attribute {name!r}")
        module = import_module(f"crib.{_LAZY[name]}")
        found = globals()[name] = module if _LAZY[name] == name else getattr(module, name)
        return found

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
