# The hard player, and the chances of winning that it lends the oracles. See docs/strength.md.
