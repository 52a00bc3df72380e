"""Those who take a seat."""

from crib._moved import find_moved

__getattr__ = find_moved
