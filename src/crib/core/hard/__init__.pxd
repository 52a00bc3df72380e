# The hard player, and the chances that it lends the oracles. See docs/strength.md.
