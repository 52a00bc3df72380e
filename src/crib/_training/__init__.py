"""Rebuilds the hard player's tables by self-play: `python -m crib._training`."""
