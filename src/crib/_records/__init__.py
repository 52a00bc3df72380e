"""Games as text, and the daily results that rest on them. docs/records.md gives the format."""
