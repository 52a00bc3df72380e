from crib.cli.commands.engine import answer, read_lines

__all__ = ["answer", "read_lines"]
