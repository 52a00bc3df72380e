# The equilibrium of the play, and the best response to any strategy. See docs/dev/solver.md.
