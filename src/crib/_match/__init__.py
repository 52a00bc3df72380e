"""Many games between two players, or more."""
