# The cards, the rules and the one game state. Every other folder builds on this one.
