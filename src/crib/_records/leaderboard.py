"""Ranks one level's results of a daily game."""

from __future__ import annotations

from collections.abc import Sequence

from crib._frozen import Frozen
from crib._records.record import Record, game_score
from crib._records.verify import is_of_earlier_version


class Standing(Frozen):
    level: str
    version: int | None
    rank: int
    name: str
    game_score: int
    scores: tuple[int, int]
    helped: bool
    you: bool
    replayed: bool  # whether this release could check the computer's moves


def standings(friends: Sequence[Record], own: Record | None) -> list[Standing]:
    """Ranked within each version of the computer, the newest first. Equal scores share a rank."""
    records = [*friends, own] if own and own.game.winner is not None else [*friends]
    scores = [(record.version, _score(record)) for record in records]
    records.sort(key=lambda one: (-(one.version or 0), -_score(one), one.helped, one.player))
    return [
        Standing(
            level=record.opponent,
            version=record.version,
            rank=1 + sum(v == record.version and s > _score(record) for v, s in scores),
            name=record.player,
            game_score=_score(record),
            scores=record.game.scores,
            helped=record.helped,
            you=record is own,
            replayed=record.version is not None and not is_of_earlier_version(record),
        )
        for record in records
    ]


def _score(record: Record) -> int:
    return game_score(record.game.scores, record.game.target)
