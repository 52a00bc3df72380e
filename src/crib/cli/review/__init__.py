"""A review in words and pictures."""
