"""The skunk lines."""

from crib import _core


def skunk_line(hole: int, target: int) -> int:
    """The skunk that a player escapes by passing this hole, or 0."""
    here, beyond = (_core.skunks(target - score) for score in (hole, hole + 1))
    return here if here != beyond else 0
