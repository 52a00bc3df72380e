"""Practice: positions with a clear answer, and the order in which mistakes come back."""
