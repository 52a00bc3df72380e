"""Ranks one level's results of a daily game."""

from collections.abc import Sequence
from dataclasses import dataclass

from crib._frozen import Frozen
from crib._notation.scores import read_scores
from crib._records.lines import read_sections
from crib._records.record import game_score
from crib._records.verify import is_earlier_version


@dataclass(frozen=True)
class Result:
    """A finished daily game."""

    name: str
    version: int | None
    scores: tuple[int, int]
    helped: bool

    @property
    def score(self) -> int:
        return game_score(self.scores, max(self.scores))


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


def entered_result(name: str, version: int, record: str) -> Result:
    """The result that a record states. It was replayed when it was entered, so it is not now."""
    _, sections = read_sections(record)
    mine, theirs, _ = read_scores(sections[-1].text("score"))
    return Result(name, version, (mine, theirs), sections[0].text("helped") == "yes")


def standings(level: str, friends: Sequence[Result], own: Result | None) -> list[Standing]:
    """Ranked within each version of the computer, the newest first. Equal scores share a rank."""
    results = [*friends, own] if own else [*friends]
    results.sort(key=lambda one: (-(one.version or 0), -one.score, one.helped, one.name))
    firsts: dict[int | None, int] = {}
    ranks: dict[tuple[int | None, int], int] = {}
    for place, one in enumerate(results):
        ranks.setdefault(
            (one.version, one.score), 1 + place - firsts.setdefault(one.version, place)
        )
    return [
        Standing(
            level=level,
            version=one.version,
            rank=ranks[one.version, one.score],
            name=one.name,
            game_score=one.score,
            scores=one.scores,
            helped=one.helped,
            you=one is own,
            replayed=one.version is not None and not is_earlier_version(level, one.version),
        )
        for one in results
    ]
