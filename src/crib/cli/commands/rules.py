"""Explains the game and its scoring."""

from argparse import ArgumentParser, Namespace

from crib.cli.lessons import RULES, lesson_lines
from crib.cli.text import terminal_width


def add_arguments(parser: ArgumentParser) -> None:
    """It takes none."""


def run(arguments: Namespace) -> int:
    print(*lesson_lines(RULES, terminal_width()), sep="\n")
    return 0
