"""The commands and the text game: the only code that prints or reads the keyboard."""
