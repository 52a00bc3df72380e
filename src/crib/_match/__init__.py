"""Many games between two players, or more."""

from crib._old_names import finder_for

__getattr__ = finder_for(__name__)
