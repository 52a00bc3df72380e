# The choice among the built-in players, and the loop that plays many games.
