"""The text game: a scrolling transcript with prompts."""
