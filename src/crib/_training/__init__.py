"""Rebuilds the hard player's tables: `python -m crib._training`."""
