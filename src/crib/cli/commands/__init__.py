"""The commands of `crib`, which cli/main.py lists."""
