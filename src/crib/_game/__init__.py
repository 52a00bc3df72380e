"""One game, move by move."""

from crib._moved import find_moved

__getattr__ = find_moved
