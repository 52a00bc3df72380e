"""Suggests sound habits for the throw, the play and the board."""

from argparse import ArgumentParser, Namespace

from crib.cli.lessons import TIPS, lesson_lines
from crib.cli.text import terminal_width


def add_arguments(parser: ArgumentParser) -> None:
    """It takes none."""


def run(arguments: Namespace) -> int:
    print(*lesson_lines(TIPS, terminal_width()), sep="\n")
    return 0
