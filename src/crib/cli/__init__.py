"""The commands and the text game: the only code that prints or reads the keyboard."""

# The person has seat 0, in a game and in its review.
ME, THEM = 0, 1
