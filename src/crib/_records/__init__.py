"""Games as text, and the daily results that rest on them. docs/reviews.md gives the format."""
