"""What the store keeps of a finished game, so that statistics need not replay it."""

# Postponed annotations would hide NotRequired from `Summary.__required_keys__`.
from typing import NotRequired, TypedDict


class Summary(TypedDict):
    """Each list of points is the person's, with an entry for each time that they were counted."""

    level: str
    daily: str | None
    helped: bool
    target: int
    scores: list[int]
    skunk: int
    hands: list[int]
    cribs: list[int]
    pegging: list[int]
    # The scores of a game that began from a chosen position.
    start: NotRequired[list[int]]
    # The chance of winning lost by each of the person's real choices.
    throw_costs: NotRequired[list[float]]
    lay_costs: NotRequired[list[float]]
